//! Grades a carved draft, and puts clues back towards the grade and the number of clues wanted.

use std::cmp::Ordering;

use super::draft::{Draft, Generated};
use super::impossible::most_trivial_blanks;
use super::probe::Probe;
use super::request::Request;
use super::singles::fill_singles;
use crate::logic::{Classic, Controls, Deduced, Rater, Rating, Reasoner, Rules};
use crate::model::{PuzzleView, Shape};
use crate::search::grade::Difficulty;
use crate::support::Limit;

/// How many clues may turn out to make a draft too easy, before it is dropped.
const MAX_OVERSHOOTS: usize = 8;

/// Tells how hard one draft after another is, reusing its memory.
#[derive(Default)]
pub(super) struct Grader {
    cells: Vec<u16>,
    reasoner: Reasoner,
    rater: Option<Box<Rater>>,
    /// The rating of the latest draft, if it was rated and is not above those wanted.
    pub(super) rating: Option<Rating>,
}

impl Grader {
    /// Returns whether the draft now meets the request.
    pub(super) fn adjust(
        &mut self,
        draft: &mut Draft,
        request: &Request,
        probe: &Probe,
    ) -> Result<bool, Limit> {
        self.rating = None;
        if draft.clues > request.most_clues() {
            return Ok(false);
        }
        if let Some(wanted) = request.difficulty {
            if !self.make_easier(draft, wanted, probe)? {
                return Ok(false);
            }
            self.pad(draft, wanted, request, probe)?;
        }
        Ok(request.clues.contains(&draft.clues)
            && self.has_rating(draft.board.view(), request, probe)?)
    }

    /// While the draft has too few clues, gives those that leave its grade as it is.
    fn pad(
        &mut self,
        draft: &mut Draft,
        wanted: Difficulty,
        request: &Request,
        probe: &Probe,
    ) -> Result<(), Limit> {
        for orbit in std::mem::take(&mut draft.removed) {
            if draft.clues >= request.fewest_clues() {
                break;
            }
            if draft.clues + orbit.len() <= request.most_clues() {
                probe.deadline.check()?;
                draft.put_back(orbit);
                if self.grade(&draft.board, wanted).0 != wanted {
                    draft.remove(orbit);
                }
            }
        }
        Ok(())
    }

    /// While the draft is too hard, gives a clue where the rules are stuck. That costs less than a
    /// new attempt. Returns whether it reached the grade.
    fn make_easier(
        &mut self,
        draft: &mut Draft,
        wanted: Difficulty,
        probe: &Probe,
    ) -> Result<bool, Limit> {
        if wanted == Difficulty::Easy
            && draft.yields_to_singles
            && is_sparse_classic(draft.board.view())
        {
            return Ok(true);
        }
        let (mut stuck, mut given, mut overshoots) = (Vec::new(), None, 0);
        loop {
            let (grade, reached) = self.grade(&draft.board, wanted);
            match (grade.cmp(&wanted), given) {
                (Ordering::Equal, _) => return Ok(true),
                (Ordering::Greater, _) => reached.clone_into(&mut stuck),
                (Ordering::Less, Some(orbit)) if overshoots < MAX_OVERSHOOTS => {
                    // That clue gave too much away, so it goes to the back of the queue.
                    draft.remove(orbit);
                    draft.removed.rotate_right(1);
                    overshoots += 1;
                }
                (Ordering::Less, _) => return Ok(false),
            }
            given = draft.give_clue(&stuck);
            if given.is_none() {
                return Ok(false);
            }
            probe.deadline.check()?;
        }
    }

    /// The grade, where all above `wanted` count as expert, and the cells that its rules reach.
    fn grade(&mut self, board: &Generated, wanted: Difficulty) -> (Difficulty, &[u16]) {
        let mut puzzle = board.view();
        // Singles decide most drafts, and knowing the solution makes them several times quicker.
        if wanted > Difficulty::Trivial && is_sparse_classic(puzzle) {
            self.cells.clone_from(&board.puzzle.cells);
            match fill_singles(&mut self.cells, &board.solution.cells) {
                0 => return (Difficulty::Easy, &self.cells),
                _ if wanted == Difficulty::Easy => return (Difficulty::Expert, &self.cells),
                _ => puzzle = puzzle.with_cells(&self.cells),
            }
        }
        grade_by_rules(puzzle, wanted, &mut self.reasoner)
    }

    fn has_rating(
        &mut self,
        puzzle: PuzzleView<'_>,
        request: &Request,
        probe: &Probe,
    ) -> Result<bool, Limit> {
        let Some(wanted) = request.ratings() else { return Ok(true) };
        let Ok(puzzle) = Classic::of(puzzle) else { return Ok(false) };
        let found =
            self.rater.get_or_insert_default().rate(puzzle, *wanted.end(), probe.deadline)?;
        self.rating = found.map(|found| found.rating);
        Ok(found.is_some_and(|found| {
            wanted.contains(&found.rating)
                && request.technique.is_none_or(|technique| found.hardest == Some(technique))
        }))
    }
}

/// Whether it is an ordinary 9×9 with too many blanks to be trivial.
fn is_sparse_classic(puzzle: PuzzleView<'_>) -> bool {
    puzzle.shape() == Shape::CLASSIC
        && puzzle.ordinary().is_some()
        && puzzle.grid.blanks() > most_trivial_blanks(Shape::CLASSIC)
}

/// The grade of a puzzle, where whatever the rules cannot finish counts as expert.
pub(super) fn difficulty_of(puzzle: PuzzleView<'_>) -> Difficulty {
    grade_by_rules(puzzle, Difficulty::Expert, &mut Reasoner::default()).0
}

fn grade_by_rules<'a>(
    puzzle: PuzzleView<'_>,
    wanted: Difficulty,
    reasoner: &'a mut Reasoner,
) -> (Difficulty, &'a [u16]) {
    let rules = wanted.rules().unwrap_or(Rules::Advanced);
    let Deduced { grid, hardest, .. } = reasoner.fill(puzzle, rules, Controls::default());
    let is_finished = grid.blanks() == 0;
    (if is_finished { Difficulty::needing(hardest) } else { Difficulty::Expert }, grid.cells)
}
