//! XY-wings and XYZ-wings.

use super::board::Board;
use super::changes::Changes;
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::geometry::{PEERS, bits, cells_in, count, is_single, peers_in_order};
use crate::logic::technique::Technique;

/// A pivot with `DIGITS` candidates, `xy` or `xyz`, that sees the wings `xz` and `yz`.
pub(in crate::logic) fn wing<const DIGITS: usize>(board: &Board, _: Changes) -> Option<Deduction> {
    let bivalue = board.cells_with_counts(2, 2);
    let pivots = board.cells_with_counts(DIGITS, DIGITS);
    cells_in(pivots)
        .find_map(|pivot| {
            let digits = board.digits(pivot);
            let is_wing = |cell: usize| count(board.digits(cell) & digits) == DIGITS - 1;
            let wings = cells_in(PEERS[pivot] & bivalue)
                .fold(0, |all, cell| all | u128::from(is_wing(cell)) << cell);
            if wings & wings.wrapping_sub(1) == 0 {
                return None;
            }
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
                    let struck =
                        cells_in(board.cells_with(digit) & PEERS[a] & PEERS[b] & sees_pivot);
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
