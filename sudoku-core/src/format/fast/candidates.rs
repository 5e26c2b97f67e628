//! `sukaku` and `marks`. How many candidates a cell has cannot be predicted, so nothing here
//! branches on that.

use super::{Match, labelled};
use crate::format::name::Format;
use crate::format::parse::bytes::{ByteSet, leading};

type Masks = [u64; 81];

pub(super) fn sukaku<'a>(text: &'a [u8], masks: &mut Masks) -> Option<Match<'a>> {
    let (word, rest) = text.split_first_chunk::<729>()?;
    for (mask, cell) in masks.iter_mut().zip(word.as_chunks::<9>().0) {
        let (mut listed, mut is_sound) = (0, true);
        for (digit, (&symbol, &due)) in cell.iter().zip(b"123456789").enumerate() {
            listed |= u64::from(symbol == due) << digit;
            is_sound &= (symbol == due) | (symbol == b'.');
        }
        *mask = (is_sound && listed != 0).then_some(listed)?;
    }
    labelled(Format::Sukaku, word.len(), rest)
}

/// Three bands between four borders, all of one width.
pub(super) fn grid<'a>(text: &[u8], masks: &mut Masks) -> Option<Match<'a>> {
    const STROKES: ByteSet = ByteSet::of(b".-:+'");
    text.starts_with(b".--").then_some(())?;
    let width = leading(text, |byte| STROKES.has(byte)) + 1;
    let mut rows = masks.as_chunks_mut::<9>().0.iter_mut();
    for (index, line) in text.get(..13 * width)?.chunks(width).enumerate() {
        let is_sound = match (index % 4, line) {
            (0, [border @ .., b'\n']) => STROKES.has_all(border) && border[1..].starts_with(b"--"),
            (1.., [b'|', cells @ .., b' ', b'|', b'\n']) => row(cells, rows.next()?),
            _ => false,
        };
        is_sound.then_some(())?;
    }
    // With one value in each cell, it is a full grid.
    let has_marks = masks.iter().any(|mask| !mask.is_power_of_two());
    has_marks.then_some(Match { lines_above: 1, ..Match::bare(Format::Marks, 13 * width, 13) })
}

/// Whether `text` is nine groups of ascending digits, with two bars among them.
fn row(text: &[u8], masks: &mut [u64; 9]) -> bool {
    let (mut groups, mut count, mut mask) = ([0; 16], 0, 0_u64);
    let (mut is_sound, mut bars) = (true, 0);
    for &byte in text {
        let digit = byte.wrapping_sub(b'1');
        let (is_digit, bit) = (digit < 9, 1 << (digit % 16));
        is_sound &= (is_digit & (bit > mask)) | (byte == b' ') | (byte == b'|');
        bars += usize::from(byte == b'|');
        count += usize::from(is_digit & (mask == 0));
        mask = (mask | bit) * u64::from(is_digit);
        groups[count % 16] |= mask;
    }
    masks.copy_from_slice(&groups[1..10]);
    is_sound && count == 9 && bars == 2
}
