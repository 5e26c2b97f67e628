//! The first line of a frame decides which kind it is.

use super::board::{self, is_row_of_blanks};
use super::context::{Context, Frame, Place};
use super::scanner::{Scanner, Seen, is_decoration};
use super::{brackets, numbers, table};
use crate::format::boards::Run;
use crate::format::detect::Kind;
use crate::format::name::Format;
use crate::format::row::Style;
use crate::format::source::{Cursor, is_blank};
use crate::format::split::MAX_TOKENS;
use crate::format::sukaku;
use crate::support::counted;

/// The frame that starts at `at`, and its end; or nothing at the end of the input.
pub(crate) fn next_frame(
    scanner: &mut Scanner<'_, '_>,
    at: Cursor,
    context: &Context,
) -> Option<(Frame, Cursor)> {
    scanner.rows.truncate(0);
    if let Place::List { start, is_broken } = context.place {
        return Some(brackets::in_list(scanner, at, start, is_broken));
    }
    if let Some(framed) = brackets::value(scanner, at) {
        return Some(framed);
    }
    let seen = scanner.look(at, None)?;
    if at.column > 1 && !matches!(seen.kind, Kind::OneLine(_)) {
        // It is what a program has after an array, such as `, dtype=int)`.
        return Some((Frame::Gap, seen.next));
    }
    let frame = match seen.kind {
        Kind::Empty | Kind::Comment => Frame::Gap,
        Kind::Binary => Frame::Binary,
        Kind::Title => Frame::Title,
        _ => {
            return Some(
                table::frame(scanner, seen, &context.place)
                    .unwrap_or_else(|| content(scanner, seen, context)),
            );
        }
    };
    Some((frame, seen.next))
}

fn content(scanner: &mut Scanner<'_, '_>, seen: Seen, context: &Context) -> (Frame, Cursor) {
    if matches!(seen.kind, Kind::Prose | Kind::Doubtful)
        && let Some(framed) = section(scanner, seen, context)
    {
        return framed;
    }
    let run = Run { is_run_on: context.past.is_run_on, ..Run::default() };
    match seen.kind {
        Kind::Words => (Frame::Words, seen.next),
        Kind::CellList => {
            (Frame::CellLists, end_of_run(scanner, seen, |kind| matches!(kind, Kind::CellList)))
        }
        Kind::OneLine(format) => {
            wrapped_sukaku(scanner, seen).unwrap_or((Frame::OneLine(format), seen.next))
        }
        Kind::Number(_) => {
            numbers::frame(scanner, seen, context).unwrap_or((Frame::Prose, seen.next))
        }
        Kind::Rule if is_row_of_blanks(scanner, seen, None) => board::frame(scanner, seen.at, run),
        Kind::Rule => (Frame::Rule, seen.next),
        Kind::Row | Kind::MarksRow | Kind::Doubtful => from_row(scanner, seen, run, context),
        _ => (Frame::Prose, seen.next),
    }
}

fn from_row(
    scanner: &mut Scanner<'_, '_>,
    seen: Seen,
    run: Run,
    context: &Context,
) -> (Frame, Cursor) {
    let row = scanner.cells(seen);
    let is_number = row.is_number();
    // `9 9` or `9,3,3`: the size, and perhaps the sides of a box.
    let is_dimensions = (2..=3).contains(&seen.width)
        && !scanner.options.is_size(seen.width)
        && row.entries().all(|entry| entry.number().is_some_and(|number| number > 1));
    let is_nearly_all_cells =
        row.entries().filter(|entry| entry.number().is_some()).count() * 10 >= seen.width * 9;
    let flat_size = scanner.flat_size(seen).or_else(|| scanner.size_before_flat(seen));
    if let Some(size) = flat_size.filter(|&size| {
        seen.kind.is_sure_row()
            || size >= 9 && is_nearly_all_cells
            || row.has_none_above(size) && size == 4
    }) {
        scanner.rows.finish_row(seen.at.line, seen.style, MAX_TOKENS);
        return (Frame::Flat { run, size }, seen.next);
    }
    if is_number && let Some(framed) = numbers::frame(scanner, seen, context) {
        return framed;
    }
    let is_sure = seen.kind.is_sure_row();
    if (!is_sure || is_number || is_dimensions)
        && !is_first_row(scanner, seen, is_sure && !is_dimensions, run)
    {
        return (if is_dimensions { Frame::Gap } else { Frame::Prose }, seen.next);
    }
    board::frame(scanner, seen.at, run)
}

/// Whether a line that could be a caption is a row. It is if the rows below it are one short.
fn is_first_row(scanner: &mut Scanner<'_, '_>, seen: Seen, is_sure: bool, run: Run) -> bool {
    let below = scanner.look_past(seen.next, None, is_decoration);
    let Some(below) = below.filter(|below| below.kind.is_row()) else {
        return is_sure
            || seen.kind.is_sure_row()
                && !below
                    .is_some_and(|below| matches!(below.kind, Kind::Number(_) | Kind::OneLine(_)));
    };
    let is_alike = (below.style, below.width) == (seen.style, seen.width);
    let Some(size) = scanner.size_for(below.style, below.width) else {
        return seen.kind.is_sure_row();
    };
    if is_alike && (is_sure || run.is_run_on) {
        return true;
    }
    if scanner.flat_size(below).is_some() {
        return is_sure && seen.width > 14;
    }
    if below.kind.is_sure_row() {
        let count = scanner.count_rows(below.at, Some(size), size);
        return count < size && (is_sure || size.is_multiple_of(count + 1));
    }
    // All the rows may be doubtful, as when each has a heading; so may any two lines of prose.
    let count = scanner.count_rows(below.at, Some(size), size + 1);
    is_sure
        || count + 1 == size
        || is_alike && (count > size || count < size && seen.style != Style::Compact && count >= 3)
}

/// Nine lines that each have the candidates of a row. Those of a puzzle that is no sukaku would
/// repeat values in its columns.
fn wrapped_sukaku(scanner: &mut Scanner<'_, '_>, first: Seen) -> Option<(Frame, Cursor)> {
    let options = scanner.options;
    let (mut end, mut count, mut has_blanks) = (first.at, 0, false);
    while count < 9
        && let Some((line, next)) = scanner.window.line(end)
        && let line = line.trim_ascii()
        && line.len() == sukaku::WRAPPED_LENGTH
        && sukaku::is_start(line, 9, options)
    {
        has_blanks |= line.iter().any(|&byte| is_blank(byte));
        (end, count) = (next, count + 1);
    }
    let frame =
        match count {
            _ if !has_blanks || options.from == Some(Format::Line) => return None,
            9 => Frame::WrappedSukaku,
            2.. => Frame::Broken(first.at.position().malformed(format!(
                "{} of a wrapped sukaku, but it has 9",
                counted(count, "line")
            ))),
            _ => return None,
        };
    Some((frame, end))
}

/// An `.sdk` file has `[Puzzle]` above its puzzle. Any later section holds a state of play.
fn section(
    scanner: &mut Scanner<'_, '_>,
    seen: Seen,
    context: &Context,
) -> Option<(Frame, Cursor)> {
    let name_in = |line: &[u8]| match line.trim_ascii() {
        [b'[', name @ .., b']'] if !name.is_empty() && name.iter().all(u8::is_ascii_alphabetic) => {
            Some(name.eq_ignore_ascii_case(b"puzzle"))
        }
        _ => None,
    };
    let is_puzzle = name_in(scanner.window.line(seen.at)?.0)
        .filter(|&is_puzzle| is_puzzle || context.past.is_in_sdk)?;
    let mut end = seen.next;
    while !is_puzzle
        && let Some((line, next)) = scanner.window.line(end)
        && !line.trim_ascii().is_empty()
        && name_in(line).is_none()
    {
        end = next;
    }
    Some((Frame::Section { is_puzzle }, end))
}

/// The end of the lines from `first` on that are all of one kind.
fn end_of_run(
    scanner: &mut Scanner<'_, '_>,
    first: Seen,
    is_alike: impl Fn(Kind) -> bool,
) -> Cursor {
    let mut end = first.next;
    while let Some(seen) = scanner.look(end, None).filter(|seen| is_alike(seen.kind)) {
        end = seen.next;
    }
    end
}
