//! Singles on an ordinary 9×9 whose solution is known.
//!
//! Asking whether one known value is forced takes a few operations, and needs no candidates.

use itertools::Itertools;

use crate::support::digit_of;

/// Fills the cells that singles can, and returns how many stay blank.
pub(super) fn fill_singles(cells: &mut [u16], solution: &[u16]) -> usize {
    let mut clues = Givens::of(cells);
    let mut blanks = Vec::with_capacity(cells.len());
    blanks.extend(cells.iter().positions(|&value| value == 0));
    loop {
        let before = blanks.len();
        blanks.retain(|&cell| {
            let is_single = clues.force(cell, solution[cell]);
            if is_single {
                cells[cell] = solution[cell];
                clues.toggle(cell, solution[cell]);
            }
            !is_single
        });
        if blanks.len() == before {
            return before;
        }
    }
}

/// Where a draft's clues are, in sets of nine bits: enough to spot a single without a search.
///
/// Each table has a row for the rows, one for the columns and one for the boxes.
#[derive(Clone, Copy)]
pub(super) struct Givens {
    /// For each house, the positions of its blanks.
    blanks: [[u16; 9]; 3],
    /// For each house, the digits that it lacks.
    missing: [[u16; 9]; 3],
    /// For each digit, the houses that lack it.
    open: [[u16; 9]; 3],
}

/// For each cell: its row, column and box, and its position in each.
const PLACES: [[(u8, u8); 3]; 81] = {
    let (mut places, mut cell) = ([[(0, 0); 3]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let in_box = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        places[cell as usize] = [(row, column), (column, row), in_box];
        cell += 1;
    }
    places
};

impl Givens {
    pub(super) fn of(cells: &[u16]) -> Self {
        let all = |set| Self { blanks: [[set; 9]; 3], missing: [[set; 9]; 3], open: [[set; 9]; 3] };
        if !cells.contains(&0) {
            return all(0);
        }
        let mut clues = all(0x1FF);
        cells
            .iter()
            .positions(|&value| value != 0)
            .for_each(|cell| clues.toggle(cell, cells[cell]));
        clues
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: usize, value: u16) {
        let digit = digit_of(value);
        for (kind, (house, position)) in PLACES[cell].into_iter().enumerate() {
            self.blanks[kind][usize::from(house)] ^= 1 << position;
            self.missing[kind][usize::from(house)] ^= 1 << digit;
            self.open[kind][digit] ^= 1 << house;
        }
    }

    /// Whether `value` in the blank `cell` is a naked or a hidden single.
    #[inline(always)]
    pub(super) fn force(&self, cell: usize, value: u16) -> bool {
        /// Each of the three lowest bits, three times over.
        const TRIPLED: [u16; 8] = [0, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
        let tripled = |bits: u16| TRIPLED[usize::from(bits & 7)];
        let [row, column, block] = PLACES[cell].map(|(house, _)| usize::from(house));
        let [rows, columns, boxes] = [0, 1, 2].map(|kind| self.open[kind][digit_of(value)]);
        let (top, left) = (block - block % 3, block % 3 * 3);
        let choices = [
            self.missing[0][row] & self.missing[1][column] & self.missing[2][block],
            self.blanks[0][row] & columns & tripled(boxes >> top),
            self.blanks[1][column] & rows & ((boxes >> (block % 3) & 0o111) * 7),
            self.blanks[2][block] & tripled(rows >> top) & ((columns >> left & 7) * 0o111),
        ];
        // None is empty, since the value itself fits. A branch for each would seldom be predicted.
        choices.into_iter().fold(false, |is_single, set| is_single | (set & (set - 1) == 0))
    }
}
