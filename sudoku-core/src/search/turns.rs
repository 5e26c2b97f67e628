//! A long depth-first search, in turns with clause learning.
//!
//! Each has puzzles that take it a thousand times as long as the other, and nothing tells them
//! apart beforehand. So both keep their state, and the first to finish has the answer. Effort is
//! never counted in time, so on one thread the result is always the same.

use std::cell::LazyCell;

use crate::model::{Candidates, Cover, PuzzleView};
use crate::search::cdcl;
use crate::search::outcome::{Collector, Progress};
use crate::search::share::{SharedSearch, Subtrees};
use crate::support::{Deadline, Limit};

/// Shares double from the first to the last. Threads may wait for each other at the end of a
/// share, so it stays under about 10 ms.
const FIRST_SHARE: u64 = 1 << 12;
const LAST_SHARE: u64 = 1 << 16;

/// Learning gets about a quarter of the time. It is hopeless on hard pencil-mark puzzles, so with
/// marks it gets a thirtieth.
fn guesses_per_conflict(puzzle: PuzzleView<'_>) -> u64 {
    if puzzle.marks.is_some() { 256 } else { 32 }
}

/// Finds the solutions in `rest`, which has all that `solutions` has not had.
pub(super) fn finish(
    puzzle: PuzzleView<'_>,
    rest: impl Subtrees,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let (mut depth_first, mut share) = (SharedSearch::new(rest), FIRST_SHARE);
    let cover = LazyCell::new(|| Cover::new(&Candidates::<1>::new(puzzle)));
    let mut learning = LazyCell::new(|| cdcl::Search::new(&cover));
    // Learning starts from the root, so it counts for itself.
    let ignore = &mut |_: &[u16]| {};
    let mut learned = Collector::new(solutions.found() + solutions.still_wanted(), ignore);
    while !solutions.is_satisfied() {
        let found_before = solutions.found();
        if depth_first.search(share, solutions)? == Progress::Finished {
            break;
        }
        deadline.check()?;
        // It could not tell which solutions have been listed, and is no help while they flow.
        let is_listing = !solutions.is_untouched() && solutions.still_visited() > 0;
        if puzzle.only_differs() && !is_listing && solutions.found() == found_before {
            let conflicts = share / guesses_per_conflict(puzzle);
            if solutions.is_untouched() {
                if learning.resume(conflicts, deadline, solutions)? == Progress::Finished {
                    break;
                }
                if !solutions.is_untouched() {
                    return learning.resume(u64::MAX, deadline, solutions).map(drop);
                }
            } else if learning.resume(conflicts, deadline, &mut learned)? == Progress::Finished {
                solutions.add(learned.found() - solutions.found());
                break;
            }
        }
        share = LAST_SHARE.min(2 * share);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::testing::support::grid;

    /// A search that finds nothing more, and never ends.
    struct Lost;

    impl Subtrees for Lost {
        fn search(&mut self, _: u64, _: &mut Collector<'_>) -> Result<Progress, Limit> {
            Ok(Progress::Paused)
        }

        fn split(&mut self) -> Option<Self> {
            None
        }
    }

    #[test]
    fn learning_finishes_the_count_of_a_search_that_is_lost() {
        let empty = grid("4\n0");
        for (found, wanted, total) in [(0, 2, 2), (1, 2, 2), (0, 999, 288), (7, 999, 288)] {
            let mut visits = 0;
            let visit = &mut |_: &[u16]| visits += 1;
            let mut solutions = Collector::counting(wanted, 1, visit);
            solutions.add(found);
            finish(PuzzleView::of(&empty), Lost, Budget::default().deadline(), &mut solutions)
                .unwrap();
            assert_eq!((solutions.found(), visits), (total, u64::from(found == 0)));
        }
    }
}
