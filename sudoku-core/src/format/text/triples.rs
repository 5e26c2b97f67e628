//! The `triples` format: a size, a count, and then `row column value` for each clue.

use itertools::Itertools;

use super::label;
use crate::format::name::Format;
use crate::format::parse::{
    ByteSet, Kind, Layout, Line, Lines, MIN_SYMBOLS, Parsed, Row, before_comment, plain, quote,
    split_words, whole_number,
};
use crate::model::{Grid, GridView};
use crate::support::{Error, Position, counted, push_number};

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    split_words(before_comment(line), ByteSet::of(b" \t,;()\"")).map(|word| &line[word])
}

/// The numbers of a line, if it has three words. A word may be no number.
type Numbers = Option<[Option<usize>; 3]>;

fn numbers(line: Line<'_>) -> Numbers {
    words(&plain(line.text)).map(whole_number).collect_array()
}

/// One of the three may have a slip.
fn are_triple(numbers: Numbers) -> bool {
    numbers.is_some_and(|numbers| numbers.iter().flatten().count() >= 2)
}

pub(super) fn is_triple(line: Line<'_>) -> bool {
    are_triple(numbers(line))
}

/// Reads the `count` triples of a board of `size`. Each number comes with its place.
pub(super) fn read(
    (size, start): (usize, Position),
    (count, count_at): (usize, Position),
    lines: &mut Lines<'_>,
) -> Parsed {
    let (mut puzzle, cells) = (lines.rest.options.empty_puzzle(size), size * size);
    // The second line of a 1×1 is its cell.
    if (size, count) <= (1, 1) {
        puzzle.iter_mut().for_each(|puzzle| puzzle.grid.cells[0] = count as u16);
        return Parsed { layout: Layout::SizedRows, ..Parsed::new(puzzle, start, Format::Grid) };
    }
    if count > cells {
        let message = format!("the count of clues is over the limit of {cells}, one for each cell");
        puzzle = puzzle.and(Err(count_at.malformed(message)));
    }
    // A count that has lost its last digit would pass for that of a puzzle with few clues. Those
    // of a 4×4 are always few, and a program on a pipe waits for its answer.
    let (may_be_cut, mut seen) = (count == 0 || size > 4 && count <= cells / 10, 0);
    while (seen < count || may_be_cut)
        && let Some((line, numbers)) = next_triple(lines, seen < count)
    {
        seen += 1;
        if let Ok(Err(error)) = puzzle.as_mut().map(|it| set_cell(&mut it.grid, line, numbers)) {
            puzzle = Err(error);
        }
    }
    if seen != count {
        let message =
            format!("the count is {count}, but the puzzle has {}", counted(seen, "triple"));
        puzzle = puzzle.and(Err(count_at.malformed(message)));
    }
    Parsed::new(puzzle, start, Format::Triples)
}

/// The next triple, whole or damaged. One that `is_due` may stand below empty lines and prose.
fn next_triple<'a>(lines: &mut Lines<'a>, is_due: bool) -> Option<(Line<'a>, Numbers)> {
    let (mut ahead, mut is_adjacent) = (*lines, true);
    let triple = loop {
        let line = ahead.next()?;
        let numbers = numbers(line);
        if are_triple(numbers) {
            break (line, numbers);
        }
        let row = Row::split(line, None);
        let is_above_triple =
            || ahead.peek().is_none_or(|next| is_triple(next) || next.text.is_empty());
        match row.kind() {
            // A number above further triples has lost the rest of its line.
            Kind::Number if is_due && is_adjacent && is_above_triple() => break (line, numbers),
            Kind::Cells | Kind::Data
                if is_adjacent && !row.is_empty() && row.width() < MIN_SYMBOLS =>
            {
                break (line, numbers);
            }
            Kind::Prose if !label::is_simple(line.text) || line.text.contains(&b'[') => {
                return None;
            }
            Kind::Empty | Kind::Comment | Kind::Border | Kind::Prose if is_due => {
                is_adjacent = false
            }
            _ => return None,
        }
    };
    *lines = ahead;
    Some(triple)
}

fn set_cell(grid: &mut Grid, line: Line<'_>, numbers: Numbers) -> Result<(), Error> {
    let (size, text) = (grid.shape.size(), || plain(line.text));
    let Some(numbers) = numbers else {
        let found = counted(words(&text()).count(), "number");
        let message = format!("{found}, but a triple has three: row, column and value");
        return Err(line.start.malformed(message));
    };
    let word = |index: usize| quote(words(&text()).nth(index).unwrap_or_default());
    let read = |index: usize, name: &str| {
        Err(line.start.malformed(match numbers[index] {
            Some(number) if (1..=size).contains(&number) => return Ok(number),
            Some(0) => format!("{name} 0: triples are numbered from 1, not from 0"),
            _ => format!("{name} {} is not a number from 1 to {size}", word(index)),
        }))
    };
    let cell = (read(0, "row")? - 1) * size + read(1, "column")? - 1;
    match std::mem::replace(&mut grid.cells[cell], read(2, "value")? as u16) {
        0 => Ok(()),
        _ => Err(line.start.malformed(format!("{} is set twice", grid.shape.cell_name(cell)))),
    }
}

pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    push_number(out, grid.clues(), b'\n');
    for (row, values) in (1..).zip(grid.rows()) {
        for (column, &value) in (1..).zip(values).filter(|&(_, &value)| value != 0) {
            push_number(out, row, b'\t');
            push_number(out, column, b'\t');
            push_number(out, value.into(), b'\n');
        }
    }
}
