//! The `json` format: an array of rows. Brackets are only punctuation, so the same arrays are read
//! as Python, NumPy, C, MATLAB and MiniZinc write them.

use std::ops::Range;

use super::{brackets, stencil};
use crate::format::name::Format;
use crate::format::parse::{
    Entry, Line, Lines, MAX_CELLS, Parsed, Row, SYMBOLS, Step, Style, contains, read_cells,
};
use crate::model::{GridView, MAX_SIZE, Puzzle};
use crate::support::{Error, counted, push_numbers, replace_last};

/// A word this long is a row of symbols, and a shorter one is a cell.
const MIN_ROW_SYMBOLS: usize = 4;

/// Reads the array that a line opens, unless that is one row among others, or prose in brackets.
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    brackets::skip_name(lines)?;
    let mut items = brackets::items(*lines).map(|(_, item)| item).skip(1).filter(|&it| it != b"|");
    let first = items.next().unwrap_or_default();
    (items.next() != Some(b":")).then_some(())?;
    let is_cell = Entry::read(first, lines.rest.options.symbols.as_ref()) != Entry::Unreadable;
    (is_cell || matches!(first[0], b'"' | b'\'' | b'0'..=b'9' | b'.')).then_some(())?;
    let array = match brackets::take_value(lines, "array") {
        Ok(array) => array,
        Err(error) => return Some(error.into()),
    };
    let rows = rows_of(array);
    let is_short = |rows: &[Row<'_>]| rows.len() < 2 && rows.iter().all(|row| row.width() < 81);
    let is_flat = !matches!(first, b"[" | b"{") && array.start.line == lines.rest.start.line;
    let has_cells = array.text.iter().any(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    (has_cells && !(is_flat && rows.as_deref().is_ok_and(is_short))).then_some(())?;
    let puzzle = brackets::check_end(lines).and_then(|()| read_rows(&rows?));
    Some(Parsed::new(puzzle, array.start, Format::Json).into())
}

/// Whether the bracket here opens a list of puzzles or records, and not of rows or cells.
pub(crate) fn is_list(mut lines: Lines<'_>) -> bool {
    let Some((at, first)) = brackets::items(lines).nth(1) else { return false };
    let mut item = lines;
    item.advance(at);
    // A row repeats no value, and a small puzzle has no large one.
    match first {
        b"{" if brackets::is_object(item) => true,
        b"[" | b"{" => {
            match brackets::take_value(&mut item, "array").and_then(rows_of).as_deref() {
                Ok([row]) => row.size_as_puzzle() >= Some(9) && row.repeats_a_value(),
                rows => rows.is_ok_and(|rows| rows.len() > 1),
            }
        }
        [b'"' | b'\'', inside @ .., _] => {
            let row = Row::split(Line { text: inside, ..item.rest }, None);
            let mut is_array = || {
                let puzzle = brackets::take_value(&mut lines, "array").and_then(parse);
                puzzle.is_ok_and(|puzzle| puzzle.grid.shape.size() > 4)
            };
            row.width() > SYMBOLS.len()
                || inside.contains(&b'[')
                || contains(inside, b"\\n")
                || row.size_as_puzzle() >= Some(4) && (row.repeats_a_value() || !is_array())
        }
        _ => false,
    }
}

/// Reads an array that is all of its text.
pub(crate) fn parse(array: Line<'_>) -> Result<Puzzle, Error> {
    let mut cells = [0; 81];
    if array.options.symbols.is_none()
        && stencil::read_array(array.text, &mut None, &mut cells) == Some(array.text.len())
    {
        let mut puzzle = array.options.empty_puzzle(9)?;
        puzzle.grid.cells.copy_from_slice(&cells);
        return Ok(puzzle);
    }
    read_rows(&rows_of(array)?)
}

fn read_rows(rows: &[Row<'_>]) -> Result<Puzzle, Error> {
    let first = rows.first().ok_or_else(|| Error::malformed("the array is empty"))?;
    let (count, width) = (rows.len(), first.width());
    let cells = || counted(width, "cell");
    Err(Error::malformed(match (count, first.options.size_with_cells(width)) {
        (1, Some(size)) => return read_cells(rows, size),
        (1, None) if width > 1 => format!("a flat array of {} is no puzzle", cells()),
        _ if count == width || rows.iter().any(|row| row.width() != width) => {
            return read_cells(rows, count);
        }
        _ => format!("{count} rows of {}, but a puzzle has as many of each", cells()),
    }))
}

/// The rows of an array. One ends at a bracket, or at the `;` or `|` of MATLAB or MiniZinc.
fn rows_of(array: Line<'_>) -> Result<Vec<Row<'_>>, Error> {
    // Each place is counted from the last, so that a long array takes one pass.
    let mut rest = array;
    let mut split = |span: Range<usize>| {
        rest = rest.after(span.start - (array.text.len() - rest.text.len()));
        Row::split(rest.part(0..span.len()), None)
    };
    let (mut rows, mut depth, mut total) = (Vec::new(), 0, 0);
    let mut cells: Vec<Range<usize>> = Vec::new();
    for (at, token) in brackets::items(array.lines()) {
        let refuse = |message: &str| Err(array.after(at).start.malformed(message));
        let mut row = None;
        match token {
            b"," => {}
            b"[" | b"{" | b"(" if !cells.is_empty() => {
                return refuse("an array stands among cells");
            }
            b"[" | b"{" | b"(" if depth == 2 => {
                return refuse("arrays are nested too deep: a puzzle is an array of rows");
            }
            b"[" | b"{" | b"(" => depth += 1,
            b"]" | b"}" | b")" | b";" | b"|" => {
                depth -= usize::from(depth > 0 && !matches!(token, b";" | b"|"));
                row = match &cells[..] {
                    [] => None,
                    [word] if word.len() >= MIN_ROW_SYMBOLS => cells.pop().map(&mut split),
                    _ => Some(Row::of(array, Style::Delimited(b','), cells.drain(..))),
                };
            }
            [b'"' | b'\'', b' ', _] => cells.push(at..at),
            [b'"' | b'\'', inside @ .., _] => {
                let is_row =
                    inside.len() >= MIN_ROW_SYMBOLS && Entry::read(inside, None) != Entry::Empty;
                match at + 1..at + 1 + inside.len() {
                    span if is_row && cells.is_empty() => row = Some(split(span)),
                    span => cells.push(span),
                }
            }
            _ => cells.push(at..at + token.len()),
        }
        rows.extend(row.inspect(|row| total += row.width()));
        if total + cells.len() > MAX_CELLS || rows.len() > MAX_SIZE {
            return refuse("the array is over the limit of 1024×1024");
        }
    }
    Ok(rows)
}

/// An array of rows, without a line end.
pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    out.push(b'[');
    for row in grid.rows() {
        out.push(b'[');
        push_numbers(out, row, b',', b']');
        out.push(b',');
    }
    replace_last(out, b']');
}
