//! `--mistakes`: the entries that no solution of the puzzle has.

use std::fmt;

use sudoku_core::cli::internal::{Algorithm, GridView, MAX_SEARCH_SIZE, PuzzleView, Solver};
use sudoku_core::cli::{Status, with_advice};
use sudoku_core::{Budget, Error};

use crate::finding::matching;

/// Why the mistakes cannot be told.
pub(crate) enum Obstacle {
    TooLarge,
    Unsolvable,
    GaveUp(Error),
}

impl Obstacle {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::TooLarge => Status::Error,
            Self::Unsolvable => Status::Negative,
            Self::GaveUp(_) => Status::GaveUp,
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "mistakes are found up to size {MAX_SEARCH_SIZE}"),
            Self::Unsolvable => f.write_str("the puzzle has no solution"),
            Self::GaveUp(error) => f.write_str(&with_advice(error)),
        }
    }
}

/// The cells of `answer` whose values are mistakes. It has the size of `puzzle`.
pub(crate) fn find(
    answer: GridView<'_>,
    puzzle: PuzzleView<'_>,
    budget: Budget,
) -> Result<Vec<usize>, Obstacle> {
    if puzzle.shape().size() > MAX_SEARCH_SIZE {
        return Err(Obstacle::TooLarge);
    }
    let (entries, givens) = (answer.cells(), puzzle.grid.cells());
    let mut doubts: Vec<usize> = (0..entries.len()).filter(|&cell| entries[cell] != 0).collect();
    // Each solution that is found clears the entries that it has.
    let search = |cells: &[u16], wanted: u64, doubts: &mut Vec<usize>| {
        let solver = Solver { algorithm: Algorithm::Auto, budget };
        let mut clear = |solution: &[u16]| doubts.retain(|&cell| solution[cell] != entries[cell]);
        let (tally, _) = solver.search(puzzle.with_cells(cells), wanted, None, &mut clear);
        tally.gave_up.map_or(Ok(tally.solutions), |limit| Err(Obstacle::GaveUp(limit.into())))
    };

    if matching(answer, puzzle).is_ok() && search(entries, 1, &mut doubts)? > 0 {
        return Ok(doubts);
    }
    match search(givens, 2, &mut doubts)? {
        0 => return Err(Obstacle::Unsolvable),
        1 => return Ok(doubts),
        _ => {}
    }
    for cell in doubts.clone() {
        let is_allowed = puzzle.marks.is_none_or(|marks| marks.allows(cell, entries[cell]));
        if givens[cell] == 0 && is_allowed && doubts.contains(&cell) {
            let mut trial = givens.to_vec();
            trial[cell] = entries[cell];
            search(&trial, 1, &mut doubts)?;
        }
    }
    Ok(doubts)
}
