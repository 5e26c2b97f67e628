//! The engine for large boards, and for puzzles that take too many guesses: clause learning, in turns with
//! local search.
//!
//! Effort is counted in conflicts and steps, never in time, so a result is always the same.

mod activity;
mod analyze;
mod belief;
mod clauses;
mod search;
mod trail;
mod walk;

use self::belief::Beliefs;
pub(crate) use self::search::Search;
use self::walk::LocalSearch;
use crate::model::{Candidates, Cover};
use crate::search::outcome::{Collector, Progress};
use crate::support::{Deadline, Limit, Random};

/// Most boards are finished within this many conflicts, before anything else is set up.
const FIRST_CONFLICTS: u64 = 20;
const CONFLICTS_AFTER_DIVE: u64 = 1000;

/// How effort is shared in each turn. The more candidates a blank has, the more solutions there
/// are, and the better local search does against clause learning.
struct Plan {
    walks_first: bool,
    dives: u64,
    steps: usize,
}

impl Plan {
    fn for_cover(cover: &Cover) -> Self {
        match cover.var_count() / cover.blanks().max(1) {
            ..6 => Self { walks_first: false, dives: 8, steps: 100_000 },
            6..10 => Self { walks_first: false, dives: 1, steps: 1_000_000 },
            _ => Self { walks_first: true, dives: 1, steps: 1000 * cover.blanks() },
        }
    }
}

/// Finds the solutions of a board without a clash or sums.
pub(crate) fn solve<const WORDS: usize>(
    board: &Candidates<WORDS>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let cover = Cover::new(board);
    let plan = Plan::for_cover(&cover);
    let (mut search, mut beliefs, mut walk) = (None::<Search<'_, WORDS>>, None, None);
    if !plan.walks_first
        && search.insert(Search::new(&cover)).resume(FIRST_CONFLICTS, deadline, solutions)?
            == Progress::Finished
    {
        return Ok(());
    }
    // Dives and walks only look for a first solution. Proofs need ever longer runs without them.
    for turn in 1.. {
        let conflicts = CONFLICTS_AFTER_DIVE * turn;
        if let Some(search) = &mut search {
            for _ in 0..plan.dives {
                let beliefs = beliefs.get_or_insert_with(|| Beliefs::new(&cover, Random::new(&[])));
                if solutions.is_untouched()
                    && search.dive(beliefs, deadline, solutions)? == Progress::Finished
                    || search.resume(conflicts, deadline, solutions)? == Progress::Finished
                {
                    return Ok(());
                }
            }
        }
        if solutions.is_untouched() {
            let walk = walk.get_or_insert_with(|| LocalSearch::new(&cover, Random::new(&[])));
            let placed = walk.run(plan.steps, deadline)?;
            if walk.is_solved() && solutions.still_wanted() == 1 {
                solutions.accept(&cover.cells_with(placed.into_iter()));
                break;
            }
            let search = search.get_or_insert_with(|| Search::new(&cover));
            search.prefer(placed.into_iter());
            if search.resume(conflicts, deadline, solutions)? == Progress::Finished {
                break;
            }
        }
    }
    Ok(())
}

/// Whether a board without a clash is shown to have no solution within `conflicts`.
pub(crate) fn refutes<const WORDS: usize>(
    board: &Candidates<WORDS>,
    conflicts: u64,
    deadline: Deadline,
) -> Result<bool, Limit> {
    let mut ignore = |_: &[u16]| {};
    let mut solutions = Collector::new(1, &mut ignore);
    let progress =
        Search::<WORDS>::new(&Cover::new(board)).resume(conflicts, deadline, &mut solutions)?;
    Ok(progress == Progress::Finished && solutions.is_untouched())
}

/// A random way to fill a board without sums, found by local search alone. It gives up with
/// [`Limit::Effort`] after `steps`.
pub(crate) fn fill_at_random<const WORDS: usize>(
    board: &Candidates<WORDS>,
    random: Random,
    steps: usize,
    deadline: Deadline,
) -> Result<Vec<u16>, Limit> {
    let cover = Cover::new(board);
    let mut walk = LocalSearch::new(&cover, random);
    let placed = walk.run(steps, deadline)?;
    walk.is_solved().then(|| cover.cells_with(placed.into_iter())).ok_or(Limit::Effort)
}
