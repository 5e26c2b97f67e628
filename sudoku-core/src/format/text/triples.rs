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

/// Whether a line is three words, of which most are numbers.
pub(super) fn is_triple(line: Line<'_>) -> bool {
    let text = plain(line.text);
    let numbers = words(&text).map(whole_number).collect_array::<3>();
    numbers.is_some_and(|numbers| numbers.iter().flatten().count() >= 2)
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
        && let Some(line) = next_triple(lines, seen < count)
    {
        seen += 1;
        puzzle = puzzle.and_then(|mut puzzle| set_cell(&mut puzzle.grid, line).map(|()| puzzle));
    }
    if seen != count {
        let message =
            format!("the count is {count}, but the puzzle has {}", counted(seen, "triple"));
        puzzle = puzzle.and(Err(count_at.malformed(message)));
    }
    Parsed::new(puzzle, start, Format::Triples)
}

/// The next triple, whole or damaged. One that `is_due` may stand below empty lines and prose.
fn next_triple<'a>(lines: &mut Lines<'a>, is_due: bool) -> Option<Line<'a>> {
    let (mut ahead, mut is_adjacent) = (*lines, true);
    let line = loop {
        let line = ahead.next()?;
        if is_triple(line) {
            break line;
        }
        let row = Row::split(line, None);
        let is_above_triple =
            || ahead.peek().is_none_or(|next| is_triple(next) || next.text.is_empty());
        match row.kind() {
            // A number above further triples has lost the rest of its line.
            Kind::Number if is_due && is_adjacent && is_above_triple() => break line,
            Kind::Cells | Kind::Data
                if is_adjacent && !row.is_empty() && row.width() < MIN_SYMBOLS =>
            {
                break line;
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
    Some(line)
}

fn set_cell(grid: &mut Grid, line: Line<'_>) -> Result<(), Error> {
    let (size, text) = (grid.shape.size(), plain(line.text));
    let Some((row, column, value)) = words(&text).collect_tuple() else {
        let found = counted(words(&text).count(), "number");
        let message = format!("{found}, but a triple has three: row, column and value");
        return Err(line.start.malformed(message));
    };
    let read = |word: &[u8], name: &str| {
        Err(line.start.malformed(match whole_number(word) {
            Some(number) if (1..=size).contains(&number) => return Ok(number),
            Some(0) => format!("{name} 0: triples are numbered from 1, not from 0"),
            _ => format!("{name} {} is not a number from 1 to {size}", quote(word)),
        }))
    };
    let cell = (read(row, "row")? - 1) * size + read(column, "column")? - 1;
    match std::mem::replace(&mut grid.cells[cell], read(value, "value")? as u16) {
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
