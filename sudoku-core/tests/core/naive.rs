//! A reference that shares no code and no cleverness with the engines.

use sudoku_core::{Grid, Shape};

pub(crate) fn are_peers(shape: Shape, a: usize, b: usize) -> bool {
    let size = shape.size();
    let block = |cell: usize| (cell / size / shape.box_height(), cell % size / shape.box_width());
    a != b && (a / size == b / size || a % size == b % size || block(a) == block(b))
}

fn fits(shape: Shape, cells: &[u16], cell: usize, value: u16) -> bool {
    (0..cells.len()).all(|other| cells[other] != value || !are_peers(shape, cell, other))
}

pub(crate) fn has_clash(shape: Shape, cells: &[u16]) -> bool {
    (0..cells.len()).any(|cell| cells[cell] != 0 && !fits(shape, cells, cell, cells[cell]))
}

pub(crate) fn solves(puzzle: &Grid, cells: &[u16]) -> bool {
    let keeps_givens =
        puzzle.cells().iter().zip(cells).all(|(&given, &value)| given == 0 || given == value);
    keeps_givens && !cells.contains(&0) && !has_clash(puzzle.shape(), cells)
}

/// Every solution, in ascending order.
pub(crate) fn solutions(puzzle: &Grid) -> Vec<Vec<u16>> {
    fn extend(shape: Shape, cells: &mut [u16], found: &mut Vec<Vec<u16>>) {
        let Some(cell) = cells.iter().position(|&value| value == 0) else {
            return found.push(cells.to_vec());
        };
        for value in 1..=shape.size() as u16 {
            if fits(shape, cells, cell, value) {
                cells[cell] = value;
                extend(shape, cells, found);
                cells[cell] = 0;
            }
        }
    }
    let mut found = Vec::new();
    if !has_clash(puzzle.shape(), puzzle.cells()) {
        extend(puzzle.shape(), &mut puzzle.cells().to_vec(), &mut found);
    }
    found
}
