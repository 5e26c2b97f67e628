//! A short cut for 9×9 puzzles in `line` and `grid` format as the tools write them.
//!
//! It takes only what the general reader would read in the same way, and leaves anything
//! doubtful to that reader. The loops have fixed lengths and no branches, so they vectorise.

use super::options::ReadOptions;
use crate::format::Format;
use crate::format::{BatchSize, Record, Records};
use crate::model::PuzzleView;
use crate::model::{GridView, Shape};

pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) lines: u64,
    pub(super) format: Format,
}

/// Reads puzzles from the start of `text`, which is line `first_line`.
pub(super) fn take(
    text: &[u8],
    first_line: u64,
    options: &ReadOptions,
    records: &mut Records,
    size: BatchSize,
) -> Option<Taken> {
    let format = if text.starts_with(b"9\n") { Format::Grid } else { Format::Line };
    if options.symbols.is_some() || options.column.is_some() || !options.allows(format) {
        return None;
    }
    let shape = options.shape(Shape::CLASSIC.size()).ok()?;
    let (mut taken, mut cells) = (Taken { bytes: 0, lines: 0, format }, [0; 81]);
    for _ in 0..records.room(size) {
        let rest = &text[taken.bytes..];
        let read = match format {
            Format::Grid => read_grid(rest, &mut cells).map(|bytes| (bytes, 11, "")),
            _ => read_line(rest, &mut cells).map(|(bytes, label)| (bytes, 1, label)),
        };
        let Some((bytes, lines, label)) = read else { break };
        let grid = GridView { shape, cells: &cells };
        records.push(Record {
            label,
            line: first_line + taken.lines,
            ..Record::of(PuzzleView::bare(grid), format)
        });
        taken.bytes += bytes;
        taken.lines += lines;
    }
    (taken.lines > 0).then_some(taken)
}

/// Reads the symbols of a 9×9, if they are digits with one usual mark for a blank.
#[inline]
pub(super) fn read_symbols(symbols: &[u8; 81], cells: &mut [u16; 81]) -> Option<()> {
    let (mut has_other, mut has_dot, mut has_zero) = (false, false, false);
    for &symbol in symbols {
        has_dot |= symbol == b'.';
        has_zero |= symbol == b'0';
        has_other |= (symbol.wrapping_sub(b'0') > 9) & (symbol != b'.');
    }
    for (cell, &symbol) in cells.iter_mut().zip(symbols) {
        *cell = symbol.saturating_sub(b'0').into();
    }
    // With both marks, 0 might be a value.
    (!(has_other | (has_dot & has_zero))).then_some(())
}

/// The length of the line with its end, and its label.
#[inline]
fn read_line<'a>(text: &'a [u8], cells: &mut [u16; 81]) -> Option<(usize, &'a str)> {
    let (symbols, rest) = text.split_first_chunk::<81>()?;
    read_symbols(symbols, cells)?;
    let label_bytes = match rest.first()? {
        b'\t' => rest[1..].iter().position(|byte| !(b' '..=b'~').contains(byte))? + 1,
        _ => 0,
    };
    let ending = match rest[label_bytes..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    let label =
        if label_bytes == 0 { "" } else { str::from_utf8(&rest[..label_bytes]).ok()?.trim() };
    Some((symbols.len() + label_bytes + ending, label))
}

/// The length of the grid with the empty line after it, which shows that it has no tenth row.
#[inline]
fn read_grid(text: &[u8], cells: &mut [u16; 81]) -> Option<usize> {
    /// A cell's two bytes when it is blank, as one number.
    const BLANK: [u16; 81] = {
        let mut pairs = [u16::from_le_bytes(*b"0 "); 81];
        let mut row = 0;
        while row < 9 {
            pairs[row * 9 + 8] = u16::from_le_bytes(*b"0\n");
            row += 1;
        }
        pairs
    };
    let record = text.first_chunk::<165>()?;
    let (pairs, _) = record[2..164].as_chunks::<2>();
    let mut greatest = 0;
    for ((cell, &pair), blank) in cells.iter_mut().zip(pairs).zip(BLANK) {
        *cell = u16::from_le_bytes(pair).wrapping_sub(blank);
        greatest = greatest.max(*cell);
    }
    (greatest <= 9 && record.starts_with(b"9\n") && record.ends_with(b"\n")).then_some(record.len())
}
