//! Carves a draft on any board, testing one removal at a time.
//!
//! A test that runs out of effort keeps its clue.

use super::draft::Draft;
use super::probe::{Answer, Probe};
use super::request::Request;
use super::symmetry::Orbit;
use crate::logic::{Controls, Rules, Technique, deduce};
use crate::model::{Candidates, Marks, PuzzleView};
use crate::search::cdcl;
use crate::search::grade::Difficulty;
use crate::support::{Limit, digit_of};

/// The largest board on which a revised puzzle is proven to have no spare clue.
pub(crate) const MAX_MINIMAL_SIZE: usize = 16;

/// Takes out every clue that can go, down to `fewest`. A revision is tested more thoroughly.
pub(super) fn carve(
    draft: &mut Draft,
    request: &Request,
    fewest: usize,
    is_revision: bool,
    probe: &Probe,
) -> Result<(), Limit> {
    let size = request.shape.size();
    let effort = match size {
        ..=MAX_MINIMAL_SIZE if is_revision => u64::MAX,
        ..=9 => u64::MAX,
        10..=16 => 1000,
        17..=25 => 100,
        26..=49 => 10,
        _ => 0,
    };
    let effort = request.brief_guesses().unwrap_or(effort);
    // On a small variant a search is quicker than the harder rules. It carves past the grade, and
    // the clues that are then put back may be spare.
    let mut rules = request.difficulty.and_then(Difficulty::rules);
    rules.take_if(|rules| {
        *rules > Rules::Singles && size <= 9 && !request.is_ordinary() && !is_revision
    });
    match size {
        ..=64 => Prover::<1>::new(request, effort, probe).carve(draft, fewest, rules),
        _ => Prover::<2>::new(request, effort, probe).carve(draft, fewest, rules),
    }
}

struct Prover<'a, const WORDS: usize> {
    request: &'a Request,
    /// The conflicts or guesses that one test may take.
    effort: u64,
    probe: &'a Probe,
    board: Candidates<WORDS>,
    /// The hardest technique that the latest test needed.
    last_hardest: Option<Technique>,
}

impl<'a, const WORDS: usize> Prover<'a, WORDS> {
    fn new(request: &'a Request, effort: u64, probe: &'a Probe) -> Self {
        Self { request, effort, probe, board: Candidates::default(), last_hardest: None }
    }

    fn carve(
        &mut self,
        draft: &mut Draft,
        fewest: usize,
        rules: Option<Rules>,
    ) -> Result<(), Limit> {
        // Once a large puzzle is hard, even a plainly spare clue is costly to prove so. So the
        // easy removals go first.
        let size = self.request.shape.size();
        if rules.map_or(size > 9, |rules| rules > Rules::Singles && size > 25) {
            self.pass(draft, fewest, Some(Rules::Singles))?;
            draft.retry_kept();
        }
        self.pass(draft, fewest, rules)
    }

    fn pass(
        &mut self,
        draft: &mut Draft,
        fewest: usize,
        rules: Option<Rules>,
    ) -> Result<(), Limit> {
        while let Some(orbit) = draft.remove_next(fewest) {
            self.probe.deadline.check()?;
            if !self.can_spare(draft, orbit, rules)? {
                draft.undo();
            } else if self.is_hard_enough(draft) {
                break;
            }
        }
        Ok(())
    }

    /// Above 25×25 the harder rules are slow, so carving ends as soon as they are needed.
    fn is_hard_enough(&self, draft: &Draft) -> bool {
        let needed = Difficulty::needing(self.last_hardest);
        self.request.shape.size() > 25
            && needed > Difficulty::Easy
            && Some(needed) == self.request.difficulty
            && draft.clues <= self.request.most_clues()
    }

    fn can_spare(
        &mut self,
        draft: &Draft,
        orbit: Orbit,
        rules: Option<Rules>,
    ) -> Result<bool, Limit> {
        let puzzle = draft.board.view();
        for cell in orbit.cells() {
            let value = draft.answer(cell);
            // If the rules bring the cell back, they finish this puzzle as they did the last.
            if rules.is_some_and(|rules| !self.deduces(puzzle, cell, rules.hardest())) {
                return Ok(false);
            }
            let is_forced = if self.request.uses_dlx {
                self.probe.dancing_links(puzzle.grid, Some((cell, value)), None)?
                    == Answer::NoSolution
            } else {
                rules.is_some() || self.refutes_others(puzzle, cell, value)?
            };
            if !is_forced {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn deduces(&mut self, puzzle: PuzzleView<'_>, cell: usize, limit: Technique) -> bool {
        let controls = Controls { target: Some(cell), ..self.controls(limit) };
        let deduced = deduce(self.board.load(puzzle), limit, controls);
        self.last_hardest = deduced.hardest;
        deduced.grid.cells[cell] != 0
    }

    /// On the largest boards, following every chain of singles to its end would take minutes.
    fn controls(&self, limit: Technique) -> Controls<'static> {
        let is_cut_short = self.request.shape.size() > 49 && limit == Technique::HiddenSingle;
        Controls { max_passes: is_cut_short.then_some(8), ..Controls::default() }
    }

    /// Whether it is proven that no solution has another value in `cell`.
    fn refutes_others(
        &mut self,
        puzzle: PuzzleView<'_>,
        cell: usize,
        value: u16,
    ) -> Result<bool, Limit> {
        if puzzle.unusual_rules().is_some() {
            let marks = forbidding(puzzle, cell, value);
            return self.probe.refutes(PuzzleView { marks: Some(&marks), ..puzzle }, self.effort);
        }
        self.board.load(puzzle).strike(cell, digit_of(value));
        let controls = self.controls(Technique::HiddenSingle);
        if deduce(&mut self.board, Technique::HiddenSingle, controls).contradiction.is_some() {
            return Ok(true);
        }
        Ok(self.effort > 0 && cdcl::refutes(&self.board, self.effort, self.probe.deadline)?)
    }
}

/// The puzzle's marks, without `value` in `cell`.
fn forbidding(puzzle: PuzzleView<'_>, cell: usize, value: u16) -> Marks {
    let mut masks = match puzzle.marks {
        Some(marks) => marks.masks().to_vec(),
        None => vec![puzzle.shape().every_value(); puzzle.grid.cells.len()],
    };
    masks[cell] &= !(1 << digit_of(value));
    Marks::new(masks)
}
