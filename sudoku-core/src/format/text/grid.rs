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
    // A longer number is a row or an id, unless what follows leaves no doubt.
    let size = lone_number(&text, 3).or(lone_number(&text, 4).filter(|&size| size == MAX_SIZE))?;
    let Some(row) = next_content(&mut below) else {
        let message = match options.is_size(size) {
            true => format!("the size line of a {size}×{size}, but no rows"),
            false => format!("{size} stands alone, and is no size"),
        };
        return Some(start.malformed(message).into());
    };
    let mut after = below;
    after.next();
    let has_triple = after.peek().is_some_and(triples::is_triple);
    if let Some(count) = lone_number(&row.text, if has_triple { usize::MAX } else { 3 }) {
        let is_sure = has_triple || count == 0 || (size, count) == (1, 1);
        let mut rest = after;
        return Some(match (!is_sure).then(|| next_content(&mut rest)).flatten() {
            Some(first) if first.width() > 3 && count == 1 => {
                *lines = rest;
                read_research(Run::gather(first, lines, Some(size * size)), start)
            }
            // The second number is a size. The first counts puzzles, or has lost its own.
            Some(first) if first.width() > 3 && options.is_size(count) => Step::Number(size),
            Some(first)
                if first.kind() == Kind::Number
                    && (!options.is_size(size) || row.start.line > start.line + 1)
                    && options.is_size(count) =>
            {
                Step::Number(size)
            }
            _ => {
                *lines = after;
                triples::read((size, start), (count, row.start), lines).into()
            }
        });
    }
    (size < MAX_SIZE || row.width() == size).then_some(())?;
    if row.width() != size && word::has_puzzle(&row.text, options) {
        // A size line only repeats what the length of a one-line puzzle says.
        let is_size = label::first_word(&row.text)?.len() == size * size;
        return Some(if is_size { Step::Filler } else { Step::Number(size) });
    }
    *lines = below;
    read_rows(size, start, row, lines)
}

/// The next line that may be part of a puzzle. `lines` moves to it.
fn next_content<'a>(lines: &mut Lines<'a>) -> Option<Row<'a>> {
    loop {
        if let Some(row) = first_row(*lines) {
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
    judge(run, Some(start))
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
        _ => judge(run, Some(start)),
    })
}

/// Moves past rows of numbers in a note, where course files keep the answer.
pub(crate) fn skip_note_rows(lines: &mut Lines<'_>) -> Option<Step> {
    let first =
        first_row(*lines).filter(|row| row.style == Style::Spaced && row.has_width_of_board())?;
    // A slip in the answer does not make it a puzzle.
    let rows = Run::gather(first, lines, None).rows;
    let slips = rows.iter().filter(|row| !row.is_bare_numbers()).count();
    (slips <= 1 && rows.len() > slips).then_some(Step::Note)
}

pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_numbers(out, row, b' ', b'\n'));
}
