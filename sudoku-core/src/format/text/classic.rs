//! The fast path. It takes an ordinary 9×9 that is written exactly as the tools write `line`,
//! `grid`, `triples` or `csv`, and leaves all other text to the parsers, which read these alike.

use super::label;
use crate::format::batch::{Record, Records};
use crate::format::bytes::{leading, whole_number};
use crate::format::hints::may_be_map;
use crate::format::lines::Lines;
use crate::format::name::Format;
use crate::model::{GridView, PuzzleView, Shape};

type Cells = [u16; 81];

/// What stands beside the cells of a puzzle, and how much text it takes.
struct Match<'a> {
    format: Format,
    label: &'a [u8],
    length: usize,
    lines: u64,
}

/// Reads up to `most` puzzles, and returns the format of the last.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    from: Option<Format>,
    most: usize,
    records: &mut Records,
) -> Option<Format> {
    let (mut text, mut line, mut last) = (lines.rest(), lines.start().line, None);
    let mut cells = [0; 81];
    for _ in 0..most {
        let gap = usize::from(text.starts_with(b"\n"));
        let found = match &text[gap..] {
            [b'9', b'\n', rest @ ..] => {
                grid(rest, &mut cells).or_else(|| triples(rest, &mut cells))
            }
            own => one_line(own, &mut cells).or_else(|| sheet(own, &mut cells)),
        };
        let Some(Match { format, label, length, lines }) = found else { break };
        if from.is_some_and(|from| from != format) || may_be_map(&cells, 9) {
            break;
        }
        let puzzle = PuzzleView::bare(GridView { shape: Shape::CLASSIC, cells: &cells });
        records.push(Record { label, line: line + gap as u64, ..Record::of(puzzle, format) });
        (text, line, last) = (&text[gap + length..], line + gap as u64 + lines, Some(format));
    }
    lines.skip_lines(lines.rest().len() - text.len(), line);
    last
}

// The loops over cells have fixed lengths and no branches, so they become vector instructions.

#[inline(always)]
fn one_line<'a>(text: &'a [u8], cells: &mut Cells) -> Option<Match<'a>> {
    const COLUMNS: &[u8; 32] = b"12345678912345678912345678912345";
    let (word, rest) = text.split_first_chunk::<81>()?;
    let is_cell = |symbol: u8| symbol.is_ascii_digit() | (symbol == b'.');
    let are_cells = word[..80].iter().fold(true, |all, &symbol| all & is_cell(symbol));
    // In a row of a wrapped sukaku, each value is in the column of its number.
    let fits = |all, (&symbol, &column)| all & ((symbol < b'1') | (symbol == column));
    (are_cells & is_cell(word[80]) & !word.iter().zip(COLUMNS).fold(true, fits)).then_some(())?;
    let label = match rest {
        [b'\n', ..] => &rest[..0],
        [separator @ (b'\t' | b' '), rest @ ..] => {
            let label = &rest[..leading(rest, |byte| matches!(byte, b' '..=b'~'))];
            let is_plain = label.first()?.is_ascii_alphanumeric()
                && label.last()?.is_ascii_alphanumeric()
                && (*separator == b'\t' || !label.iter().any(|byte| b",;".contains(byte)));
            (rest.get(label.len()) == Some(&b'\n') && is_plain && label::is_simple(label))
                .then_some(label)?
        }
        _ => return None,
    };
    // A dot comes before the digits, so it too gives 0.
    *cells = word.map(|symbol| symbol.saturating_sub(b'0').into());
    let length = word.len() + usize::from(!label.is_empty()) + label.len() + 1;
    Some(Match { format: Format::Line, label, length, lines: 1 })
}

/// The rows below a size line. What follows must show that no row is too many.
#[inline(always)]
fn grid<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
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
    (excess == 0).then_some(Match {
        format: Format::Grid,
        label: b"",
        length: 2 + 2 * 81,
        lines: 10,
    })
}

/// The count and the triples below a size line.
#[inline(always)]
fn triples<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    let [count @ .., b'\n'] = text.first_chunk::<3>()? else { return None };
    let count = whole_number(count).filter(|&count| count >= 10)?;
    *cells = [0; 81];
    let mut is_sound = true;
    for &[row, gap, column, other_gap, value, end] in text[3..].as_chunks().0.get(..count)? {
        let digits = [row, column, value].map(|digit| usize::from(digit.wrapping_sub(b'1')));
        let cell = cells.get_mut(digits[0] * 9 + digits[1])?;
        is_sound &= (digits[1] < 9) & (digits[2] < 9) & (*cell == 0) & (end == b'\n');
        is_sound &= (gap == other_gap) & ((gap == b'\t') | (gap == b' '));
        *cell = digits[2] as u16 + 1;
    }
    let (length, lines) = (5 + 6 * count, 2 + count as u64);
    is_sound.then_some(Match { format: Format::Triples, label: b"", length, lines })
}

/// Nine rows above an empty line. Whether a cell is empty cannot be predicted, so nothing here
/// branches on that.
fn sheet<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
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
            let found = Match { format: Format::Csv, label: b"", length: at + 1, lines: 9 };
            return (is_sound && text.get(at + 1) == Some(&b'\n')).then_some(found);
        }
    }
    None
}
