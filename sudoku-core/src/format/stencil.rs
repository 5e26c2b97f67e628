//! A stream seldom changes its layout, so the last one is tried first.
//!
//! A *stencil* is the text of the last puzzle, from the end of the one before, with holes where
//! its cells were. Text that fits it would be framed and parsed in the same way, whatever the
//! format, so its cells can be taken straight from the holes. The few values that could change
//! the reading are left to the framer.

use super::name::Format;
use super::parsed::Parsed;
use super::record::{Record, Records};
use super::source::{ByteSet, Cursor, count, leading};
use super::{homemade, word};
use crate::model::{GridView, PuzzleView, Shape};

const MAX_BYTES: usize = 2048;
const MAX_CELLS: usize = 81;
/// The text is compared this many bytes at a time.
const BLOCK: usize = 16;

#[derive(Default)]
pub(super) struct Stencil {
    length: usize,
    /// For each byte: the least that it may be, by how much it may be more, and what else it may
    /// be. A hole takes a value or the blank. The last block is padded to take anything.
    least: Vec<u8>,
    range: Vec<u8>,
    other: Vec<u8>,
    holes: Vec<u16>,
    /// The distance between the holes, if it is always the same.
    stride: Option<usize>,
    /// The line on which the puzzle starts, and the number of lines, both from the start.
    first_line: u64,
    lines: u64,
    puzzle: Option<(Shape, Format)>,
    title: String,
}

impl Stencil {
    pub(super) fn forget(&mut self) {
        self.puzzle = None;
    }

    /// Learns from the text before a puzzle and its own, if its cells are single digits and dots.
    pub(super) fn learn(&mut self, lead_in: &[u8], own: &[u8], parsed: &Parsed) {
        self.forget();
        let Some(cells) = parsed.puzzle.view().ordinary().map(|ordinary| ordinary.grid()) else {
            return;
        };
        let (shape, is_line) = (cells.shape, parsed.format == Format::Line);
        // Other sizes have lines that may be rows, or may be pencil marks.
        let is_plain = matches!(shape.size(), 6 | 9)
            && parsed.puzzle.variant.is_none()
            && parsed.fields.is_none();
        let own = if is_line { &own[..own.len().min(shape.cell_count())] } else { own };
        let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        let size_line = usize::from(own.get(1) == Some(&b'\n') && own[0].is_ascii_digit());
        if !is_plain
            || lead_in.len() + own.len() > MAX_BYTES
            || count(&own[size_line..], is_cell) != shape.cell_count()
        {
            return;
        }
        self.least.clear();
        self.least.extend([lead_in, own].into_iter().flatten());
        self.length = self.least.len();
        self.holes.clear();
        self.holes.extend(
            (lead_in.len() + size_line..self.length)
                .filter(|&at| is_cell(self.least[at]))
                .map(|at| at as u16),
        );
        let symbols = || self.holes.iter().map(|&hole| self.least[usize::from(hole)]);
        let blank = symbols().find(|symbol| matches!(symbol, b'0' | b'.')).unwrap_or(b'1');
        if !symbols()
            .map(|symbol| u16::from(symbol.saturating_sub(b'0')))
            .eq(cells.cells.iter().copied())
        {
            return;
        }

        let step = self.holes[1] - self.holes[0];
        self.stride =
            self.holes.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step.into());
        self.first_line = count(lead_in, |byte| byte == b'\n') as u64;
        self.lines = count(&self.least, |byte| byte == b'\n') as u64 + u64::from(is_line);
        self.least.resize(self.length.next_multiple_of(BLOCK), 0);
        self.other.clone_from(&self.least);
        self.range.clear();
        self.range.resize(self.length, 0);
        self.range.resize(self.least.len(), u8::MAX);
        for hole in self.holes.iter().map(|&hole| usize::from(hole)) {
            (self.least[hole], self.range[hole], self.other[hole]) =
                (b'1', shape.size() as u8 - 1, blank);
        }
        self.title.clone_from(&parsed.label);
        self.puzzle = Some((shape, parsed.format));
    }

    /// Reads up to `most` puzzles from the start of `text`, which is at `at`, and returns its end.
    pub(super) fn read(
        &self,
        mut text: &[u8],
        mut at: Cursor,
        most: usize,
        records: &mut Records,
    ) -> Cursor {
        let Some((shape, format)) = self.puzzle else { return at };
        let mut cells = [0; MAX_CELLS];
        for _ in 0..most {
            let Some(own) = text.get(..self.least.len()).filter(|own| self.fits(own)) else {
                break;
            };
            self.take_cells(own, &mut cells);
            let (label, length) = match format {
                Format::Line => match label_after(&text[self.length..]) {
                    Some((label, length)) if !may_be_sukaku(&cells) => {
                        (label, self.length + length)
                    }
                    _ => break,
                },
                _ if may_be_heading(&cells) => break,
                _ => (self.title.as_str(), self.length),
            };
            let grid = GridView { shape, cells: &cells[..shape.cell_count()] };
            if homemade::may_be_map(grid.cells, shape.size()) {
                break;
            }
            records.push(Record {
                label,
                line: at.line + self.first_line,
                ..Record::of(PuzzleView::bare(grid), format)
            });
            (at.offset, at.line, text) =
                (at.offset + length as u64, at.line + self.lines, &text[length..]);
        }
        at
    }

    #[inline(always)]
    fn fits(&self, text: &[u8]) -> bool {
        use wide::u8x16;
        fn blocks(bytes: &[u8]) -> impl Iterator<Item = u8x16> {
            bytes.as_chunks::<BLOCK>().0.iter().map(|&block| u8x16::new(block))
        }
        let rules = blocks(&self.least).zip(blocks(&self.range)).zip(blocks(&self.other));
        let fitting = blocks(text).zip(rules).fold(
            u8x16::splat(u8::MAX),
            |all, (own, ((least, range), other))| {
                all & ((own - least).min(range).simd_eq(own - least) | own.simd_eq(other))
            },
        );
        fitting.to_bitmask() == 0xFFFF
    }

    #[inline(always)]
    fn take_cells(&self, text: &[u8], cells: &mut [u16; MAX_CELLS]) {
        let value = |symbol: u8| u16::from(symbol.saturating_sub(b'0'));
        let first = &text[usize::from(self.holes[0])..];
        // With a fixed length and stride, these loops become vector instructions.
        if let (Some(1), Some(word)) = (self.stride, first.first_chunk::<MAX_CELLS>()) {
            cells.iter_mut().zip(word).for_each(|(cell, &symbol)| *cell = value(symbol));
        } else if let (Some(2), Some(pairs)) =
            (self.stride, first.as_chunks::<2>().0.first_chunk::<MAX_CELLS>())
        {
            cells.iter_mut().zip(pairs).for_each(|(cell, &pair)| {
                *cell = (u16::from_le_bytes(pair) & 0xFF).saturating_sub(b'0'.into())
            });
        } else {
            cells
                .iter_mut()
                .zip(&self.holes)
                .for_each(|(cell, &hole)| *cell = value(text[usize::from(hole)]));
        }
    }
}

/// The label after a one-line puzzle and the length of the rest of the line, if the label can
/// hold neither a puzzle nor a variant's word.
#[inline(always)]
fn label_after(text: &[u8]) -> Option<(&str, usize)> {
    const SPECIAL: ByteSet = ByteSet::of(b"@+<");
    let label = match text {
        [b'\n', ..] => return Some(("", 1)),
        [b'\t', label @ ..] => label,
        _ => return None,
    };
    let length = leading(label, |byte| matches!(byte, b' '..=b'~') && !SPECIAL.has(byte));
    let has_short_words = length < word::MIN_SYMBOLS
        || label[..length]
            .split(|&byte| word::is_separator(byte))
            .all(|word| word.len() < word::MIN_SYMBOLS);
    let label_text = str::from_utf8(label[..length].trim_ascii()).ok()?;
    (label[length] == b'\n' && has_short_words).then_some((label_text, length + 2))
}

/// Whether the first row starts by counting up, as the numbers of the columns would.
#[inline(always)]
fn may_be_heading(cells: &[u16; MAX_CELLS]) -> bool {
    (cells[1] == cells[0] + 1) & (cells[2] == cells[0] + 2) & (cells[3] == cells[0] + 3)
}

/// Whether each value is in the column of its number, as in a line of a wrapped sukaku.
#[inline(always)]
fn may_be_sukaku(cells: &[u16; MAX_CELLS]) -> bool {
    let columns: [u16; 32] = std::array::from_fn(|cell| cell as u16 % 9 + 1);
    cells
        .iter()
        .zip(columns)
        .fold(true, |all, (&value, column)| all & ((value == 0) | (value == column)))
}
