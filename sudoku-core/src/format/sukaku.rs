//! The `sukaku` format.

use super::alphabet::Alphabet;
use crate::model::PuzzleView;
use crate::support::{push_char, value_of};

/// The candidates as one word.
pub(super) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    for mask in puzzle.open_values() {
        for digit in 0..puzzle.shape().size() {
            match mask >> digit & 1 {
                0 => out.push(b'.'),
                _ => push_char(out, Alphabet::symbol(symbols, value_of(digit))),
            }
        }
    }
}
