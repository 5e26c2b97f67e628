//! Makes a puzzle unique by changing the values of its clues, and never their places.
//!
//! Each step changes one clue, to a puzzle not seen before that has fewer solutions, or else as
//! few more as can be. That leads out of dead ends.

use std::collections::HashSet;

use super::draft::Generated;
use super::neighbours::Gap;
use super::probe::Probe;
use crate::model::PuzzleView;
use crate::support::{Limit, Random};

/// A descent that finds no new low in this many steps is worse than a new start.
const PATIENCE: usize = 40;
/// A step may multiply the number of solutions by less than this.
const MAX_SETBACK: u64 = 3;

/// The puzzle that `start`, which has a solution, descends to, unless it gets stuck.
pub(super) fn descend(
    start: Generated,
    random: &mut Random,
    probe: &Probe,
) -> Result<Option<Generated>, Limit> {
    let board = start.view();
    let mut cells = start.puzzle.cells.clone();
    let mut count =
        probe.count(board, std::slice::from_ref(&cells), most_countable(board), None)?[0];
    let mut seen = HashSet::from([cells.clone()]);
    let (mut low, mut idle_steps) = (count, 0);
    while count > 1 {
        let mut changes = changes(board.with_cells(&cells));
        changes.retain(|change| !seen.contains(change));
        random.shuffle(&mut changes);
        match next_step(board, &changes, count, probe)? {
            Some(step) if idle_steps < PATIENCE => (cells, count) = step,
            _ => return Ok(None),
        }
        seen.insert(cells.clone());
        (low, idle_steps) = if count < low { (count, 0) } else { (low, idle_steps + 1) };
    }
    let solution = probe.solutions(board.with_cells(&cells), 1)?.pop();
    Ok(solution.map(|solution| start.with_cells(cells, solution)))
}

/// Counts above this take too long to be worth telling apart.
fn most_countable(board: PuzzleView<'_>) -> u64 {
    if board.shape().size() <= 9 { 100_000 } else { 2000 }
}

/// Every puzzle that differs in the value of one clue, and has no clash.
fn changes(puzzle: PuzzleView<'_>) -> Vec<Vec<u16>> {
    let gaps = Gap::all(puzzle, false);
    gaps.iter().flat_map(|gap| gap.moves.iter().map(|&clue| gap.with(clue))).collect()
}

/// The change with the fewest solutions, and their number. It stops at the first gain.
fn next_step(
    board: PuzzleView<'_>,
    changes: &[Vec<u16>],
    present: u64,
    probe: &Probe,
) -> Result<Option<(Vec<u16>, u64)>, Limit> {
    let mut best = None;
    let mut bound = (present * MAX_SETBACK).min(most_countable(board));
    let mut beyond_count = None;
    for chunk in changes.chunks(Probe::chunk_size(board).min(32)) {
        let counts = probe.count(board, chunk, bound, None)?;
        for (change, count) in chunk.iter().zip(counts).filter(|&(_, count)| count > 0) {
            beyond_count = Some(change);
            if count < bound {
                (best, bound) = (Some((change.clone(), count)), count);
            }
        }
        if bound < present {
            break;
        }
    }
    // Where there are too many solutions to count, any step is as good as another.
    let is_lost = present == most_countable(board);
    Ok(best.or_else(|| is_lost.then_some((beyond_count?.clone(), present))))
}
