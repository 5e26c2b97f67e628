//! Makes a puzzle unique by changing the values of its clues, and never their places.
//!
//! Each step changes one clue, to the puzzle with the fewest solutions that has not been seen
//! before. It may have more than the last, which leads out of dead ends.

use std::collections::HashSet;

use itertools::Itertools;

use super::draft::Generated;
use super::neighbours::Gap;
use super::probe::Probe;
use crate::model::PuzzleView;
use crate::support::{Limit, Random};

/// A descent that finds no new low in this many steps is worse than a new start.
const MAX_STEPS_WITHOUT_GAIN: usize = 40;
/// A step looks at no more changes than this, however many clues there are.
const MAX_CHANGES: usize = 128;
/// Counts above this take too long to be worth telling apart.
const MAX_COUNT: u64 = 20_000;

/// The puzzle that `start`, which has a solution, descends to, unless it gets stuck.
pub(super) fn descend(
    start: Generated,
    random: &mut Random,
    probe: &Probe,
) -> Result<Option<Generated>, Limit> {
    let board = start.view();
    let mut cells = start.puzzle.cells.clone();
    let mut count = probe.count(board, std::slice::from_ref(&cells), 2, None)?[0];
    let mut seen = HashSet::from([cells.clone()]);
    let (mut low, mut idle_steps) = (u64::MAX, 0);
    while count > 1 {
        let gaps = Gap::all(board.with_cells(&cells), false);
        let changes = gaps.iter().flat_map(|gap| gap.moves.iter().map(|&clue| gap.with(clue)));
        let mut changes = changes.filter(|change| !seen.contains(change)).collect_vec();
        random.shuffle(&mut changes);
        changes.truncate(MAX_CHANGES);
        match least_ambiguous(board, changes, count, probe)? {
            Some(step) if idle_steps < MAX_STEPS_WITHOUT_GAIN => (cells, count) = step,
            _ => return Ok(None),
        }
        seen.insert(cells.clone());
        (low, idle_steps) = if count < low { (count, 0) } else { (low, idle_steps + 1) };
    }
    let solution = probe.solutions(board.with_cells(&cells), 1)?.pop();
    Ok(solution.map(|solution| start.with_cells(cells, solution)))
}

/// The solvable trial with the fewest solutions, and their number, which is likely below `last`.
///
/// Most have far more solutions than that one, so all are counted only up to a bound that grows
/// until one falls short of it.
fn least_ambiguous(
    board: PuzzleView<'_>,
    mut trials: Vec<Vec<u16>>,
    last: u64,
    probe: &Probe,
) -> Result<Option<(Vec<u16>, u64)>, Limit> {
    let mut bound = 2.max(last / 4);
    loop {
        let counts = probe.count(board, &trials, bound, None)?;
        let solvable = trials.into_iter().zip(counts).filter(|&(_, count)| count > 0).collect_vec();
        if solvable.iter().any(|&(_, count)| count < bound) || bound > MAX_COUNT {
            return Ok(solvable.into_iter().min_by_key(|&(_, count)| count));
        }
        trials = solvable.into_iter().map(|(trial, _)| trial).collect();
        bound *= 3;
    }
}
