//! A quick way through a 9×9 whose rows differ only in their cells, each a digit or a dot. The
//! tokeniser finds the cells of the first row, and the others need only be compared with it.

use crate::format::name::Format;
use crate::format::parse::{ByteSet, Line, ReadOptions, Row, Style, leading};

pub(crate) type Cells = [u16; 81];

const MAX_ROW_BYTES: usize = 48;

/// The layout of a row. It is kept for the next board, which most often fits it too.
pub(crate) struct Stencil {
    /// The least byte that may stand in each place, and by how much it may be greater.
    least: [u8; MAX_ROW_BYTES],
    slack: [u8; MAX_ROW_BYTES],
    places: [usize; 9],
    length: usize,
    /// What rows of this layout are, if their blanks are zeros.
    format: Format,
}

impl Stencil {
    /// The layout of the row that starts `text` and ends in `end`.
    fn of(text: &[u8], end: u8) -> Option<Self> {
        let length = 1 + text.iter().take(MAX_ROW_BYTES).position(|&byte| byte == end)?;
        let (cells, options) = (&text[..length - 1], ReadOptions::default());
        ByteSet::of(cells).has_only(b"01. ,\"|\t").then_some(())?;
        let row = Row::split(Line::of(cells, &options), None);
        let format = match row.style {
            _ if row.width() != 9 || row.words().any(|word| word.len() != 1) => return None,
            _ if row.is_of_sheet() => Format::Csv,
            Style::Spaced if !row.bytes.has(b'|') => Format::Grid,
            _ => Format::Block,
        };
        let (mut least, mut slack) = ([0; MAX_ROW_BYTES], [u8::MAX; MAX_ROW_BYTES]);
        least[..length].copy_from_slice(&text[..length]);
        slack[..length].fill(0);
        let places = std::array::from_fn(|column| row.tokens[column].start as usize);
        places.iter().for_each(|&place| (least[place], slack[place]) = (b'.', b'9' - b'.'));
        Some(Self { least, slack, places, length, format })
    }

    /// Copies the cells of the row that starts `text`, if that has this layout.
    #[inline(always)]
    fn copy(&self, text: &[u8], symbols: &mut [u8; 9]) -> Option<()> {
        let mut padded = [0; MAX_ROW_BYTES];
        let row = text.first_chunk().unwrap_or_else(|| {
            padded[..text.len()].copy_from_slice(text);
            &padded
        });
        let bounds = row.iter().zip(&self.least).zip(&self.slack);
        let excess = bounds.fold(0, |all, ((byte, least), slack)| {
            all | byte.wrapping_sub(*least).saturating_sub(*slack)
        });
        symbols.iter_mut().zip(self.places).for_each(|(symbol, place)| *symbol = row[place]);
        (excess == 0).then_some(())
    }
}

/// Reads nine rows that end in `end`, and returns their length. `gap` gives the length of what
/// stands before each row, and after the last.
#[inline(always)]
fn read(
    (text, end): (&[u8], u8),
    gap: impl Fn(usize, &[u8]) -> Option<usize>,
    cache: &mut Option<Stencil>,
    cells: &mut Cells,
) -> Option<(Format, usize)> {
    let (mut rows, mut at) = ([[0; 9]; 9], gap(0, text)?);
    if cache.as_ref().and_then(|stencil| stencil.copy(&text[at..], &mut rows[0])).is_none() {
        *cache = Some(Stencil::of(&text[at..], end)?);
    }
    let stencil = cache.as_ref()?;
    for (number, row) in (1..).zip(&mut rows) {
        stencil.copy(&text[at..], row)?;
        at += stencil.length;
        at += gap(number, &text[at..])?;
    }
    let symbols = rows.as_flattened();
    for (cell, symbol) in cells.iter_mut().zip(symbols) {
        // A dot comes before the digits, so it too gives 0.
        *cell = symbol.saturating_sub(b'0').into();
    }
    // A slash lies between them, and a word with both zeros and dots may be a date.
    let has = |sign: u8| symbols.iter().fold(false, |any, &symbol| any | (symbol == sign));
    if has(b'/') || has(b'.') && has(b'0') {
        return None;
    }
    let has_dotted_rows = stencil.format == Format::Grid && has(b'.') && end == b'\n';
    Some((if has_dotted_rows { Format::Block } else { stencil.format }, at))
}

/// Reads the rows that start `text`, with any borders around their bands. Returns their format
/// and their length.
pub(crate) fn read_rows(
    text: &[u8],
    cache: &mut Option<Stencil>,
    cells: &mut Cells,
) -> Option<(Format, usize)> {
    let border = |row: usize, text: &[u8]| match text {
        [b'+' | b'-', b'-', b'-', ..] if row.is_multiple_of(3) => {
            let end = memchr::memchr(b'\n', text)?;
            ByteSet::of(&text[..end]).has_only(b"+-|").then_some(end + 1)
        }
        _ => Some(0),
    };
    read((text, b'\n'), border, cache, cells)
}

/// Reads the array of rows that starts `text`, and returns its length.
pub(crate) fn read_array(
    text: &[u8],
    cache: &mut Option<Stencil>,
    cells: &mut Cells,
) -> Option<usize> {
    let bracket = |row: usize, text: &[u8]| {
        let at = leading(text, |byte| matches!(byte, b' ' | b',' | b'\n'));
        (text.get(at) == Some(if row < 9 { &b'[' } else { &b']' })).then_some(at + 1)
    };
    let (format, length) = read((text.strip_prefix(b"[")?, b']'), bracket, cache, cells)?;
    // In an array, bars and groups of symbols mean something else.
    (format != Format::Block).then_some(1 + length)
}
