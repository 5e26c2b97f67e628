//! What a number alone on its line heads: rows, a count and triples, or nothing.

use super::board;
use super::context::{Context, Frame};
use super::scanner::{Scanner, Seen};
use crate::format::boards::{Run, is_bare_numbers};
use crate::format::detect::Kind;
use crate::format::name::Format;
use crate::format::numbered::Numbered;
use crate::format::source::Cursor;
use crate::format::split::MAX_TOKENS;
use crate::format::{triples, word};
use crate::model::MAX_SIZE;

/// The frame that starts with the number in `first`, unless that is no size line.
pub(super) fn frame(
    scanner: &mut Scanner<'_, '_>,
    first: Seen,
    context: &Context,
) -> Option<(Frame, Cursor)> {
    let size = Numbered { value: scanner.number(first)?, line: first.at.line };
    // A longer number is a row or an id, unless what follows leaves no doubt.
    let is_short = matches!(first.kind, Kind::Number(_));
    let width = Some(size.value).filter(|&width| (2..=MAX_SIZE).contains(&width) && is_short);
    let next = if is_short {
        next_content(scanner, first.next, width)
    } else {
        scanner.look_past(first.next, None, is_gap)
    };

    let framed = next.and_then(|next| match count_in(scanner, size, next) {
        Some(count) => below_count(scanner, first, size, count, next),
        None if next.kind.is_row() || matches!(next.kind, Kind::Rule) => {
            above_rows(scanner, first, size, next)
        }
        None => above_line(scanner, first, size, next),
    });
    if framed.is_some() || !is_short {
        return framed;
    }
    // Judges start their files with the number of puzzles.
    let is_count = !context.past.has_puzzles
        && next.is_some_and(|next| {
            next.at == first.next && matches!(next.kind, Kind::Number(_) | Kind::OneLine(_))
        });
    let frame =
        if is_count { Frame::Gap } else { Frame::Broken(size.without_rows(scanner.options)) };
    (is_count || scanner.options.is_size(size.value)).then_some((frame, first.next))
}

fn is_gap(kind: Kind) -> bool {
    matches!(kind, Kind::Empty | Kind::Comment)
}

/// The next line that may be part of a puzzle whose size is known.
fn next_content(
    scanner: &mut Scanner<'_, '_>,
    mut at: Cursor,
    width: Option<usize>,
) -> Option<Seen> {
    loop {
        let seen = scanner.look(at, width)?;
        let is_aside = match seen.kind {
            Kind::Rule => !board::is_row_of_blanks(scanner, seen, width),
            Kind::Row => {
                scanner.cells(seen).is_empty() && width.is_none_or(|width| seen.width < width)
            }
            Kind::Prose => {
                !scanner.line(seen).trimmed().starts_with(b"[")
                    && !scanner.line(seen).trimmed().starts_with(b"{")
            }
            kind => is_gap(kind),
        };
        if !is_aside {
            return Some(seen);
        }
        at = seen.next;
    }
}

/// The number that `next` is, unless it is rather a row of digits.
fn count_in(scanner: &Scanner<'_, '_>, size: Numbered, next: Seen) -> Option<Numbered> {
    let is_no_row = matches!(next.kind, Kind::Number(_))
        || size.value > 14 && next.width < 8
        || (size.value.saturating_add(3)..15).contains(&next.width) && next.width != 9;
    Some(Numbered { value: scanner.number(next).filter(|_| is_no_row)?, line: next.at.line })
}

fn below_count(
    scanner: &mut Scanner<'_, '_>,
    first: Seen,
    size: Numbered,
    count: Numbered,
    second: Seen,
) -> Option<(Frame, Cursor)> {
    let is_short = |seen: Seen| matches!(seen.kind, Kind::Number(_));
    let is_size = scanner.options.is_size(size.value);
    if size.value == 1 && count.value <= 1 {
        return Some((Frame::SingleCell { size, value: count.value }, second.next));
    }
    if count.value == 0 && (is_short(first) || is_size) {
        return Some((Frame::Triples { size, count }, second.next));
    }
    let third = next_content(scanner, second.next, None);
    let is_triple = third.is_some_and(|third| {
        let line = scanner.line(third);
        third.kind.is_row()
            && triples::word_count(&line) == 3
            && third.width <= 12
            && !(count.value == 3
                && scanner.options.is_size(3)
                && third.width == 3
                && size.value != 3)
    });
    if !is_triple && scanner.options.from != Some(Format::Triples) {
        if !is_short(first) && (!is_size || !is_short(second)) {
            return None;
        }
        let rows = third.filter(|third| third.kind.is_row() && third.width > 3);
        if let (Some(rows), 1) = (rows, count.value) {
            let size_line = Some(Numbered { value: size.value * size.value, ..size });
            let (run, end) = board::gather(scanner, rows.at, Run { size_line, ..Run::default() });
            return Some((Frame::ResearchRows(run), end));
        }
        // The second number may be the size line of the next puzzle.
        let heads_rows =
            rows.is_some_and(|rows| rows.width == count.value || count.has_cells(rows.width));
        let heads_count = third.is_some_and(|third| is_short(third) && third.at == second.next);
        if heads_rows || heads_count && scanner.options.is_size(count.value) || !is_size {
            return None;
        }
    }
    Some((Frame::Triples { size, count }, end_of_triples(scanner, second.next, count.value)))
}

/// The end of the last of `count` triples, or of as many as there are.
fn end_of_triples(scanner: &mut Scanner<'_, '_>, mut end: Cursor, count: usize) -> Cursor {
    let (mut at, mut seen) = (end, 0);
    while seen < count
        && let Some((line, next)) = scanner.window.line(at)
    {
        if triples::digits(line).is_some() {
            (end, seen) = (next, seen + 1);
        } else if let Some(line) = scanner.look(at, None) {
            let is_adjacent = at == end;
            let is_own = match line.kind {
                Kind::Empty | Kind::Comment | Kind::Prose | Kind::Rule => None,
                Kind::Row if scanner.cells(line).is_empty() => None,
                // A triple that has lost two numbers is no size line, if no puzzle follows it.
                Kind::Number(_) => Some(is_adjacent && !heads_puzzle(scanner, line)),
                Kind::Row | Kind::MarksRow | Kind::Doubtful => {
                    let text = scanner.line(line);
                    let is_triple = triples::is_triple(&text)
                        && (triples::word_count(&text) <= 3 || is_adjacent);
                    (is_triple || line.kind.is_sure_row()).then_some(is_triple)
                }
                _ => Some(false),
            };
            match is_own {
                Some(true) => (end, seen) = (next, seen + 1),
                Some(false) => break,
                None => {}
            }
        }
        at = next;
    }
    end
}

/// Whether a count or a row of its width stands right below a number.
fn heads_puzzle(scanner: &mut Scanner<'_, '_>, number: Seen) -> bool {
    let size = scanner.number(number).filter(|&size| scanner.options.is_size(size));
    size.is_some()
        && scanner.look(number.next, None).is_some_and(|next| {
            scanner.number(next).is_some() || next.kind.is_row() && Some(next.width) == size
        })
}

fn above_rows(
    scanner: &mut Scanner<'_, '_>,
    first: Seen,
    size: Numbered,
    next: Seen,
) -> Option<(Frame, Cursor)> {
    let options = scanner.options;
    let run = Run { size_line: Some(size), ..Run::default() };
    if size.has_cells(next.width)
        && options.is_size(size.value)
        && scanner.cells(next).has_none_above(size.value)
    {
        scanner.rows.finish_row(next.at.line, next.style, MAX_TOKENS);
        return Some((Frame::Flat { run, size: size.value }, next.next));
    }
    let is_adjacent = next.at == first.next;
    let own_size = scanner.size_for(next.style, next.width);
    let is_header = match first.kind {
        _ if next.width == size.value || own_size == Some(size.value) => true,
        Kind::Number(_) if size.has_cells(next.width) => scanner.flat_size(next).is_none(),
        // Above the rows of a `grid`, even a number that is no size is meant as one.
        Kind::Number(_) if own_size.is_some() => {
            is_adjacent && (options.is_size(size.value) || is_bare_numbers(scanner.cells(next)))
        }
        Kind::Number(_) => next.kind.is_sure_row() && is_adjacent || options.is_size(size.value),
        _ => {
            is_adjacent
                && own_size.is_none()
                && next.kind.is_sure_row()
                && !options.is_size(first.width)
                && next.style != first.style
        }
    };
    let size = Some(size.value).filter(|&size| options.is_size(size));
    is_header.then(|| board::frame(scanner, next.at, Run { size, ..run }))
}

/// A size line only repeats what the length of a one-line puzzle says.
fn above_line(
    scanner: &Scanner<'_, '_>,
    first: Seen,
    size: Numbered,
    next: Seen,
) -> Option<(Frame, Cursor)> {
    let is_own = matches!(next.kind, Kind::OneLine(_))
        && word::find_all(&scanner.line(next), 0, scanner.options)
            .is_some_and(|(_, words)| size.has_cells(words[0].len()));
    is_own.then_some((Frame::Gap, first.next))
}
