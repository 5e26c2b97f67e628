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
use crate::format::word::MIN_SYMBOLS;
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
    if let Some(framed) = table::plain_row(scanner, at, &context.place) {
        return Some(framed);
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
    if let Some(size) = whole_puzzle_size(scanner, seen)
        && !starts_large_board(scanner, seen)
    {
        scanner.rows.finish_row(seen.at.line, seen.style, MAX_TOKENS);
        return (Frame::Flat { run, size }, seen.next);
    }
    let row = scanner.cells(seen);
    let (is_number, has_cells) = (row.is_number(), row.entries().any(|entry| entry.is_digit()));
    // `9 9` or `9,3,3`: the size, and perhaps the sides of a box.
    let is_dimensions = (2..=3).contains(&seen.width)
        && !scanner.options.is_size(seen.width)
        && row.entries().all(|entry| entry.number().is_some_and(|number| number > 1));
    if is_number && let Some(framed) = numbers::frame(scanner, seen, context) {
        return framed;
    }
    let below = |scanner: &mut Scanner<'_, '_>| scanner.look_past(seen.next, None, is_decoration);
    let is_row = match seen.kind {
        Kind::Doubtful => is_mistyped_row(scanner, seen, has_cells, run),
        _ if is_dimensions => {
            !below(scanner).is_some_and(|below| below.kind.is_row() && below.width > 3)
        }
        _ if is_number && seen.width < MIN_SYMBOLS => {
            !below(scanner).is_some_and(|below| is_caption(scanner, seen, below))
        }
        _ => true,
    };
    match is_row {
        true => board::frame(scanner, seen.at, run),
        false => (if is_dimensions { Frame::Gap } else { Frame::Prose }, seen.next),
    }
}

/// The size of the puzzle that is all in the line looked at last, if it is one.
fn whole_puzzle_size(scanner: &Scanner<'_, '_>, seen: Seen) -> Option<usize> {
    let size = scanner.flat_size(seen).or_else(|| scanner.size_before_flat(seen))?;
    let cells = scanner.cells(seen).entries().filter(|entry| entry.number().is_some()).count();
    let is_cells = cells == seen.width || size >= 9 && cells * 10 >= seen.width * 9;
    (seen.kind.is_sure_row() || is_cells).then_some(size)
}

/// Whether what may be a whole 4×4 is rather a sparse first row of a 16×16. Few puzzles have so few
/// clues that none repeats, and only those wait for the lines below.
fn starts_large_board(scanner: &mut Scanner<'_, '_>, first: Seen) -> bool {
    if !scanner.options.is_size(first.width) || scanner.cells(first).repeats_a_value() {
        return false;
    }
    let (mut row, mut is_large) = (first, false);
    for _ in 1..first.width {
        let below = scanner.look(row.next, Some(first.width));
        let Some(below) = below.filter(|below| below.kind.is_sure_row() && below.is_like(first))
        else {
            break;
        };
        (row, is_large) = (below, scanner.flat_size(below).is_none());
        if is_large || scanner.cells(below).repeats_a_value() {
            break;
        }
    }
    scanner.look(first.at, None);
    is_large
}

/// Whether a number that could be a row is rather someone's id, above a puzzle of another look.
fn is_caption(scanner: &mut Scanner<'_, '_>, number: Seen, below: Seen) -> bool {
    match (below.kind, scanner.size_for(below.style, below.width)) {
        (Kind::Number(_), _) => {
            scanner.look(below.next, None).is_some_and(|next| next.style != Style::Compact)
        }
        (kind, Some(size))
            if kind.is_row() && !below.is_like(number) && scanner.flat_size(below).is_none() =>
        {
            scanner.count_rows(below.at, Some(size), size) == size
        }
        _ => false,
    }
}

/// Whether a doubtful line is a row. It is if the rows below it are one short of a board or a band.
fn is_mistyped_row(scanner: &mut Scanner<'_, '_>, seen: Seen, has_cells: bool, run: Run) -> bool {
    let below =
        scanner.look_past(seen.next, None, is_decoration).filter(|below| below.kind.is_row());
    let Some((below, size)) =
        below.and_then(|below| Some((below, scanner.size_for(below.style, below.width)?)))
    else {
        return false;
    };
    if scanner.flat_size(below).is_some() {
        return false;
    }
    if run.is_run_on && below.is_like(seen) {
        return true;
    }
    if below.kind.is_sure_row() {
        let count = scanner.count_rows(below.at, Some(size), size);
        return count + 1 == size || has_cells && count < size && size.is_multiple_of(count + 1);
    }
    // All the rows may be doubtful, as when each has a heading; but so may two lines of prose.
    let count = scanner.count_rows(below.at, Some(size), size + 1);
    let is_long_run = count > size || count < size && count >= 3 && seen.style != Style::Compact;
    count + 1 == size || below.is_like(seen) && is_long_run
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
