//! A setter's questions about a draft: what each cell can be, and which clues can go.

use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::model::{Marks, Puzzle, PuzzleView, Shape};
use crate::search::outcome::Tally;
use crate::search::solver::{Keep, Solver};
use crate::support::{Budget, Limit, Set, digit_of, value_of};

/// As many searches as the 9×9 engine can make at once.
const CLASSIC_SEARCHES: usize = 32;

impl Solver {
    /// Marks with exactly the values that some solution has. The board must be small enough to
    /// have marks. The timeout is for all the searches together.
    pub fn possible_values(&self, puzzle: PuzzleView<'_>) -> Result<Marks, Limit> {
        let (searches, cells) = (Searches::start(*self, puzzle), puzzle.grid.cells);
        let mut possible = vec![0; cells.len()];
        let add = |possible: &mut [u64], solution: &[u16]| {
            std::iter::zip(possible, solution)
                .for_each(|(mask, &value)| *mask |= 1 << digit_of(value));
        };
        let tally =
            searches.count(&[puzzle.to_puzzle()], 2, &mut |_, found| add(&mut possible, found))?[0];
        if tally.solutions < 2 {
            return Ok(Marks::new(possible));
        }
        // Each solution that a trial finds spares the trials of all its other values.
        let mut candidates =
            (puzzle.open_values().into_iter().enumerate()).flat_map(|(cell, mask)| {
                Set::<1>::of_mask(mask).iter().map(move |digit| (cell, digit))
            });
        loop {
            let unseen =
                candidates.by_ref().filter(|&(cell, digit)| possible[cell] >> digit & 1 == 0);
            let trial = |(cell, digit)| with_value(puzzle, cell, value_of(digit));
            let trials = unseen.take(searches.at_once).map(trial).collect_vec();
            if trials.is_empty() {
                return Ok(Marks::new(possible));
            }
            searches.count(&trials, 1, &mut |_, found| add(&mut possible, found))?;
        }
    }

    /// The cells of the clues without any one of which a puzzle with one solution still has only
    /// one. The timeout is for all the searches together.
    pub fn spare_clues(&self, puzzle: PuzzleView<'_>) -> Result<Vec<usize>, Limit> {
        let (searches, mut spare) = (Searches::start(*self, puzzle), Vec::new());
        let clues = puzzle.grid.cells.iter().positions(|&value| value != 0).collect_vec();
        for cells in clues.chunks(searches.at_once) {
            let trials = cells.iter().map(|&cell| with_value(puzzle, cell, 0)).collect_vec();
            let tallies = searches.count(&trials, 2, &mut |_, _| {})?;
            let unique = cells.iter().zip(tallies).filter(|(_, tally)| tally.solutions == 1);
            spare.extend(unique.map(|(&cell, _)| cell));
        }
        Ok(spare)
    }
}

/// The puzzle with another value, or a blank, in one cell. That cell's marks no longer hold.
fn with_value(puzzle: PuzzleView<'_>, cell: usize, value: u16) -> Puzzle {
    let mut changed = puzzle.to_puzzle();
    changed.grid.cells[cell] = value;
    if let Some(marks) = &mut changed.marks {
        let mut masks = marks.masks().to_vec();
        masks[cell] = (1 << puzzle.shape().size()) - 1;
        *marks = Marks::new(masks);
    }
    changed
}

/// Searches that share one timeout.
struct Searches {
    solver: Solver,
    started: Instant,
    /// How many are best made together.
    at_once: usize,
}

impl Searches {
    fn start(solver: Solver, puzzle: PuzzleView<'_>) -> Self {
        let is_classic = puzzle.shape() == Shape::CLASSIC && puzzle.unusual_rules().is_none();
        let at_once = if is_classic { CLASSIC_SEARCHES } else { 1 };
        Self { solver, started: Instant::now(), at_once }
    }

    fn count(&self, puzzles: &[Puzzle], wanted: u64, keep: Keep<'_>) -> Result<Vec<Tally>, Limit> {
        let left =
            |timeout: Duration| timeout.checked_sub(self.started.elapsed()).ok_or(Limit::Time);
        let timeout = self.solver.budget.timeout.map(left).transpose()?;
        let solver = Solver { budget: Budget { timeout, ..self.solver.budget }, ..self.solver };
        let tallies =
            solver.count(&puzzles.iter().map(Puzzle::view).collect_vec(), wanted, Some(keep));
        tallies.iter().find_map(|tally| tally.gave_up).map_or(Ok(tallies), Err)
    }
}
