//! A stream seldom changes its layout, so the last one is tried first.
//!
//! A *stencil* is the layout of the last puzzle, from the end of the one before. Text that fits it
//! would be framed and parsed in the same way, so its cells can be taken at once. The few values
//! that could change the reading are left to the framer.

use super::batch::{Record, Records};
use super::holes::{Holes, MAX_CELLS};
use super::name::Format;
use super::parsed::Parsed;
use super::source::{ByteSet, Cursor, count, leading};
use super::{csv, homemade, triples, word};
use crate::model::{GridView, PuzzleView, Shape};

/// A longer text is not worth a stencil.
pub(super) const MAX_BYTES: usize = 2048;

pub(super) struct Stencil {
    layout: Layout,
    /// The text before the puzzle's own, and its number of lines.
    lead_in: Vec<u8>,
    lead_in_lines: u64,
    shape: Shape,
    format: Format,
    title: String,
}

enum Layout {
    /// One word, and then any label.
    Line(Holes),
    /// So many lines, with each cell in its own place.
    Fixed(Holes, u64),
    /// Digits and empty cells, with this delimiter.
    Sheet(u8),
    Triples,
}

impl Stencil {
    /// The stencil of a puzzle whose text is `own`, if its cells are single digits and dots.
    pub(super) fn of(lead_in: &[u8], own: &[u8], parsed: &Parsed) -> Option<Self> {
        let (grid, format) = (parsed.puzzle.view().ordinary()?.grid(), parsed.format);
        // At other sizes, a line may be a row or a sukaku.
        let is_plain = matches!(grid.shape.size(), 6 | 9) && parsed.puzzle.variant.is_none();
        if !is_plain || own.len() > MAX_BYTES {
            return None;
        }
        let lines_in = |text: &[u8]| count(text, |byte| byte == b'\n') as u64;
        let holes = |own: &[u8], skipped| {
            Holes::of(&[lead_in, own].concat(), lead_in.len() + skipped, grid)
        };
        let is_sheet =
            |&delimiter: &u8| csv::read_digits(own, delimiter, &mut [0; MAX_CELLS]).is_some();
        let layout = match (format, own) {
            (Format::Line, _) => Layout::Line(holes(own.get(..grid.cells.len())?, 0)?),
            (Format::Triples, [b'9', ..]) => Layout::Triples,
            (Format::Csv, _) => Layout::Sheet([b',', b';'].into_iter().find(is_sheet)?),
            (_, [b'0'..=b'9', b'\n', ..]) => Layout::Fixed(holes(own, 2)?, lines_in(own)),
            _ => Layout::Fixed(holes(own, 0)?, lines_in(own)),
        };
        let (lead_in_lines, title) = (lines_in(lead_in), parsed.label.clone());
        Some(Self {
            layout,
            lead_in: lead_in.into(),
            lead_in_lines,
            shape: grid.shape,
            format,
            title,
        })
    }

    /// Reads up to `most` puzzles from the start of `text`, which is at `at`, and returns their end.
    pub(super) fn read(
        &self,
        mut text: &[u8],
        mut at: Cursor,
        most: usize,
        records: &mut Records,
    ) -> Cursor {
        let mut cells = [0; MAX_CELLS];
        for _ in 0..most {
            let Some((label, length, lines)) = self.read_one(text, &mut cells) else { break };
            let grid = GridView { shape: self.shape, cells: &cells[..self.shape.cell_count()] };
            if homemade::may_be_map(grid.cells, self.shape.size()) {
                break;
            }
            let line = at.line + self.lead_in_lines;
            records.push(Record {
                label: label.as_bytes(),
                line,
                ..Record::of(PuzzleView::bare(grid), self.format)
            });
            (at.offset, at.line, text) = (at.offset + length as u64, line + lines, &text[length..]);
        }
        at
    }

    /// The label of the puzzle that starts `text`, its length with the lead-in, and its own lines.
    #[inline(always)]
    fn read_one<'a>(
        &'a self,
        text: &'a [u8],
        cells: &mut [u16; MAX_CELLS],
    ) -> Option<(&'a str, usize, u64)> {
        let own = || text.strip_prefix(self.lead_in.as_slice());
        match &self.layout {
            Layout::Line(holes) => {
                holes.read(text, cells)?;
                let (label, length) = label_after(&text[holes.length..])?;
                (!may_be_sukaku(&text[self.lead_in.len()..holes.length])).then_some((
                    label,
                    holes.length + length,
                    1,
                ))
            }
            Layout::Fixed(holes, lines) => {
                holes.read(text, cells)?;
                (!may_count_columns(cells)).then_some((&self.title, holes.length, *lines))
            }
            &Layout::Sheet(delimiter) => {
                let length = csv::read_digits(own()?, delimiter, cells)?;
                (!may_have_spare_rows(cells)).then_some(("", self.lead_in.len() + length, 9))
            }
            Layout::Triples => {
                let (length, lines) = triples::read_digits(own()?, cells)?;
                Some(("", self.lead_in.len() + length, lines))
            }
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
fn may_count_columns(cells: &[u16; MAX_CELLS]) -> bool {
    (cells[1] == cells[0] + 1) & (cells[2] == cells[0] + 2) & (cells[3] == cells[0] + 3)
}

/// Whether the first row of a sheet may be a heading, or some of its empty rows spacers.
fn may_have_spare_rows(cells: &[u16; MAX_CELLS]) -> bool {
    let has_only =
        |row: usize, value| cells[9 * row..][..9].iter().all(|&own| own == 0 || own == value);
    may_count_columns(cells) || has_only(0, 9) || has_only(3, 0) && has_only(7, 0)
}

/// Whether each value at the start of a word is in the column of its number, as in a line of a
/// wrapped sukaku.
#[inline(always)]
fn may_be_sukaku(word: &[u8]) -> bool {
    const COLUMNS: &[u8; 48] = b"123456789123456789123456789123456789123456789123";
    let fits = |all, (&symbol, &column)| all & ((symbol < b'1') | (symbol == column));
    word.first_chunk::<48>().is_some_and(|start| start.iter().zip(COLUMNS).fold(true, fits))
}
