//! The fast path. It takes an ordinary 9×9 or 6×6 that is laid out exactly as the tools write it,
//! and leaves all other text to the parsers, which read these layouts alike.

mod candidates;
mod cells;
mod small;
mod template;

use super::batch::{Record, Records};
use super::hints::may_be_map;
use super::name::Format;
use super::parse::bytes::leading;
use super::parse::lines::Lines;
use super::parse::options::ReadOptions;
use super::step::is_plain_title;
use super::text::{label, marks};
use crate::model::{Grid, GridView, Puzzle, PuzzleView, Shape};

type Cells = [u16; 81];

/// What stands beside the cells of a puzzle, and how much text it takes.
struct Match<'a> {
    format: Format,
    label: &'a [u8],
    length: usize,
    lines: u64,
    /// Those of its lines that come before its cells.
    lines_above: u64,
}

impl Match<'_> {
    #[inline(always)]
    fn bare(format: Format, length: usize, lines: u64) -> Self {
        Self { format, label: b"", length, lines, lines_above: 0 }
    }
}

/// Reads up to `most` puzzles, and says whether there was any.
pub(super) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    most: usize,
    records: &mut Records,
) -> bool {
    let (mut text, mut line) = (lines.rest(), lines.start().line);
    let (from, mut cells) = (options.from, [0; 81]);
    for _ in 0..most {
        let gap = usize::from(text.starts_with(b"\n"));
        let found = match &text[gap..] {
            [b'9', b'\n', rest @ ..] => {
                cells::grid(rest, &mut cells).or_else(|| cells::triples(rest, &mut cells))
            }
            own => cells::line(own, &mut cells)
                .or_else(|| cells::sheet(own, &mut cells))
                .or_else(|| titled(own, |board| template::read(board, &mut cells))),
        };
        let Some(Match { format, label, length, lines, lines_above }) = found else { break };
        if from.is_some_and(|from| from != format) || may_be_map(&cells, 9) {
            break;
        }
        let puzzle = PuzzleView::bare(GridView { shape: Shape::CLASSIC, cells: &cells });
        let start = line + gap as u64 + lines_above;
        records.push(Record { label, line: start, ..Record::of(puzzle, format) });
        (text, line) = (&text[gap + length..], line + gap as u64 + lines);
    }
    let length = lines.rest().len() - text.len();
    lines.skip_lines(length, line);
    length > 0
        || (0..most).map_while(|_| small::read(lines, options, records)).count() > 0
        || read_marked(lines, from, records).is_some()
}

/// Reads one puzzle that has pencil marks.
fn read_marked(lines: &mut Lines<'_>, from: Option<Format>, records: &mut Records) -> Option<()> {
    let gap = usize::from(lines.rest().starts_with(b"\n"));
    let (text, line) = (&lines.rest()[gap..], lines.start().line + gap as u64);
    let mut masks = [0; 81];
    let found = candidates::sukaku(text, &mut masks)
        .or_else(|| titled(text, |board| candidates::grid(board, &mut masks)))
        .filter(|found| from.is_none_or(|from| from == found.format))?;
    let puzzle = marks::mark(Puzzle::bare(Grid::empty(Shape::CLASSIC)), masks.into());
    let record = Record::of(puzzle.view(), found.format).labelled(found.label);
    records.push(record.on_line(line + found.lines_above));
    lines.skip_lines(gap + found.length, line + found.lines);
    Some(())
}

/// What `board` matches, here or below a title. Only a board with a border takes one for sure.
#[inline(never)]
fn titled<'a>(
    text: &'a [u8],
    mut board: impl FnMut(&'a [u8]) -> Option<Match<'a>>,
) -> Option<Match<'a>> {
    board(text).or_else(|| {
        let label = plain_label(text)?;
        let found = board(&text[label.len() + 1..])?;
        (found.lines_above > 0 && is_plain_title(label)).then_some(Match {
            label,
            length: label.len() + 1 + found.length,
            lines: 1 + found.lines,
            lines_above: 1 + found.lines_above,
            ..found
        })
    })
}

/// A word of `length` symbols, which `rest` follows with a label or the end of the line.
#[inline(always)]
fn labelled(format: Format, length: usize, rest: &[u8]) -> Option<Match<'_>> {
    let label = match rest {
        [b'\n', ..] => return Some(Match::bare(format, length + 1, 1)),
        [b'\t', rest @ ..] => plain_label(rest)?,
        [b' ', rest @ ..] => {
            plain_label(rest).filter(|label| !label.iter().any(|byte| b",;".contains(byte)))?
        }
        _ => return None,
    };
    Some(Match { label, ..Match::bare(format, length + label.len() + 2, 1) })
}

/// The rest of a line, if it needs no cleaning and can be nothing but a label.
#[inline(always)]
fn plain_label(text: &[u8]) -> Option<&[u8]> {
    const LONGEST: usize = 200;
    text.first().filter(|first| first.is_ascii_alphanumeric())?;
    let start = &text[..text.len().min(LONGEST)];
    let label = &text[..leading(start, |byte| matches!(byte, b' '..=b'~'))];
    let is_trimmed = label.last()?.is_ascii_alphanumeric();
    (is_trimmed && text.get(label.len()) == Some(&b'\n') && label::is_simple(label))
        .then_some(label)
}
