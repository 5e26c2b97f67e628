//! The fast path. It takes an ordinary puzzle that is laid out in one of the common ways, and leaves
//! all other text to the parsers, which read these layouts alike.
//!
//! The loops over a 9×9 have fixed lengths and no branches, so they become vector instructions.

use itertools::Itertools;
use memchr::memchr2;

use super::batch::{BatchSize, Record, Records};
use super::hints::may_be_map;
use super::name::Format;
use super::parse::{Layout, Line, Lines, ReadOptions, count, leading, whole_number};
use super::text::stencil::{self, Cells, Stencil};
use super::text::{label, line};
use crate::model::{GridView, PuzzleView, Shape};
use crate::support::{Position, exact_sqrt};

/// What stands beside the cells of a puzzle, and how much text it takes.
struct Match<'a> {
    format: Format,
    layout: Layout,
    label: &'a [u8],
    length: usize,
    lines: usize,
    /// Those of its lines that come before its cells.
    lines_above: usize,
}

#[inline(always)]
fn bare<'a>(format: Format, length: usize, lines: usize) -> Match<'a> {
    Match { format, layout: Layout::Other, label: b"", length, lines, lines_above: 0 }
}

/// Reads as many puzzles as fit in the batch, below one that has the layout `above`. Returns that
/// of the last, if there was any.
pub(super) fn read(
    lines: &mut Lines<'_>,
    above: Layout,
    records: &mut Records,
    size: BatchSize,
) -> Option<Layout> {
    let (options, room) = (lines.rest.options, records.room(size));
    (options.variant.is_empty() && options.symbols.is_none() && options.column.is_none())
        .then_some(())?;
    let has_classic = options.shape_for(9).is_ok_and(|shape| shape == Shape::CLASSIC);
    let (most, mut stencils) = (if has_classic { room } else { 0 }, Default::default());
    let last = read_each(lines, above, records, most, |text, above, cells| {
        Some((Shape::CLASSIC, classic(text, above, &mut stencils, cells)?))
    });
    // Larger boards fill a batch sooner.
    let most = room.min(16);
    last.or_else(|| {
        read_each(lines, above, records, most, |text, _, cells| other_line(text, cells, options))
    })
}

/// Reads up to `most` puzzles, as long as `matcher` sets their cells. Their shape is apart from
/// the match, so that the compiler sees where it is constant.
#[inline(always)]
fn read_each<'a, const N: usize>(
    lines: &mut Lines<'a>,
    above: Layout,
    records: &mut Records,
    most: usize,
    mut matcher: impl FnMut(&'a [u8], Layout, &mut [u16; N]) -> Option<(Shape, Match<'a>)>,
) -> Option<Layout> {
    let (Line { mut text, mut start, options }, mut cells, mut last) = (lines.rest, [0; N], None);
    for _ in 0..most {
        let gap = usize::from(text.starts_with(b"\n"));
        let Some((shape, found)) = matcher(&text[gap..], last.unwrap_or(above), &mut cells) else {
            break;
        };
        let grid = GridView { shape, cells: &cells[..shape.cell_count()] };
        if options.from.is_some_and(|from| from != found.format) || may_be_map(grid) {
            break;
        }
        let line = |below: usize| start.line + (gap + below) as u64;
        let record = Record::of(PuzzleView::bare(grid), found.format).labelled(found.label);
        records.push(record.on_line(line(found.lines_above)), None);
        (text, start) = (&text[gap + found.length..], Position::start_of(line(found.lines)));
        last = Some(found.layout);
    }
    lines.rest = Line { text, start, options };
    last
}

#[inline(always)]
fn classic<'a>(
    text: &'a [u8],
    above: Layout,
    [of_rows, of_arrays]: &mut [Option<Stencil>; 2],
    cells: &mut Cells,
) -> Option<Match<'a>> {
    match text {
        [b'9', b'\n', rest @ ..] => grid(rest, cells).or_else(|| triples(rest, cells)),
        [b'[', ..] => array(text, of_arrays, cells),
        [b'{' | b'@', ..] => None,
        _ => classic_line(text, cells)
            .or_else(|| sheet(text, cells))
            .or_else(|| rows(text, above, of_rows, cells)),
    }
}

#[inline(always)]
fn classic_line<'a>(text: &'a [u8], cells: &mut Cells) -> Option<Match<'a>> {
    const COLUMNS: &[u8; 32] = b"12345678912345678912345678912345";
    let (word, rest) = text.split_first_chunk::<81>()?;
    let is_cell = |symbol: u8| symbol.is_ascii_digit() | (symbol == b'.');
    let are_cells = word[..80].iter().fold(true, |all, &symbol| all & is_cell(symbol));
    // In a row of a wrapped sukaku, each value is in the column of its number.
    let fits = |all, (&symbol, &column)| all & ((symbol < b'1') | (symbol == column));
    (are_cells & is_cell(word[80]) & !word.iter().zip(COLUMNS).fold(true, fits)).then_some(())?;
    // A dot comes before the digits, so it too gives 0.
    *cells = word.map(|symbol| symbol.saturating_sub(b'0').into());
    labelled(word.len(), rest)
}

/// A `line` of any size up to 16, perhaps after the word for its boxes.
fn other_line<'a>(
    text: &'a [u8],
    cells: &mut [u16; 256],
    options: &ReadOptions,
) -> Option<(Shape, Match<'a>)> {
    let (boxes, rest) = match text.strip_prefix(b"@box=") {
        Some([height @ b'2'..=b'8', b'x', width @ b'2'..=b'8', b' ', rest @ ..]) => {
            (Shape::with_boxes((height - b'0').into(), (width - b'0').into()).ok(), rest)
        }
        _ => (None, text),
    };
    let (word, rest) = rest.split_at(memchr2(b'\t', b'\n', &rest[..rest.len().min(257)])?);
    let size = exact_sqrt(word.len())?;
    let shape = boxes.or_else(|| options.shape_for(size).ok())?;
    // A 9×9 with the usual blanks has been declined for a reason.
    let is_declined = size == 9 && memchr2(b'.', b'0', word).is_some();
    let fits = shape.size() == size && size <= options.size_limit() && !is_declined;
    (fits && line::read_plain(word, size, cells)).then_some(())?;
    // If no value repeats, it may be a row of a larger board.
    let values = cells[..word.len()].iter().filter(|&&value| value > 0);
    values.tuple_combinations().any(|(a, b)| a == b).then_some(())?;
    Some((shape, labelled(text.len() - rest.len(), rest)?))
}

/// A word of `length` symbols, which `rest` follows with a label or the end of the line.
#[inline(always)]
fn labelled(length: usize, rest: &[u8]) -> Option<Match<'_>> {
    let label = match rest {
        [b'\n', ..] => return Some(bare(Format::Line, length + 1, 1)),
        [b'\t', rest @ ..] => plain_label(rest)?,
        [b' ', rest @ ..] => plain_label(rest).filter(|it| memchr2(b',', b';', it).is_none())?,
        _ => return None,
    };
    Some(Match { label, ..bare(Format::Line, length + label.len() + 2, 1) })
}

/// The rest of a line, if it needs no cleaning and can be nothing but a label.
#[inline(always)]
fn plain_label(text: &[u8]) -> Option<&[u8]> {
    text.first().filter(|first| first.is_ascii_alphanumeric())?;
    let label = &text[..leading(&text[..text.len().min(200)], |byte| matches!(byte, b' '..=b'~'))];
    let is_whole = label.last()?.is_ascii_alphanumeric() && text.get(label.len()) == Some(&b'\n');
    (is_whole && label::is_simple(label)).then_some(label)
}

/// The rows below a size line. What follows must show that no row is too many.
#[inline(always)]
fn grid<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    let zeros = const { &[*b"0 0 0 0 0 0 0 0 0\n"; 9] }.as_flattened().as_chunks::<2>().0;
    let (pairs, rest) = text.as_chunks::<2>().0.split_first_chunk::<81>()?;
    matches!(rest, [[b'\n', _] | [b'9', b'\n'], ..]).then_some(())?;
    let mut excess = 0;
    for ((cell, &pair), &zero) in cells.iter_mut().zip(pairs).zip(zeros) {
        *cell = u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(zero));
        excess |= cell.saturating_sub(9);
    }
    (excess == 0)
        .then_some(Match { layout: Layout::SizedRows, ..bare(Format::Grid, 2 + 2 * 81, 10) })
}

/// The count and the triples below a size line.
#[inline(always)]
fn triples<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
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
    (usize::from(filled) == count).then_some(bare(Format::Triples, 5 + 6 * count, 2 + count))
}

/// Nine rows of `csv` above an empty line.
fn sheet<'a>(text: &[u8], cells: &mut Cells) -> Option<Match<'a>> {
    text.iter().take(2).any(|&byte| byte == b',').then_some(())?;
    let ends = const { &[*b",,,,,,,,\n"; 9] }.as_flattened();
    let (mut cell, mut value, mut is_sound, mut follows_digit) = (0, 0, true, false);
    for (at, &byte) in text.iter().enumerate().take(2 * cells.len()) {
        let digit = byte.wrapping_sub(b'0');
        let is_digit = digit <= 9;
        is_sound &= (byte == ends[cell]) | (is_digit & !follows_digit);
        cells[cell] = value;
        (value, follows_digit) = (u16::from(digit) * u16::from(is_digit), is_digit);
        cell += usize::from(!is_digit);
        if cell == cells.len() {
            let found = Match { layout: Layout::BareRows, ..bare(Format::Csv, at + 1, 9) };
            return (is_sound && text.get(at + 1) == Some(&b'\n')).then_some(found);
        }
    }
    None
}

/// Nine rows, perhaps below a title. A border, an empty line or the next title must end them.
#[inline(never)]
fn rows<'a>(
    text: &'a [u8],
    above: Layout,
    cache: &mut Option<Stencil>,
    cells: &mut Cells,
) -> Option<Match<'a>> {
    let title = label::short_title(text);
    let start = title.map_or(0, |title| title.len() + 1);
    let (format, length) = stencil::read_rows(&text[start..], cache, cells)?;
    let (board, below) = text[start..].split_at(length);
    let (is_framed, is_closed) = (board[1] == b'-', board[length - 3] == b'-');
    (is_closed || below.starts_with(b"\n") || label::short_title(below).is_some()).then_some(())?;
    let layout = match title {
        None => Layout::BareRows,
        // Below other rows, prose may be about those.
        Some(_) if format != Format::Csv && (is_framed || above == Layout::Other) => Layout::Other,
        Some(_) => return None,
    };
    let lines = count(&text[..start + length], |byte| byte == b'\n');
    let lines_above = usize::from(title.is_some()) + usize::from(is_framed);
    Some(Match {
        layout,
        label: title.unwrap_or_default(),
        lines_above,
        ..bare(format, start + length, lines)
    })
}

#[inline(never)]
fn array<'a>(text: &[u8], cache: &mut Option<Stencil>, cells: &mut Cells) -> Option<Match<'a>> {
    let length =
        stencil::read_array(text, cache, cells).filter(|&end| text.get(end) == Some(&b'\n'))?;
    Some(bare(Format::Json, length + 1, count(&text[..=length], |byte| byte == b'\n')))
}
