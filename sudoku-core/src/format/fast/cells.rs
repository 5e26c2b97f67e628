//! `line`, `grid`, `triples` and `csv`. The loops over cells have fixed lengths and no branches,
//! so they become vector instructions.

use super::{Cells, Match, labelled};
use crate::format::name::Format;
use crate::format::parse::bytes::whole_number;

#[inline(always)]
pub(super) fn line<'a>(text: &'a [u8], cells: &mut Cells) -> Option<Match<'a>> {
    const COLUMNS: &[u8; 32] = b"12345678912345678912345678912345";
    let (word, rest) = text.split_first_chunk::<81>()?;
    let is_cell = |symbol: u8| symbol.is_ascii_digit() | (symbol == b'.');
    let are_cells = word[..80].iter().fold(true, |all, &symbol| all & is_cell(symbol));
    // In a row of a wrapped sukaku, each value is in the column of its number.
    let fits = |all, (&symbol, &column)| all & ((symbol < b'1') | (symbol == column));
    (are_cells & is_cell(word[80]) & !word.iter().zip(COLUMNS).fold(true, fits)).then_some(())?;
    // A dot comes before the digits, so it too gives 0.
    *cells = word.map(|symbol| symbol.saturating_sub(b'0').into());
    labelled(Format::Line, word.len(), rest)
}

/// The rows below a size line. What follows must show that no row is too many.
#[inline(always)]
pub(super) fn grid<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    /// A zero and the byte after it, for each cell.
    const ZEROS: Cells = {
        let (mut zeros, mut row) = ([u16::from_le_bytes(*b"0 "); 81], 0);
        while row < 9 {
            zeros[9 * row + 8] = u16::from_le_bytes(*b"0\n");
            row += 1;
        }
        zeros
    };
    let (pairs, rest) = text.as_chunks::<2>().0.split_first_chunk::<81>()?;
    matches!(rest, [[b'\n', _] | [b'9', b'\n'], ..]).then_some(())?;
    let mut excess = 0;
    for ((cell, &pair), zero) in cells.iter_mut().zip(pairs).zip(ZEROS) {
        *cell = u16::from_le_bytes(pair).wrapping_sub(zero);
        excess |= cell.saturating_sub(9);
    }
    (excess == 0).then_some(Match::bare(Format::Grid, 2 + 2 * 81, 10))
}

/// The count and the triples below a size line.
#[inline(always)]
pub(super) fn triples<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    let [count @ .., b'\n'] = text.first_chunk::<3>()? else { return None };
    let count = whole_number(count).filter(|&count| count >= 10)?;
    let triples = text[3..].as_chunks::<6>().0.get(..count)?;
    let fits = |all, (&byte, &due): (&u8, &u8)| {
        let is_digit = (due == b'1') & (byte.wrapping_sub(b'1') < 9);
        all & ((byte == due) | is_digit | ((due == b'\t') & (byte == b' ')))
    };
    let pattern = const { &[*b"1\t1\t1\n"; 99] }.as_flattened();
    triples.as_flattened().iter().zip(pattern).fold(true, fits).then_some(())?;
    *cells = [0; 81];
    for &[row, _, column, _, value, _] in triples {
        cells[usize::from(row - b'1') * 9 + usize::from(column - b'1')] = (value - b'0').into();
    }
    // A cell that is given twice leaves too few filled.
    let filled: u16 = cells.iter().map(|&value| u16::from(value != 0)).sum();
    let found = Match::bare(Format::Triples, 5 + 6 * count, 2 + count as u64);
    (usize::from(filled) == count).then_some(found)
}

/// Nine rows above an empty line. Whether a cell is empty cannot be predicted, so nothing here
/// branches on that.
pub(super) fn sheet<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    text.iter().take(2).any(|&byte| byte == b',').then_some(())?;
    let mut ends = [b','; 81];
    ends.iter_mut().skip(8).step_by(9).for_each(|end| *end = b'\n');
    let (mut cell, mut value, mut is_sound, mut follows_digit) = (0, 0, true, false);
    for (at, &byte) in text.iter().enumerate().take(2 * cells.len()) {
        let digit = byte.wrapping_sub(b'0');
        let is_digit = digit <= 9;
        is_sound &= (byte == ends[cell]) | (is_digit & !follows_digit);
        cells[cell] = value;
        (value, follows_digit) = (u16::from(digit) * u16::from(is_digit), is_digit);
        cell += usize::from(!is_digit);
        if cell == cells.len() {
            let found = Match::bare(Format::Csv, at + 1, 9);
            return (is_sound && text.get(at + 1) == Some(&b'\n')).then_some(found);
        }
    }
    None
}
