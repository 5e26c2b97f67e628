//! A reference that shares no code and no cleverness with the engines.

use crate::model::{Boxes, Clue, Layout, Puzzle};
use crate::{Grid, Shape};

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
    solutions_of(&Puzzle::bare(puzzle.clone()))
}

/// The same for a puzzle with a variant or marks.
pub(crate) fn solutions_of(puzzle: &Puzzle) -> Vec<Vec<u16>> {
    let (rules, mut found) = (Rules::of(puzzle), Vec::new());
    let mut cells = puzzle.grid.cells().to_vec();
    if (0..cells.len()).all(|cell| cells[cell] == 0 || rules.hold_at(&cells, cell)) {
        rules.extend(&mut cells, &mut found);
    }
    found
}

/// Whether `cells` are a solution of a puzzle with a variant or marks.
pub(crate) fn is_solution_of(puzzle: &Puzzle, cells: &[u16]) -> bool {
    let (rules, givens) = (Rules::of(puzzle), puzzle.grid.cells());
    (0..givens.len()).all(|cell| {
        cells[cell] != 0 && [0, cells[cell]].contains(&givens[cell]) && rules.hold_at(cells, cell)
    })
}

struct Rules<'a> {
    puzzle: &'a Puzzle,
    peers: Vec<Vec<usize>>,
}

impl<'a> Rules<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let cells = 0..puzzle.grid.cells().len();
        let peers_of = |a| cells.clone().filter(|&b| a != b && must_differ(puzzle, a, b)).collect();
        Self { puzzle, peers: cells.clone().map(peers_of).collect() }
    }

    fn hold_at(&self, cells: &[u16], cell: usize) -> bool {
        let can_judge = |clue: &Clue| match clue.rule.layout {
            Layout::Board | Layout::Each => !cells.contains(&0),
            _ => clue.cells.contains(&cell) && clue.cells.iter().all(|&own| cells[own] != 0),
        };
        self.peers[cell].iter().all(|&peer| cells[peer] != cells[cell])
            && self.puzzle.marks.as_ref().is_none_or(|marks| marks.allows(cell, cells[cell]))
            && self.puzzle.view().clues().all(|clue| !can_judge(&clue) || clue.holds(cells))
    }

    fn extend(&self, cells: &mut [u16], found: &mut Vec<Vec<u16>>) {
        let Some(cell) = cells.iter().position(|&value| value == 0) else {
            return found.push(cells.to_vec());
        };
        for value in 1..=self.puzzle.grid.shape().size() as u16 {
            cells[cell] = value;
            if self.hold_at(cells, cell) {
                self.extend(cells, found);
            }
        }
        cells[cell] = 0;
    }
}

fn must_differ(puzzle: &Puzzle, a: usize, b: usize) -> bool {
    let shape = puzzle.grid.shape();
    let Some(variant) = &puzzle.variant else { return are_peers(shape, a, b) };
    let size = shape.size();
    let ((row_a, column_a), (row_b, column_b)) = ((a / size, a % size), (b / size, b % size));
    let (down, across) = (row_a.abs_diff(row_b), column_a.abs_diff(column_b));
    let window = |line: usize| [0, 1, 1, 1, 0, 2, 2, 2, 0][line];
    let binds = |clue: &Clue| match clue.rule.word {
        "diagonal" => {
            row_a == column_a && row_b == column_b
                || row_a + column_a == size - 1 && row_b + column_b == size - 1
        }
        "windoku" => [(row_a, row_b), (column_a, column_b)]
            .iter()
            .all(|&(a, b)| window(a) != 0 && window(a) == window(b)),
        "disjoint" => down % shape.box_height() == 0 && across % shape.box_width() == 0,
        "anti-knight" => down * across == 2,
        "anti-king" => down.max(across) == 1,
        "cage" => clue.cells.contains(&a) && clue.cells.contains(&b),
        _ => false,
    };
    let share_a_box = match &variant.boxes {
        Boxes::Implied => are_peers(shape, a, b),
        Boxes::Absent => false,
        Boxes::Regions(regions) => regions[a] == regions[b],
    };
    down == 0 || across == 0 || share_a_box || variant.clues.iter().any(binds)
}
