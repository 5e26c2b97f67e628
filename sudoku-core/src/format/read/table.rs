//! Tables with one puzzle a row.
//!
//! The puzzles' column is fixed once, so that a row whose puzzle is missing or damaged is an
//! error and is never answered with the solution beside it.

use std::ops::Range;

use super::one_line::{self, Candidate};
use super::options::ReadOptions;
use super::parsed::Parsed;
use super::text::{Line, is_space};
use crate::format::Format;
use crate::support::Error;

pub(super) struct Table {
    delimiter: u8,
    column: usize,
    column_count: usize,
}

impl Table {
    const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

    /// The table that `line` heads, if one of its fields is among `names`.
    pub(super) fn headed_by(line: &Line<'_>, names: &[&str]) -> Option<Self> {
        Self::with_field(line, |field| {
            let heading = line.original(field.clone()).to_lowercase();
            names.iter().any(|name| name.to_lowercase() == heading)
        })
    }

    /// The table whose first row is `line`. Without a header, a tab only sets a label apart.
    pub(super) fn starting_at(
        line: &Line<'_>,
        puzzle: &Candidate,
        header: Option<&Line<'_>>,
    ) -> Option<Self> {
        let table = Self::with_field(line, |field| {
            line.trim(field.clone(), one_line::is_separator) == *puzzle
        })?;
        let has_header = || header.is_some_and(|header| table.fits(header));
        (table.column_count > 1 && (table.delimiter != b'\t' || has_header())).then_some(table)
    }

    /// Looks at what the header calls the puzzles. If that column comes before the solutions,
    /// its first cell was damaged, and it is the one to read. If it comes after, returns advice.
    pub(super) fn heed(&mut self, header: &Line<'_>) -> Option<String> {
        const NAMES: [&str; 6] = ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"];
        let named = Self::headed_by(header, &NAMES).filter(|_| self.fits(header))?.column;
        let headings = fields(header, self.delimiter);
        let heading = |column: usize| Some(header.quote(headings.get(column)?.clone()));
        if named < self.column && heading(self.column)?.to_lowercase().starts_with("'solution") {
            self.column = named;
        }
        let advice = format!(
            "column {} is read, as the first that holds a grid; pass --column {} for the other",
            heading(self.column)?,
            heading(named)?
        );
        (named > self.column).then_some(advice)
    }

    fn fits(&self, line: &Line<'_>) -> bool {
        fields(line, self.delimiter).len() == self.column_count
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
    let (mut spans, mut start) = (Vec::new(), 0);
    // Whether the field began with a quote, once it has shown one; and whether a quote is open.
    let (mut is_quoted, mut is_inside) = (None, false);
    for at in memchr::memchr2_iter(delimiter, b'"', &line.bytes) {
        if line.bytes[at] == b'"' {
            is_inside ^=
                *is_quoted.get_or_insert_with(|| line.trim(start..at, is_space).is_empty());
        } else if !is_inside && spans.len() < MAX_COLUMNS {
            spans.push(start..at);
            (start, is_quoted) = (at + 1, None);
        }
    }
    spans.push(start..line.bytes.len());
    spans.into_iter().map(|span| unquote(line, line.trim(span, is_space))).collect()
}

fn unquote(line: &Line<'_>, field: Range<usize>) -> Range<usize> {
    match line.bytes[field.clone()] {
        [b'"', .., b'"'] => line.trim(field.start + 1..field.end - 1, is_space),
        _ => field,
    }
}
