//! The verdict on a grid, and the plain check of its houses.

use crate::model::{Grid, House, MAX_SIZE, Shape};
use crate::support::{Set, digit_of};

/// What checking a grid, or a part of it, found. Of several findings, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Every cell is filled and no rule is broken.
    Valid,
    /// Every cell is filled, but a rule is broken: a row, column or box repeats a value, say.
    Invalid,
    /// A cell is blank.
    Incomplete,
}

/// Checks whether a grid is a finished Sudoku, on the calling thread.
pub fn verify(grid: &Grid) -> Verdict {
    check_houses(grid.shape, &grid.cells, grid.shape.houses())
}

pub(super) fn check_houses(
    shape: Shape,
    cells: &[u16],
    houses: impl Iterator<Item = House>,
) -> Verdict {
    let mut verdict = Verdict::Valid;
    for house in houses {
        let mut seen = Set::<{ MAX_SIZE / 64 }>::EMPTY;
        for cell in shape.cells_of(house) {
            match cells[cell] {
                0 => return Verdict::Incomplete,
                value => seen.insert(digit_of(value)),
            }
        }
        if seen != Set::below(shape.size()) {
            verdict = Verdict::Invalid;
        }
    }
    verdict
}
