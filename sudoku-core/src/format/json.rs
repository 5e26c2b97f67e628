//! The `json` format: an array of rows. The same arrays are read as Python, NumPy, C, MATLAB and
//! MiniZinc write them.

use std::ops::Range;

use itertools::Itertools;

use super::cells::read_cells;
use super::line::read_word;
use super::options::ReadOptions;
use super::row::{Rows, Style};
use super::source::{ByteSet, Line, Text, leading, line_length};
use super::split::MAX_TOKENS;
use super::token::{Entry, Token};
use crate::model::{GridView, Puzzle};
use crate::support::{Error, counted, push_numbers, replace_last};

/// A string this long is a row of symbols, and a shorter one is a cell.
const MIN_ROW_SYMBOLS: usize = 4;

/// Reads one closed array, or one string that holds a whole puzzle.
pub(super) fn read(text: Text<'_>, options: &ReadOptions) -> Result<Puzzle, Error> {
    if let [b'"' | b'\'', inside @ .., _] = text.bytes.trim_ascii_end() {
        let line = Line::new(text.slice(1..1 + inside.len()), options.symbols.as_ref());
        return read_word(&line, line.whole(), options);
    }
    let rows = rows_of(text, options)?;
    let rows = rows.iter().collect_vec();
    let width = rows.first().map_or(0, |row| row.width());
    let size = match rows.len() {
        0 => return Err(text.start.malformed("the array is empty")),
        1 => options.size_with_cells(width).or((width == 1).then_some(1)).ok_or_else(|| {
            text.start.malformed(format!("a flat array of {} is no puzzle", counted(width, "cell")))
        })?,
        count if count != width && rows.iter().all(|row| row.width() == width) => {
            let (rows, cells) = (counted(count, "row"), counted(width, "cell"));
            return Err(text
                .start
                .malformed(format!("{rows} of {cells}, but a puzzle has as many of each")));
        }
        count => count,
    };
    read_cells(&rows, size, text, options)
}

/// The rows of an array. One ends at a bracket, or at the `;` or `|` of MATLAB or MiniZinc.
pub(super) fn rows_of(text: Text<'_>, options: &ReadOptions) -> Result<Rows, Error> {
    const WORD_ENDS: ByteSet = ByteSet::of(b" \t\n,[]{};|:\"'");
    let (bytes, mut rows) = (text.bytes, Rows::default());
    let (mut at, mut depth, mut line, mut row_line) = (0, 0, text.start.line, text.start.line);
    while let Some(&byte) = bytes.get(at) {
        let mut length = 1;
        let has_cells = !rows.loose_tokens().is_empty();
        if !has_cells {
            row_line = line;
        }
        match byte {
            b' ' | b'\t' | b',' => {}
            b'\n' => line += 1,
            b'[' | b'{' if has_cells => {
                return Err(text.position(at).malformed("an array stands among cells"));
            }
            b'[' | b'{' if depth == 2 => {
                let message = "arrays are nested too deep: a puzzle is an array of rows of numbers";
                return Err(text.position(at).malformed(message));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' | b';' | b'|' => {
                if has_cells {
                    rows.finish_row(row_line, Style::Delimited, MAX_TOKENS);
                }
                depth -= usize::from(matches!(byte, b']' | b'}'));
                if depth == 0 {
                    break;
                }
            }
            _ if is_comment(&bytes[at..]) => length = line_length(&bytes[at..]),
            b'"' | b'\'' => {
                let inside = leading(&bytes[at + 1..], |own| own != byte && own != b'\n');
                length += inside + usize::from(bytes.get(at + 1 + inside) == Some(&byte));
                if push_string(&mut rows, text, at + 1..at + 1 + inside, options) {
                    rows.finish_row(row_line, Style::Compact, MAX_TOKENS);
                }
            }
            _ => {
                length += leading(&bytes[at + 1..], |own| !WORD_ENDS.has(own));
                rows.tokens
                    .push(Token { entry: Entry::read(&bytes[at..at + length]), offset: at as u32 });
            }
        }
        if rows.tokens.len() > MAX_TOKENS {
            return Err(text.position(at).malformed("the array is over the limit of 1024×1024"));
        }
        at += length;
    }
    Ok(rows)
}

/// Whether a comment of Python, C, MATLAB or MiniZinc starts here.
pub(super) fn is_comment(text: &[u8]) -> bool {
    // With a comma straight after it, the sign stands in a cell's place.
    matches!(text, [b'#' | b'%', ..] | [b'/', b'/', ..])
        && text.iter().find(|byte| !b"#%/".contains(byte)) != Some(&b',')
}

/// Adds the cell or the cells of a string, and returns whether they are a whole row.
fn push_string(rows: &mut Rows, text: Text<'_>, span: Range<usize>, options: &ReadOptions) -> bool {
    let line =
        Line::new(Text { bytes: &text.bytes[span.clone()], ..text }, options.symbols.as_ref());
    let token = |at, entry| Token { entry, offset: (span.start + line.offset(at)) as u32 };
    let whole = Entry::read(line.trimmed());
    if line.bytes.len() < MIN_ROW_SYMBOLS
        || !rows.loose_tokens().is_empty()
        || whole == Entry::Empty
    {
        rows.tokens.push(token(0, whole));
        return false;
    }
    let symbols = line.bytes.iter().enumerate().filter(|(_, symbol)| !b" |".contains(symbol));
    rows.tokens
        .extend(symbols.take(MAX_TOKENS + 1).map(|(at, &symbol)| token(at, Entry::Symbol(symbol))));
    true
}

/// An array of rows, without a line end.
pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    out.push(b'[');
    for row in grid.rows() {
        out.push(b'[');
        push_numbers(out, row, b',', b']');
        out.push(b',');
    }
    replace_last(out, b']');
}
