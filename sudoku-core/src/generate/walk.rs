//! A best-first search among puzzles with one solution, for those that luck alone seldom finds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use super::draft::Generated;
use super::neighbours::{with_clue_removed, with_clue_replaced};
use super::probe::Probe;
use crate::support::{Limit, Random};

/// The most puzzles that wait for their turn.
const POOL_SIZE: usize = 2000;

/// Where a walk may go, and where it heads.
pub(super) struct Course {
    /// It sheds clues until it is within this range.
    pub(super) clues: RangeInclusive<usize>,
    /// Whether clues may move and go. If not, only their values change.
    pub(super) moves_clues: bool,
}

/// The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    excess_clues: usize,
    lot: Reverse<usize>,
}

/// Walks from `start` until `accept` makes something of a puzzle, or the walk runs dry.
pub(super) fn walk(
    start: Generated,
    course: &Course,
    random: &mut Random,
    probe: &Probe,
    mut accept: impl FnMut(&Generated, &mut Random) -> Result<Option<Generated>, Limit>,
) -> Result<Option<Generated>, Limit> {
    let steps = if course.moves_clues { 5000 } else { 200 };
    let (mut pool, mut seen, mut arrivals) = (BTreeMap::new(), HashSet::new(), vec![start]);
    for _ in 0..steps {
        while let Some(board) = arrivals.pop() {
            if !seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&board.puzzle)) {
                continue;
            }
            let clues = board.puzzle.view().clues();
            if course.moves_clues && clues > *course.clues.start() {
                let mut smaller = with_clue_removed(&board, probe)?;
                if !smaller.is_empty() {
                    arrivals.push(smaller.swap_remove(random.below(smaller.len())));
                    continue;
                }
            }
            let excess_clues = clues.saturating_sub(*course.clues.end());
            let lot = Reverse(random.below(u32::MAX as usize));
            pool.insert(Priority { excess_clues, lot }, board);
            if pool.len() > POOL_SIZE {
                pool.pop_last();
            }
        }
        let Some((priority, board)) = pool.pop_first() else { break };
        if priority.excess_clues == 0
            && let Some(accepted) = accept(&board, random)?
        {
            return Ok(Some(accepted));
        }
        arrivals = with_clue_replaced(&board, course.moves_clues, probe)?;
    }
    Ok(None)
}
