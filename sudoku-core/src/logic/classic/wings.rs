//! XY-wings and XYZ-wings.

use std::iter::zip;

use super::board::Board;
use super::changes::Changes;
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::geometry::{PEERS, bits, cells_in, count, is_single, peers_in_order};
use crate::logic::technique::Technique;

/// For each digit `z`, the blanks that see a cell `yz` for each of their other digits `y`.
pub(super) fn pivots_by_digit(board: &Board, bivalue: u128, by_digit: &[u128; 9]) -> [u128; 9] {
    let mut seeing = [[0; 9]; 9];
    for cell in cells_in(bivalue) {
        let (y, z) = (board.digits(cell).trailing_zeros(), board.digits(cell).ilog2());
        seeing[y as usize][z as usize] |= PEERS[cell];
        seeing[z as usize][y as usize] |= PEERS[cell];
    }
    let blanks = by_digit.iter().fold(0, |all, cells| all | cells);
    std::array::from_fn(|z| {
        seeing[z][z] = u128::MAX;
        (0..9).fold(blanks, |cells, y| cells & (seeing[z][y] | !by_digit[y]))
    })
}

/// A pivot with `DIGITS` candidates, `xy` or `xyz`, that sees the wings `xz` and `yz`.
pub(in crate::logic) fn wing<const DIGITS: usize>(board: &Board, _: Changes) -> Option<Deduction> {
    let (bivalue, by_digit) = (board.cells_with_counts(2, 2), board.cells_by_digit());
    let pivots = zip(pivots_by_digit(board, bivalue, &by_digit), by_digit)
        .fold(0, |all, (pivots, with_z)| all | pivots & if DIGITS == 3 { with_z } else { !with_z });
    cells_in(pivots & board.cells_with_counts(DIGITS, DIGITS))
        .find_map(|pivot| {
            let digits = board.digits(pivot);
            let is_wing = |cell: usize| count(board.digits(cell) & digits) == DIGITS - 1;
            let wings = cells_in(PEERS[pivot] & bivalue)
                .fold(0, |all, cell| all | u128::from(is_wing(cell)) << cell);
            let mut later = wings;
            peers_in_order(pivot, wings).find_map(|a| {
                later &= !(1 << a);
                peers_in_order(pivot, later).find_map(|b| {
                    let (common, either) =
                        (board.digits(a) & board.digits(b), board.digits(a) | board.digits(b));
                    if !is_single(common)
                        || either != digits | common
                        || (digits & common != 0) != (DIGITS == 3)
                    {
                        return None;
                    }
                    let digit = common.trailing_zeros() as usize;
                    let sees_pivot = if DIGITS == 3 { PEERS[pivot] } else { u128::MAX };
                    let struck = cells_in(by_digit[digit] & PEERS[a] & PEERS[b] & sees_pivot);
                    let pattern = || Pattern::Wing {
                        pivot,
                        digits: bits(digits).collect(),
                        wings: [a, b],
                        digit,
                    };
                    Elimination::of(struck.map(|cell| (cell, digit)), pattern)
                })
            })
        })
        .map(|found| {
            found.by(if DIGITS == 2 { Technique::XyWing } else { Technique::XyzWing }).rated(0)
        })
}
