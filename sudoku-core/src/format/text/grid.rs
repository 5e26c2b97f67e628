//! What a number alone on its line heads: the rows of a `grid`, or a count and `triples`.

use super::rows::{judge, read_flat};
use super::run::{Run, first_row};
use super::{label, triples, word};
use crate::format::parse::{Entry, Kind, Line, Lines, Row, Step, Style, lone_number, plain};
use crate::model::{GridView, MAX_SIZE};
use crate::support::{Position, push_number, push_numbers};

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let Line { text, start, options } = lines.next()?;
    let (text, mut below) = (plain(text), *lines);
    let is_short = lone_number(&text, 3).is_some();
    let size = lone_number(&text, 4).filter(|&size| is_short || size == MAX_SIZE)?;
    let Some(row) = next_content(&mut below) else {
        let message = match options.is_size(size) {
            true => format!("the size line of a {size}×{size}, but no rows"),
            false => format!("{size} stands alone, and is no size"),
        };
        return is_short.then(|| start.malformed(message).into());
    };
    // Digits as wide as a small board are rather its first row.
    let is_count = row.width() < 4
        || !row.text.starts_with(b"0")
            && (size > 9 && row.width() < 8 || ((size + 3).max(10)..15).contains(&row.width()));
    if let Some(count) = lone_number(&row.text, usize::MAX).filter(|_| is_count) {
        below.next();
        let is_sure =
            count == 0 || size == 1 && count == 1 || below.peek().is_some_and(triples::is_triple);
        (is_short || is_sure).then_some(())?;
        let (size, count) = ((size, start), (count, row.start));
        let other = if is_sure { None } else { read_other(size, count.0, below, lines) };
        return other.or_else(|| {
            *lines = below;
            Some(triples::read(size, count, lines).into())
        });
    }
    // A longer number is a row or an id, unless what follows leaves no doubt.
    (is_short || row.width() == size).then_some(())?;
    if row.width() != size && word::has_puzzle(&row.text, options) {
        // A size line only repeats what the length of a one-line puzzle says.
        let is_size = label::first_word(&row.text)?.len() == size * size;
        return Some(if is_size { Step::Filler } else { Step::Number(size) });
    }
    *lines = below;
    read_rows(size, start, row, lines)
}

/// What two numbers head if no triple stands `below` them, unless that is damaged `triples`.
fn read_other<'a>(
    (first, start): (usize, Position),
    second: usize,
    mut below: Lines<'a>,
    lines: &mut Lines<'a>,
) -> Option<Step> {
    let next = next_content(&mut below)?;
    let (width, options) = (next.width(), next.options);
    if second == 1 && width > 3 {
        *lines = below;
        return Some(read_research(Run::gather(next, lines, Some(first * first)), start));
    }
    if width > 3 && [second, second.saturating_mul(second)].contains(&width) {
        return Some(Step::Number(first));
    }
    let third = lone_number(&next.text, 7).filter(|_| options.is_size(second))?;
    if next.start.line > start.line + 2 {
        return Some(Step::Number(first));
    }
    // If the second number counts the triples, the third is a copy of it, or a triple that is cut.
    let found = || below.skip(1).take(second).take_while(|&it| triples::is_triple(it)).count();
    let is_damaged = options.is_size(first) && (third == second || found() + 1 == second);
    (!is_damaged).then_some(Step::FirstOfThree(first))
}

/// The next line that may be part of a puzzle. `lines` moves to it.
fn next_content<'a>(lines: &mut Lines<'a>) -> Option<Row<'a>> {
    loop {
        if let Some(row) = first_row(*lines).filter(|row| !row.is_empty() || row.width() > 3) {
            return Some(row);
        }
        let row = Row::split(lines.peek()?, None);
        let starts_puzzle = matches!(row.text.trim_ascii_start(), [b'@' | b'[' | b'{' | b'<', ..]);
        match row.kind() {
            kind if kind == Kind::Number || word::has_puzzle(&row.text, row.options) => {
                return Some(row);
            }
            Kind::Prose if starts_puzzle || !label::is_simple(&row.text) => return None,
            _ => lines.next(),
        };
    }
}

/// Research instances have the side of a box, a line with 1, and rows with -1 for a blank.
fn read_research(mut run: Run<'_>, start: Position) -> Step {
    let tokens = run.rows.iter_mut().flat_map(|row| &mut row.tokens);
    tokens.filter(|it| it.entry == Entry::Number(-1)).for_each(|it| it.entry = Entry::Empty);
    Step::Puzzles(judge(run, Some(start)))
}

/// Reads the rows below a size line. Above a whole board that is no `grid`, the number is a title.
fn read_rows<'a>(
    size: usize,
    start: Position,
    first: Row<'a>,
    lines: &mut Lines<'a>,
) -> Option<Step> {
    let (width, options) = (first.width(), first.options);
    if first.size_as_puzzle() == Some(size) {
        lines.next();
        return Some(read_flat(first, size, Some(start)).into());
    }
    let is_near = options.is_size(size) && width.abs_diff(size) <= 2;
    let is_grid = is_near || first.is_bare_numbers() && first.start.line == start.line + 1;
    let mut run = Run::gather(first, lines, is_near.then_some(size));
    (is_grid || run.size != Some(width) || run.rows.len() < width).then_some(())?;
    if !is_near && size * size == width && run.rows.len() > size {
        let message = format!(
            "the size is {size}{}, but the rows have {width} cells: \
             the first line counts the rows, not the side of a box, so write {width}",
            if options.is_size(size) { "" } else { ", which is not a perfect square" },
        );
        return Some(start.malformed(message).into());
    }
    run.size = Some(size);
    Some(match (!is_near).then(|| options.empty_puzzle(size)) {
        Some(Err(error)) => error.at_any(Some(start)).into(),
        _ => Step::Puzzles(judge(run, Some(start))),
    })
}

/// Moves past rows of numbers in a note, where course files keep the answer.
pub(crate) fn skip_note_rows(lines: &mut Lines<'_>) -> Option<Step> {
    let first =
        first_row(*lines).filter(|row| row.style == Style::Spaced && row.has_width_of_board())?;
    let rows = Run::gather(first, lines, None).rows;
    // A slip in the answer does not make it a puzzle.
    (2 * rows.iter().filter(|row| row.is_bare_numbers()).count() > rows.len()).then_some(Step::Note)
}

pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_numbers(out, row, b' ', b'\n'));
}
