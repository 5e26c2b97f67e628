//! The `json` format: an array of rows. Brackets are only punctuation, so the same arrays are read
//! as Python, NumPy, C, MATLAB and MiniZinc write them.

use std::ops::Range;

use super::brackets::{self, is_comment, string_length};
use crate::format::name::Format;
use crate::format::parse::alphabet::SYMBOLS;
use crate::format::parse::bytes::{ByteSet, contains, leading};
use crate::format::parse::cells::{MAX_CELLS, Row, Style};
use crate::format::parse::entry::Entry;
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::parse::values::read_cells;
use crate::model::{GridView, MAX_SIZE, Puzzle};
use crate::support::{Error, counted, push_numbers, replace_last};

/// A word this long is a row of symbols, and a shorter one is a cell.
const MIN_ROW_SYMBOLS: usize = 4;

/// Reads the array that a line opens, unless that is one row among others, or prose in brackets.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    brackets::skip_name(lines)?;
    let first = brackets::first_item(lines);
    let is_cell = |word: &[u8]| Entry::read(word, options.symbols.as_ref()) != Entry::Unreadable;
    let mut inside = lines.clone();
    inside.advance(1);
    let is_nested = matches!(brackets::skip_filler(&mut inside), Some(b'[' | b'{'));
    let opens_cells = matches!(first, [b'"' | b'\'' | b'0'..=b'9' | b'.', ..]) || is_cell(first);
    (is_nested || opens_cells).then_some(())?;
    let start = lines.start();
    let text = match brackets::take_value(lines, "array") {
        Ok(text) => text,
        Err(error) => {
            found.push(Err(error));
            return Some(());
        }
    };
    let rows = rows_of(text, options);
    let is_one_row =
        matches!(rows.as_deref(), Ok([] | [_])) && text.start.line == lines.start().line;
    let has_cells = text.text.iter().any(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    if !has_cells || is_one_row && !is_nested && rows.iter().flatten().all(|row| row.width() < 81) {
        return None;
    }
    let puzzle = rows.and_then(|rows| read_rows(&rows, text, options));
    found.push(
        brackets::check_end(lines).and(puzzle).map(|it| Parsed::new(it, start, Format::Json)),
    );
    Some(())
}

/// Whether the bracket here opens a list of puzzles or records, and not of rows or cells.
pub(crate) fn is_list(lines: &Lines<'_>, options: &ReadOptions) -> bool {
    let mut item = lines.clone();
    item.advance(1);
    // A row repeats no value, and a small puzzle has no large one.
    let is_whole = |row: &Row<'_>, least| {
        let size = options.size_with_cells(row.width());
        size.is_some_and(|size| size >= least && row.has_none_above(size, options))
    };
    match brackets::skip_filler(&mut item) {
        Some(b'{') if brackets::is_object(&item) => true,
        Some(b'[' | b'{') => match brackets::take_value(&mut item, "array")
            .and_then(|it| rows_of(it, options))
            .as_deref()
        {
            Ok([row]) => is_whole(row, 9) && row.repeats_a_value(),
            rows => rows.is_ok_and(|rows| rows.len() > 1),
        },
        Some(b'"' | b'\'') if !brackets::is_object(lines) => {
            let string = item.advance(string_length(item.rest()));
            item.glance(1);
            let inside = Line { text: &string.text[1..string.text.len().max(2) - 1], ..string };
            let row = Row::split(inside, None, options);
            let is_array = || {
                brackets::take_value(&mut lines.clone(), "array")
                    .is_ok_and(|it| parse(it, options).is_ok_and(|it| it.grid.shape.size() > 4))
            };
            row.width() > SYMBOLS.len()
                || inside.text.contains(&b'[')
                || contains(inside.text, b"\\n")
                || is_whole(&row, 4) && (row.repeats_a_value() || !is_array())
        }
        _ => false,
    }
}

/// Reads an array that is all of `text`.
pub(crate) fn parse(text: Line<'_>, options: &ReadOptions) -> Result<Puzzle, Error> {
    read_rows(&rows_of(text, options)?, text, options)
}

fn read_rows(rows: &[Row<'_>], text: Line<'_>, options: &ReadOptions) -> Result<Puzzle, Error> {
    let refuse = |message: String| Err(text.start.malformed(message));
    let (count, width) = (rows.len(), rows.first().map_or(0, Row::width));
    let cells = || counted(width, "cell");
    match (count, options.size_with_cells(width)) {
        (0, _) => refuse("the array is empty".into()),
        (1, Some(size)) => read_cells(rows, size, options),
        (1, None) if width > 1 => refuse(format!("a flat array of {} is no puzzle", cells())),
        _ if count != width && rows.iter().all(|row| row.width() == width) => {
            refuse(format!("{count} rows of {}, but a puzzle has as many of each", cells()))
        }
        _ => read_cells(rows, count, options),
    }
}

/// The rows of an array. One ends at a bracket, or at the `;` or `|` of MATLAB or MiniZinc.
pub(crate) fn rows_of<'a>(array: Line<'a>, options: &ReadOptions) -> Result<Vec<Row<'a>>, Error> {
    const WORD_ENDS: ByteSet = ByteSet::of(b" \t\n,[]{}();|\"'");
    let text = array.text;
    let new_row = || Row::empty(text.into(), array.start, Style::Delimited);
    let of_word = |span: Range<usize>| {
        let mut row = Row::split(Line { text: &text[span.clone()], ..array }, None, options);
        // Only text that needed no change has its places in the array's.
        if *row.text == text[span.clone()] {
            row.move_into(text, span.start);
        }
        row
    };
    let (mut rows, mut row, mut at, mut depth, mut cells) = (Vec::new(), new_row(), 0, 0, 0);
    while let Some(&byte) = text.get(at) {
        let refuse = |message: &str| Err(array.position(at).malformed(message));
        let mut length = 1;
        match byte {
            b' ' | b'\t' | b'\n' | b',' => {}
            b'[' | b'{' | b'(' if row.width() > 0 => return refuse("an array stands among cells"),
            b'[' | b'{' | b'(' if depth == 2 => {
                return refuse("arrays are nested too deep: a puzzle is an array of rows");
            }
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' | b';' | b'|' => {
                depth -= usize::from(depth > 0 && !matches!(byte, b';' | b'|'));
                cells += row.width();
                match row.tokens[..] {
                    [] => {}
                    [word] if (word.end - word.start) as usize >= MIN_ROW_SYMBOLS => {
                        rows.push(of_word(word.start as usize..word.end as usize));
                        row.tokens.clear();
                    }
                    _ => rows.push(std::mem::replace(&mut row, new_row())),
                }
            }
            b'"' | b'\'' => {
                length = string_length(&text[at..]);
                let inside = at + 1..(at + length - 1).max(at + 1);
                let is_row = inside.len() >= MIN_ROW_SYMBOLS
                    && row.width() == 0
                    && Entry::read(&text[inside.clone()], None) != Entry::Empty;
                match is_row {
                    true => rows.push(of_word(inside)),
                    false if text[inside.clone()] == *b" " => row.push(at..at, options),
                    false => row.push(inside, options),
                }
                cells += if is_row { rows.last().map_or(0, Row::width) } else { 0 };
            }
            b'#' | b'%' | b'/' if is_comment(&text[at..]) => {
                length = leading(&text[at..], |own| own != b'\n');
            }
            _ => {
                length += leading(&text[at + 1..], |own| !WORD_ENDS.has(own));
                row.push(at..at + length, options);
            }
        }
        if cells > MAX_CELLS || rows.len() > MAX_SIZE {
            return refuse("the array is over the limit of 1024×1024");
        }
        at += length;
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
