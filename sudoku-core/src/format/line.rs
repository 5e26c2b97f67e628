//! The `line` format.

use super::alphabet::{Alphabet, SYMBOLS};
use crate::model::GridView;
use crate::support::push_char;

/// The cells as one word.
#[inline(always)]
pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>, symbols: Option<&Alphabet>) {
    if symbols.is_some() {
        let symbol = |&value| if value == 0 { '.' } else { Alphabet::symbol(symbols, value) };
        return grid.cells.iter().map(symbol).for_each(|symbol| push_char(out, symbol));
    }
    // Arithmetic, where a table of symbols would keep the loop from being vectorised.
    let symbol = |&value: &u16| match value as u8 {
        0 => b'.',
        digit @ 1..=9 => b'0' + digit,
        letter => letter.wrapping_add(SYMBOLS[9] - 10),
    };
    match <&[u16; 81]>::try_from(grid.cells) {
        Ok(classic) => out.extend(classic.iter().map(symbol)),
        Err(_) => out.extend(grid.cells.iter().map(symbol)),
    }
}

/// What follows the word: its label, if it has one, and the end of the line.
#[inline(always)]
pub(super) fn write_label(out: &mut Vec<u8>, label: &str) {
    if !label.is_empty() {
        out.push(b'\t');
        out.extend_from_slice(label.as_bytes());
    }
    out.push(b'\n');
}
