//! What a number alone on its line heads: the rows of a `grid`, or a count and `triples`.

use super::rows::{judge, read_flat};
use super::run::{Run, first_row, is_whole_puzzle};
use super::{label, triples, word};
use crate::format::parse::{Entry, Kind, Line, Lines, Row, Step, Style, lone_number, plain};
use crate::model::{GridView, MAX_SIZE};
use crate::support::{Position, push_number, push_numbers};

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let Line { text, start, options } = lines.next()?;
    let (text, mut below) = (plain(text), *lines);
    // A longer number is a row or an id, unless what follows leaves no doubt.
    let is_short = lone_number(&text, 3).is_some();
    let size = lone_number(&text, 8).filter(|_| is_short || !text.starts_with(b"0"))?;
    let Some(row) = next_content(&mut below) else {
        let message = match options.is_size(size) {
            true => format!("the size line of a {size}×{size}, but no rows"),
            false => format!("{size} stands alone, and is no size"),
        };
        return is_short.then(|| start.malformed(message).into());
    };
    let is_flat = row.size_as_puzzle() == Some(size) && row.style != Style::Compact;
    if row.width() != size && !is_flat && is_whole_puzzle(&row) {
        // A size line only repeats what the length of a one-line puzzle says.
        let is_size = label::first_word(&row.text)?.len() == size * size;
        return Some(if is_size { Step::Filler } else { Step::Number(size) });
    }
    (is_short || size == MAX_SIZE).then_some(())?;
    let has_triple = below.clone().nth(1).is_some_and(triples::is_triple);
    let is_no_row = has_triple || row.width() > size + 2 && !row.has_width_of_board();
    if let Some(count) = lone_number(&row.text, if is_no_row { usize::MAX } else { 3 }) {
        below.next();
        let (size, count) = ((size, start), (count, row.start));
        let other = if has_triple { None } else { read_two_numbers(size, count, below, lines) };
        return other.or_else(|| {
            *lines = below;
            Some(triples::read(size, count, lines).into())
        });
    }
    (is_short || row.width() == size).then(|| read_rows(size, start, row, below, lines))?
}

/// What two numbers head if no triple stands `below` them, unless that is `triples` all the same.
fn read_two_numbers<'a>(
    (first, start): (usize, Position),
    (second, second_at): (usize, Position),
    mut below: Lines<'a>,
    lines: &mut Lines<'a>,
) -> Option<Step> {
    let next = (second > 0 && (first, second) != (1, 1)).then(|| next_content(&mut below))??;
    let (is_row, options) = (next.width() > 3, next.options);
    if is_row && second == 1 {
        // Research instances have a size or the side of a box, then 1, and -1 for a blank.
        *lines = below;
        let size = if next.width() == first { first } else { first * first };
        let mut run = Run::gather(next, lines, Some((size, start)));
        let tokens = run.rows.iter_mut().flat_map(|row| &mut row.tokens);
        tokens.filter(|it| it.entry == Entry::Number(-1)).for_each(|it| it.entry = Entry::Empty);
        return Some(Step::Puzzles(judge(run)));
    }
    // The second may be the size of a `grid`, or of `triples` if the first cannot be.
    let is_apart = !options.is_size(first) || second_at.line > start.line + 1;
    let is_headed = is_row || is_apart && next.kind() == Kind::Number;
    (is_headed && options.is_size(second)).then_some(Step::Number(first))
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

/// Reads the rows `below` a number, unless they are a board of another width.
fn read_rows<'a>(
    size: usize,
    start: Position,
    first: Row<'a>,
    mut below: Lines<'a>,
    lines: &mut Lines<'a>,
) -> Option<Step> {
    let (width, options) = (first.width(), first.options);
    if first.size_as_puzzle() == Some(size) {
        below.next();
        *lines = below;
        return Some(read_flat(first, size, Some(start)).into());
    }
    let is_near = options.is_size(size) && width.abs_diff(size) <= 2;
    let is_grid = first.is_bare_numbers() && first.start.line == start.line + 1;
    let mut run = Run::gather(first, &mut below, is_near.then_some((size, start)));
    if !is_near && run.size == Some(width) && run.rows.len() >= width {
        // Above a `grid` it is the side of a box, or else must be borne out as a count.
        return is_grid
            .then(|| if size * size == width { Step::Filler } else { Step::Number(size) });
    }
    (*lines, run.size, run.size_line) = (below, Some(size), Some(start));
    Some(match (!is_near).then(|| options.empty_puzzle(size)) {
        Some(Err(error)) => error.at_any(Some(start)).into(),
        _ => Step::Puzzles(judge(run)),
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
