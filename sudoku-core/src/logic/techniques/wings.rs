//! XY-wings and XYZ-wings.

use itertools::Itertools;

use crate::logic::deduction::{Elimination, Pattern};
use crate::model::Candidates;

/// A pivot sees two wings, `xz` and `yz`. Whichever digit it takes, `z` is in a wing or, if the
/// pivot is `xyz` and not `xy`, in the pivot itself. A cell that sees them all loses `z`.
pub(in crate::logic) fn wing<const WORDS: usize>(
    board: &Candidates<WORDS>,
    pivot_digits: usize,
) -> Option<Elimination> {
    let topology = board.topology();
    board.blank_cells().filter(|&pivot| board.of(pivot).len() == pivot_digits).find_map(|pivot| {
        let digits = board.of(pivot);
        let is_wing = |&cell: &usize| {
            (board.of(cell) & digits).len() == pivot_digits - 1 && board.of(cell).len() == 2
        };
        let wings = topology.peers(pivot).filter(is_wing).collect_vec();
        wings.into_iter().tuple_combinations().find_map(|(a, b)| {
            let digit = (board.of(a) & board.of(b)).single()?;
            let is_pivot_too = digits.contains(digit);
            if !(digits - (board.of(a) | board.of(b))).is_empty()
                || is_pivot_too != (pivot_digits == 3)
            {
                return None;
            }
            let sees_all = |&cell: &usize| {
                topology.are_peers(cell, b) && (!is_pivot_too || topology.are_peers(cell, pivot))
            };
            let struck =
                topology.peers(a).filter(|&cell| board.of(cell).contains(digit)).filter(sees_all);
            Elimination::of(struck.map(|cell| (cell, digit)), || Pattern::Wing {
                pivot,
                digits: digits.iter().collect(),
                wings: [a, b],
                digit,
            })
        })
    })
}
