//! Templates: the ways to put one digit in every house that lacks it.

use super::board::Board;
use crate::logic::geometry::{Candidate, CandidateSet, Group, HOUSE_CELLS, PEERS, bits, cells_in};

/// The candidates of these digits that are in no template. Reasoning on one digit can rule out no
/// others.
pub(in crate::logic) fn outside_templates(board: &Board, digits: u16) -> CandidateSet {
    let mut outside = CandidateSet::EMPTY;
    for digit in bits(digits) {
        let lacks_digit = |row| u16::from(board.mask(Group::of_house(row, digit)) != 0) << row;
        let (rows, places) = ((0..9).map(lacks_digit).sum(), board.cells_with(digit));
        let mut inside = 0;
        for cell in cells_in(places) {
            if inside >> cell & 1 == 0 {
                match template_with(cell, places, rows) {
                    Some(template) => inside |= template,
                    None => outside.insert(Candidate::new(cell, digit)),
                }
            }
        }
    }
    outside
}

/// Some of the `places`, one in each of the `rows`, of which none sees another.
fn template_with(cell: usize, places: u128, rows: u16) -> Option<u128> {
    let (places, rows) = (places & !PEERS[cell], rows & !(1 << (cell / 9)));
    let Some(row) = bits(rows).next() else { return Some(1 << cell) };
    let rest =
        cells_in(places & HOUSE_CELLS[row]).find_map(|next| template_with(next, places, rows))?;
    Some(rest | 1 << cell)
}
