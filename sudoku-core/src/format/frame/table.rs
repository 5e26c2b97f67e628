//! The header and the rows of a table. A row goes on over the line ends within its quotes.

use super::context::{Frame, Place};
use super::scanner::{Scanner, Seen};
use crate::format::delimited::{self, Quotes};
use crate::format::detect::Kind;
use crate::format::source::Cursor;
use crate::format::table::{DELIMITERS, Table};
use crate::format::{solo, value};

/// The line at `at` as a row of the open table, if it is one beyond doubt, as nearly all are.
pub(super) fn plain_row(
    scanner: &mut Scanner<'_, '_>,
    at: Cursor,
    place: &Place,
) -> Option<(Frame, Cursor)> {
    let Place::Table { table, .. } = place else { return None };
    let (line, next) = scanner.window.line(at)?;
    table.is_plain_row(line, scanner.options).then_some((Frame::TableRow, next))
}

/// The frame that starts with `seen`, if that is a row of the open table or starts another.
pub(super) fn frame(
    scanner: &mut Scanner<'_, '_>,
    seen: Seen,
    place: &Place,
) -> Option<(Frame, Cursor)> {
    let Place::Table { table, is_after_gap } = place else { return start(scanner, seen) };
    let line = row_text(scanner, seen.at, seen.next);
    if table.is_header(line)
        || matches!(seen.kind, Kind::Row) && scanner.cells(seen).is_empty() && !is_after_gap
    {
        return Some((Frame::TableHeader(table.clone()), seen.next));
    }
    let end = end_of_row(scanner, seen.at, table.delimiter, Some(table.column_count))?;
    let row = row_text(scanner, seen.at, end);
    let has_puzzle = matches!(seen.kind, Kind::OneLine(_)) && end == seen.next
        || table.has_grid(row, scanner.options);
    if table.is_row(row, has_puzzle) && (has_puzzle || !is_after_gap) {
        return Some((Frame::TableRow, end));
    }
    start(scanner, seen)
}

fn start(scanner: &mut Scanner<'_, '_>, seen: Seen) -> Option<(Frame, Cursor)> {
    let options = scanner.options;
    if !matches!(seen.kind, Kind::Prose | Kind::Doubtful | Kind::OneLine(_))
        || options.insists_on_lines()
    {
        return None;
    }
    let line = row_text(scanner, seen.at, seen.next);
    let is_named = options.column.is_some();
    let counts =
        DELIMITERS.map(|delimiter| memchr::memchr_iter(delimiter, line.as_bytes()).count());
    let (delimiter, count) = DELIMITERS.into_iter().zip(counts).max_by_key(|&(_, count)| count)?;
    if count == 0 && !is_named {
        return None;
    }
    if matches!(seen.kind, Kind::OneLine(_)) {
        // Without a header, a tab only sets a label apart.
        if counts[0] > 0 || is_named || solo::detect(&scanner.line(seen), None, options) {
            return None;
        }
        let table = Table::headless(line, delimiter, options)?;
        return Some((Frame::FirstRow(table), seen.next));
    }
    let mut first = seen.next;
    while let Some((line, next)) = scanner.window.line(first)
        && line.iter().all(|&byte| byte == delimiter || byte == b' ')
    {
        first = next;
    }
    let end = end_of_row(scanner, first, delimiter, None).unwrap_or(first);
    let (header, row) = (row_text(scanner, seen.at, seen.next), row_text(scanner, first, end));
    // A line that has a puzzle's name in its text, and no more, is a title above a header.
    let is_sentence = (header.contains(", ") || header.contains(": "))
        && !header.split(char::from(delimiter)).any(|name| value::is_puzzle_name(name.trim()))
        && !row.contains(", ");
    let table = Table::headed(header, row, delimiter, options).filter(|_| is_named || !is_sentence);
    if table.is_none() {
        scanner.look(seen.at, None);
    }
    Some((Frame::TableHeader(table?), seen.next))
}

/// A quote that is never closed well, or that leaves the wrong number of fields, is damage. It
/// then spoils its own line, and not those below.
fn end_of_row(
    scanner: &mut Scanner<'_, '_>,
    start: Cursor,
    delimiter: u8,
    columns: Option<usize>,
) -> Option<Cursor> {
    const MAX_LINES: u64 = 1000;
    let (line, first_end) = scanner.window.line(start)?;
    if memchr::memchr(b'"', line).is_none() || delimited::split(line, delimiter).1 != Quotes::Open {
        return Some(first_end);
    }
    let (mut end, mut is_open) = (first_end, true);
    while is_open
        && end.line - start.line < MAX_LINES
        && let Some((line, next)) = scanner.window.line(end)
    {
        is_open = memchr::memchr_iter(b'"', line).count().is_multiple_of(2);
        end = next;
    }
    let (cells, quotes) = delimited::split(row_text(scanner, start, end).as_bytes(), delimiter);
    let is_whole = quotes == Quotes::Closed && columns.is_none_or(|count| count == cells.len());
    Some(if is_whole { end } else { first_end })
}

fn row_text<'a>(scanner: &'a Scanner<'_, '_>, start: Cursor, end: Cursor) -> &'a str {
    let text = scanner.window.text(start, end).as_str();
    text.strip_suffix('\n').unwrap_or(text)
}
