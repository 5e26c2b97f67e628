//! Tests one removal on a board of any size.

use super::draft::Draft;
use super::request::Request;
use super::symmetry::Orbit;
use crate::logic::{Rules, Technique, Watch, deduce};
use crate::model::{Candidates, Grid, PuzzleView};
use crate::search::cdcl;
use crate::search::dlx::Dlx;
use crate::search::grade::Difficulty;
use crate::search::outcome::Collector;
use crate::support::{Deadline, Limit, Meter, Random, digit_of};

/// A test that runs out of effort keeps its clue. Effort is never time, so that a seed gives the
/// same puzzle on any machine.
pub(super) struct Prover<const WORDS: usize> {
    request: Request,
    board: Candidates<WORDS>,
    deadline: Deadline,
    /// The hardest technique that the latest test needed.
    last_hardest: Option<Technique>,
}

impl<const WORDS: usize> Prover<WORDS> {
    pub(super) fn new(request: Request, deadline: Deadline) -> Self {
        Self { request, board: Candidates::default(), deadline, last_hardest: None }
    }

    pub(super) fn full_grid(&mut self, random: &mut Random) -> Result<Grid, Limit> {
        let grid = Grid::empty(self.request.shape);
        if !self.request.uses_dlx {
            let own = random.fork();
            let cells =
                cdcl::fill_at_random(self.board.load(PuzzleView::of(&grid)), own, self.deadline)?;
            return Ok(Grid { cells, ..grid });
        }
        // A random search that goes wrong early seldom recovers, so it starts again instead.
        loop {
            match self.dancing_links(&grid, None, Some(random))? {
                Answer::Solution(cells) => return Ok(Grid { cells, ..grid }),
                Answer::NoSolution | Answer::Unknown => self.deadline.check()?,
            }
        }
    }

    /// Takes out every clue that can go, down to `fewest`.
    pub(super) fn carve(&mut self, draft: &mut Draft<'_>, fewest: usize) -> Result<(), Limit> {
        let rules = self.request.difficulty.and_then(Difficulty::rules);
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
        draft: &mut Draft<'_>,
        fewest: usize,
        rules: Option<Rules>,
    ) -> Result<(), Limit> {
        while let Some(orbit) = draft.remove_next(fewest) {
            self.deadline.check()?;
            if !self.can_spare(draft, orbit, rules)? {
                draft.undo();
            } else if self.is_hard_enough(draft) {
                break;
            }
        }
        Ok(())
    }

    /// Above 25×25 the harder rules are slow, so carving ends as soon as they are needed.
    fn is_hard_enough(&self, draft: &Draft<'_>) -> bool {
        let Request { shape, difficulty, clues, .. } = self.request;
        let needed = Difficulty::needing(self.last_hardest);
        shape.size() > 25
            && needed > Difficulty::Easy
            && Some(needed) == difficulty
            && clues.is_none_or(|clues| draft.clues <= clues)
    }

    fn can_spare(
        &mut self,
        draft: &Draft<'_>,
        orbit: &Orbit,
        rules: Option<Rules>,
    ) -> Result<bool, Limit> {
        for &cell in orbit {
            let value = draft.solution.cells[cell];
            // If the rules bring the cell back, they finish this puzzle as they did the last.
            if rules.is_some_and(|rules| !self.deduces(&draft.puzzle, cell, rules.hardest())) {
                return Ok(false);
            }
            let is_forced = match self.request.uses_dlx {
                true => matches!(
                    self.dancing_links(&draft.puzzle, Some((cell, value)), None)?,
                    Answer::NoSolution
                ),
                false => rules.is_some() || self.refutes_others(&draft.puzzle, cell, value)?,
            };
            if !is_forced {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn deduces(&mut self, puzzle: &Grid, cell: usize, limit: Technique) -> bool {
        let watch = Watch { target: Some(cell), ..self.patience(limit) };
        let deduced = deduce(self.board.load(PuzzleView::of(puzzle)), limit, watch);
        self.last_hardest = deduced.hardest;
        deduced.grid.cells[cell] != 0
    }

    /// On the largest boards, following every chain of singles to its end would take minutes.
    fn patience(&self, limit: Technique) -> Watch<'static> {
        let is_cut_short = self.request.shape.size() > 49 && limit == Technique::HiddenSingle;
        Watch { max_passes: is_cut_short.then_some(8), ..Watch::default() }
    }

    fn refutes_others(&mut self, puzzle: &Grid, cell: usize, value: u16) -> Result<bool, Limit> {
        self.board.load(PuzzleView::of(puzzle)).strike(cell, digit_of(value));
        let watch = self.patience(Technique::HiddenSingle);
        if deduce(&mut self.board, Technique::HiddenSingle, watch).contradiction.is_some() {
            return Ok(true);
        }
        let conflicts = match puzzle.shape.size() {
            ..=9 => u64::MAX,
            10..=16 => 1000,
            17..=25 => 100,
            26..=49 => 10,
            _ => return Ok(false),
        };
        cdcl::refutes(&self.board, conflicts, self.deadline)
    }

    fn dancing_links(
        &self,
        puzzle: &Grid,
        forbidden: Option<(usize, u16)>,
        random: Option<&mut Random>,
    ) -> Result<Answer, Limit> {
        let size = puzzle.shape.size() as u64;
        // A search without a wrong turn makes about 3 × size³ link updates.
        let updates = (size > 9).then_some(40 * size.pow(3));
        let mut solution = None;
        let mut keep = |cells: &[u16]| solution = Some(cells.to_vec());
        let mut dlx =
            Dlx::new(puzzle.shape, forbidden, random, Meter::until(self.deadline, updates));
        match dlx.search(puzzle.view(), &mut Collector::new(1, &mut keep)) {
            Ok(()) => Ok(solution.map_or(Answer::NoSolution, Answer::Solution)),
            Err(Limit::Checks) => Ok(Answer::Unknown),
            Err(limit) => Err(limit),
        }
    }
}

enum Answer {
    Solution(Vec<u16>),
    NoSolution,
    Unknown,
}
