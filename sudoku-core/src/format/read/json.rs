//! The `json` format: a puzzle is an array of rows, and puzzles may stand in an outer array.
//!
//! The parser takes a line at a time, so it keeps its place in a stream of any length. It is
//! lenient enough for the same arrays as Python, NumPy and C print them.

use std::ops::Range;

use super::alphabet::read_cells;
use super::boards::check_widths;
use super::one_line;
use super::options::ReadOptions;
use super::parsed::{Parsed, Results};
use super::row::{MAX_TOKENS, Row, Style};
use super::text::{Line, is_space};
use crate::format::{Format, SYMBOLS};
use crate::model::Grid;
use crate::support::{Error, Position, counted};

/// A list of puzzles, a puzzle, a row.
const MAX_DEPTH: usize = 3;

/// Where JSON starts in a line: at its beginning, or after `board =`.
pub(super) fn start(line: &Line<'_>) -> Option<usize> {
    let index = memchr::memchr2(b'[', b'{', &line.bytes)?;
    let (before, after) = (line.bytes[..index].trim_ascii(), line.bytes[index + 1..].trim_ascii());
    let is_flat = || line.bytes[index] == b'[' && memchr::memchr_iter(b',', after).count() >= 80;
    let opens = matches!(after.first(), None | Some(b'[' | b'{' | b'"')) || is_flat();
    // `[[Solved]]` is a title.
    let is_word = matches!(after, [b'[', letter, ..] if letter.is_ascii_alphabetic())
        && !after.contains(&b',');
    let is_named = matches!(before.last(), Some(b'=' | b':' | b'('))
        && one_line::find(line, &ReadOptions::default()).is_none_or(|word| word.start > index);
    (opens && !is_word && (before.is_empty() || is_named)).then_some(index)
}

pub(super) struct Json {
    depth: usize,
    /// Where the array at each depth opened.
    opened: [Position; MAX_DEPTH + 1],
    /// The cells of the innermost array.
    row: Row,
    rows: Vec<Row>,
    tokens: usize,
    /// The first fault of the puzzle being read.
    fault: Option<Error>,
    /// The whole value has been refused, and is only followed to its end.
    is_refused: bool,
    /// The last thing read was a value, so more cannot follow without a comma.
    after_value: bool,
}

impl Json {
    pub(super) fn new(start: Position) -> Self {
        Self {
            depth: 0,
            opened: [start; MAX_DEPTH + 1],
            row: Row::new(start.line, Style::Delimited),
            rows: Vec::new(),
            tokens: 0,
            fault: None,
            is_refused: false,
            after_value: false,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.depth == 0
    }

    /// Whether `line` goes on with this value. One that was cut short must not swallow the rest.
    pub(super) fn continues_with(&self, line: &Line<'_>) -> bool {
        let has = |byte| line.bytes.contains(&byte);
        let is_midway = self.is_refused || self.tokens > 0;
        match line.bytes[..] {
            [] | [b' ' | b'\t' | b']' | b'}', ..] => true,
            [b'[', b'[', ..] => !is_midway && self.depth + 2 <= MAX_DEPTH,
            [b'[' | b'{', ..] => true,
            _ => has(b',') || has(b'"') || !self.after_value && line.bytes.len() <= 4,
        }
    }

    pub(super) fn feed(
        &mut self,
        line: &Line<'_>,
        mut index: usize,
        options: &ReadOptions,
        results: &mut Results,
    ) {
        let (bytes, end) = (&line.bytes[..], line.before_comment().end);
        while index < end {
            let rest = &bytes[index + 1..end];
            let mut length = 1;
            match bytes[index] {
                b' ' | b'\t' => {}
                b',' => self.after_value = false,
                b'[' | b'{' => self.open(line.position(index), results),
                _ if self.is_closed() => return,
                b']' | b'}' => self.close(options, results),
                b':' => {
                    let message = "JSON objects are not read; \
                                   pick out the arrays first, as with jq -c .puzzle";
                    self.refuse(line.position(index).malformed(message), results);
                }
                quote @ (b'"' | b'\'') => {
                    let inside = memchr::memchr(quote, rest).unwrap_or(rest.len());
                    length += inside + 1;
                    let after = rest.get(inside + 1..).unwrap_or_default();
                    let is_key = after.trim_ascii_start().starts_with(b":");
                    if !is_key {
                        self.string(line, index + 1..index + 1 + inside, options, results);
                    }
                }
                _ => {
                    let ends_word = |&byte: &u8| is_space(byte) || b",[]{}:".contains(&byte);
                    length += rest.iter().position(ends_word).unwrap_or(rest.len());
                    self.cell(line, index..index + length);
                }
            }
            index += length;
        }
    }

    /// The input has ended or gone on to something else.
    pub(super) fn abandon(self, results: &mut Results) {
        if !self.is_refused {
            results.push(Err(self.opened[1].malformed("this array is never closed")));
        }
    }

    fn refuse(&mut self, error: Error, results: &mut Results) {
        if !std::mem::replace(&mut self.is_refused, true) {
            results.push(Err(error));
        }
    }

    fn open(&mut self, position: Position, results: &mut Results) {
        if self.is_closed() {
            *self = Self::new(position);
        }
        self.depth += 1;
        self.after_value = false;
        if self.depth > MAX_DEPTH {
            let message = "arrays are nested too deep: a puzzle is an array of rows of numbers";
            return self.refuse(position.malformed(message), results);
        }
        if self.row.width() > 0 {
            self.fault.get_or_insert_with(|| position.malformed("an array stands among cells"));
        }
        self.opened[self.depth] = position;
    }

    fn cell(&mut self, line: &Line<'_>, word: Range<usize>) {
        self.after_value = true;
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            self.fault.get_or_insert_with(|| {
                line.position(word.start).malformed("the array is over the limit of 1024×1024")
            });
        } else if !self.is_refused {
            if self.row.width() == 0 {
                self.row.line = line.number;
            }
            self.row.push(line, word);
        }
    }

    /// A string is one cell, a row of symbols, or a whole puzzle.
    fn string(
        &mut self,
        line: &Line<'_>,
        text: Range<usize>,
        options: &ReadOptions,
        results: &mut Results,
    ) {
        if text.len() < 4 || self.is_refused {
            return self.cell(line, text);
        }
        self.after_value = true;
        let row = Row::of_symbols(line, text.clone());
        let is_small = text.len() == 16 && self.rows.is_empty() && row.has_none_above(4);
        if is_small || text.len() > SYMBOLS.len() {
            let grid = one_line::read_word(line, text, options);
            results.push(grid.map(|grid| Parsed::unlabelled(grid, line.number, Format::Json)));
        } else if self.tokens <= MAX_TOKENS {
            self.tokens += row.width();
            self.rows.push(row);
        }
    }

    fn close(&mut self, options: &ReadOptions, results: &mut Results) {
        let opened = self.opened[self.depth.min(MAX_DEPTH)];
        let was_empty = !std::mem::replace(&mut self.after_value, true) && self.tokens == 0;
        self.depth -= 1;
        let row = std::mem::replace(&mut self.row, Row::new(opened.line, Style::Delimited));
        let flat_size = options.size_with_cells(row.width()).filter(|&size| {
            self.rows.is_empty()
                && (self.is_closed()
                    || size >= 9 && row.has_none_above(size) && row.repeats_a_value())
        });
        let grid = match flat_size {
            _ if self.is_refused => return,
            Some(size) => one_line::read_flat(&row, size, options),
            None if row.width() > 0 && !self.is_closed() => return self.rows.push(row),
            None if row.width() > 0 => Err(opened.malformed(format!(
                "a flat array of {} is no puzzle",
                counted(row.width(), "cell")
            ))),
            None if self.tokens > 0 => read_rows(&self.rows, opened, options),
            None if was_empty && !self.is_closed() => Err(opened.malformed("the array is empty")),
            None => return,
        };
        results.push(
            self.fault
                .take()
                .map_or(grid, Err)
                .map(|grid| Parsed::unlabelled(grid, opened.line, Format::Json)),
        );
        self.rows.clear();
        self.tokens = 0;
    }
}

fn read_rows(rows: &[Row], opened: Position, options: &ReadOptions) -> Result<Grid, Error> {
    let width = rows.first().map_or(0, Row::width);
    if rows.len() != width && rows.iter().all(|row| row.width() == width) {
        let (rows, cells) = (counted(rows.len(), "row"), counted(width, "cell"));
        return Err(
            opened.malformed(format!("{rows} of {cells}, but a puzzle has as many of each"))
        );
    }
    let shape = options.shape(rows.len()).map_err(|error| error.at(opened))?;
    check_widths(rows, shape)?;
    read_cells(rows, shape, false, options)
}
