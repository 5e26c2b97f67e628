//! Tables with one puzzle a row.
//!
//! The puzzles' column is fixed once, so that a row whose puzzle is missing or damaged is an
//! error and is never answered with the solution beside it.

use std::ops::Range;

use itertools::Itertools;

use super::assemble::Parsed;
use super::one_line::{self, Candidate};
use super::options::ReadOptions;
use super::text::{Line, is_space};
use crate::error::Error;
use crate::format::Format;

pub(super) struct Table {
    delimiter: u8,
    column: usize,
    column_count: usize,
}

impl Table {
    const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

    /// The table that `line` heads, if one of its fields is `name`.
    pub(super) fn headed_by(line: &Line<'_>, name: &str) -> Option<Self> {
        Self::with_field(line, |field| {
            line.original(field.clone()).to_lowercase() == name.to_lowercase()
        })
    }

    /// The table whose first row is `line`. Without a header, a tab only sets a label apart.
    pub(super) fn starting_at(
        line: &Line<'_>,
        puzzle: &Candidate,
        above: Option<&str>,
    ) -> Option<Self> {
        let table = Self::with_field(line, |field| {
            field.start <= puzzle.start
                && field.end == puzzle.end
                && field.len() <= puzzle.len() + 2
        })?;
        let has_header =
            || above.is_some_and(|text| text.split('\t').count() == table.column_count);
        (table.column_count > 1 && (table.delimiter != b'\t' || has_header())).then_some(table)
    }

    fn with_field(line: &Line<'_>, is_wanted: impl Fn(&Range<usize>) -> bool) -> Option<Self> {
        let tables = Self::DELIMITERS.into_iter().filter_map(|delimiter| {
            let fields = fields(line, delimiter);
            let column = fields.iter().position(&is_wanted)?;
            Some(Self { delimiter, column, column_count: fields.len() })
        });
        tables.max_by_key(|table| table.column_count)
    }

    /// Whether `line` is a further row: it has as many fields, and digits in one of them.
    pub(super) fn continues_with(&self, line: &Line<'_>, holds_puzzle: bool) -> bool {
        let count = fields(line, self.delimiter).len();
        let has_digits = || line.bytes.iter().any(u8::is_ascii_digit);
        let is_ragged_row = holds_puzzle && count > self.column.max(1);
        is_ragged_row || count == self.column_count && (holds_puzzle || count > 1 && has_digits())
    }

    pub(super) fn parse(&self, line: &Line<'_>, options: &ReadOptions) -> Result<Parsed, Error> {
        let mut fields = fields(line, self.delimiter);
        let puzzle = line.trim(fields.remove(self.column), one_line::is_separator);
        if puzzle.is_empty() {
            let message = format!("column {} of this row has no puzzle", self.column + 1);
            return Err(line.position(puzzle.start).malformed(message));
        }
        let grid = one_line::read_word(line, puzzle.clone(), options)?;
        // A solution in the label would be printed on the sheet, above its puzzle.
        let is_label = |field: &Range<usize>| {
            field.len() != puzzle.len()
                || !one_line::is_candidate(&line.bytes[field.clone()], options)
        };
        let label = one_line::join_label(
            fields.into_iter().filter(is_label).map(|field| line.original(field)),
        );
        Ok(Parsed {
            grid,
            label: label.replace("\"\"", "\""),
            line: line.number,
            format: Format::Line,
        })
    }
}

/// The fields of a row, without their quotes. A delimiter within quotes is text.
fn fields(line: &Line<'_>, delimiter: u8) -> Vec<Range<usize>> {
    /// Bounds the work on a hostile line.
    const MAX_COLUMNS: usize = 256;
    // Whether the field began with a quote, once it has begun; and whether that quote is open.
    let (mut is_quoted, mut is_inside) = (None, false);
    let ends = line.bytes.iter().positions(|&byte| {
        if byte == delimiter && !is_inside {
            is_quoted = None;
            return true;
        }
        if !is_space(byte) && *is_quoted.get_or_insert(byte == b'"') && byte == b'"' {
            is_inside = !is_inside;
        }
        false
    });
    let mut start = 0;
    let spans = ends
        .take(MAX_COLUMNS)
        .chain([line.bytes.len()])
        .map(|end| std::mem::replace(&mut start, end + 1)..end);
    spans.map(|span| unquote(line, line.trim(span, is_space))).collect()
}

fn unquote(line: &Line<'_>, field: Range<usize>) -> Range<usize> {
    match line.bytes[field.clone()] {
        [b'"', .., b'"'] => line.trim(field.start + 1..field.end - 1, is_space),
        _ => field,
    }
}
