//! The engine for large boards, and for puzzles that take too many guesses: clause learning, in turns with
//! local search.
//!
//! Effort is counted in conflicts and steps, never in time, so a result is always the same.

mod activity;
mod analyze;
mod belief;
mod clauses;
mod matching;
mod search;
mod tally;
mod trail;
mod walk;

use std::cell::LazyCell;

use self::belief::Beliefs;
use self::matching::is_matchable;
pub(crate) use self::search::Search;
use self::walk::LocalSearch;
use crate::model::{Candidates, Cover};
use crate::search::outcome::{Collector, Progress};
use crate::support::{Deadline, Limit, Random};

/// Most boards are finished within this many conflicts, before anything else is set up.
const FIRST_CONFLICTS: u64 = 20;
/// A dive pays only if this many follow it. Turns jump to it, or double up to it where local search
/// goes first, and then grow by as much.
const CONFLICTS_AFTER_DIVE: u64 = 1000;
/// Local search goes first where blanks have this many candidates on average.
const MANY_CANDIDATES: f32 = 10.0;
/// Enough to fill a board that is nearly empty.
const FEWEST_STEPS_PER_BLANK: u64 = 100;

/// The steps of local search for each conflict of a turn. The more candidates a blank has, the more
/// solutions there are, and the better local search does. Its steps also cost more, and the cap
/// leaves learning about a tenth of the time.
fn steps_per_conflict(candidates: f32) -> u64 {
    let cube = candidates * candidates * candidates;
    (cube * cube * cube / 262_144.0).min(20_000.0 / candidates) as u64
}

/// Finds the solutions of a board without a clash or sums.
pub(crate) fn solve<const WORDS: usize>(
    board: &Candidates<WORDS>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let cover = Cover::new(board);
    let candidates = cover.var_count() as f32 / cover.blanks().max(1) as f32;
    let mut search = LazyCell::new(|| Search::new(&cover));
    let mut beliefs = LazyCell::new(|| Beliefs::new(&cover, Random::new(&[])));
    let mut walk = LazyCell::new(|| LocalSearch::new(&cover, Random::new(&[])));
    let may_be_solvable = LazyCell::new(|| is_matchable(&cover));
    let (mut conflicts, walks_first) = (FIRST_CONFLICTS, candidates >= MANY_CANDIDATES);
    // Dives and walks only look for a first solution.
    while solutions.is_untouched() {
        if walks_first || conflicts > CONFLICTS_AFTER_DIVE {
            let fewest = FEWEST_STEPS_PER_BLANK * cover.blanks() as u64;
            match walk.run(fewest.max(conflicts * steps_per_conflict(candidates)), deadline)? {
                Some(placed) if solutions.still_wanted() == 1 => {
                    solutions.accept(&cover.cells_with(placed.into_iter()));
                    return Ok(());
                }
                Some(placed) => {
                    search.prefer(placed.into_iter());
                    break;
                }
                None if *may_be_solvable => {}
                None => return Ok(()),
            }
        }
        let dives = conflicts >= CONFLICTS_AFTER_DIVE;
        if dives && search.dive(&mut beliefs, deadline, solutions)? == Progress::Finished
            || search.resume(conflicts, deadline, solutions)? == Progress::Finished
        {
            return Ok(());
        }
        conflicts = match walks_first || dives {
            true => conflicts + conflicts.min(CONFLICTS_AFTER_DIVE),
            false => CONFLICTS_AFTER_DIVE,
        };
    }
    search.resume(u64::MAX, deadline, solutions).map(drop)
}

/// Whether a board without a clash is shown to have no solution within `conflicts`.
pub(crate) fn refutes<const WORDS: usize>(
    board: &Candidates<WORDS>,
    conflicts: u64,
    deadline: Deadline,
) -> Result<bool, Limit> {
    let mut ignore = |_: &[u16]| {};
    let mut solutions = Collector::new(1, &mut ignore);
    let progress = Search::new(&Cover::new(board)).resume(conflicts, deadline, &mut solutions)?;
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
    let placed = LocalSearch::new(&cover, random).run(steps as u64, deadline)?;
    Ok(cover.cells_with(placed.ok_or(Limit::Effort)?.into_iter()))
}
