//! The `triples` format: a size, a count, and then `row column value` for each clue.

use std::ops::Range;

use itertools::Itertools;

use super::name::Format;
use super::numbered::Numbered;
use super::options::ReadOptions;
use super::parsed::Parsed;
use super::source::{ByteSet, Line, Text, is_space, whole_number};
use crate::model::{Grid, GridView};
use crate::support::{Error, Position, counted, push_number, value_of};

/// The row, column and value of a line that is three single digits, each from 0. Nearly all lines
/// are like that.
#[inline]
pub(super) fn digits(line: &[u8]) -> Option<[usize; 3]> {
    let &[row, gap, column, other_gap, value] = line else { return None };
    let digits = [row, column, value].map(|digit| usize::from(digit.wrapping_sub(b'1')));
    let are_digits = digits.iter().fold(true, |all, &digit| all & (digit < 9));
    (is_space(gap) & is_space(other_gap) & are_digits).then_some(digits)
}

/// Reads a sound 9×9 whose triples are all single digits. Returns its length, and its lines.
#[inline]
pub(super) fn read_digits(text: &[u8], cells: &mut [u16; 81]) -> Option<(usize, u64)> {
    let rest = text.strip_prefix(b"9\n")?;
    let (count, triples) = (whole_number(rest.get(..2)?)?, rest[2..].strip_prefix(b"\n")?);
    *cells = [0; 81];
    for [line @ .., end] in triples.as_chunks::<6>().0.get(..count)? {
        let [row, column, digit] = digits(line).filter(|_| *end == b'\n')?;
        if std::mem::replace(&mut cells[row * 9 + column], value_of(digit)) != 0 {
            return None;
        }
    }
    (count >= 10).then_some((text.len() - triples.len() + 6 * count, count as u64 + 2))
}

/// Whether a line is a triple, or a damaged one: a few words, of which most are numbers.
pub(super) fn is_triple(line: &Line<'_>) -> bool {
    let is_number = |word: &Range<usize>| whole_number(&line.bytes[word.clone()]).is_some();
    let (count, numbers) =
        (words(line).take(8).count(), words(line).take(8).filter(is_number).count());
    (2..=7).contains(&count) && numbers * 2 > count
        || count == 2 && numbers == 1 && line.trimmed().len() <= 6
}

pub(super) fn word_count(line: &Line<'_>) -> usize {
    words(line).count()
}

fn words<'a>(line: &'a Line<'_>) -> impl Iterator<Item = Range<usize>> + 'a {
    const SEPARATORS: ByteSet = ByteSet::of(b" \t,;()\"");
    line.words(line.before_comment(), |byte| SEPARATORS.has(byte))
}

/// Reads a puzzle. `text` starts with its size, and has nothing after its last triple.
pub(super) fn read(
    size: Numbered,
    count: Numbered,
    text: Text<'_>,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let mut puzzle =
        options.empty_puzzle(size.value).map_err(|error| error.at_any(Some(size.position())))?;
    let (grid, mut seen) = (&mut puzzle.grid, 0);
    if count.value > grid.cells.len() {
        let (cells, shape) = (grid.cells.len(), grid.shape);
        let message =
            format!("the count of clues is over the limit of {cells}, the cells of a {shape}");
        return Err(count.position().malformed(message));
    }
    for (line, _) in text.lines().skip((count.line - text.start.line) as usize + 1) {
        let line = Line::new(line, None);
        if is_triple(&line) || whole_number(line.trimmed()).is_some() {
            set_cell(grid, &line)?;
            seen += 1;
        }
    }
    if seen != count.value {
        let (said, found) = (count.value, counted(seen, "triple"));
        return Err(count
            .position()
            .malformed(format!("the count is {said}, but the puzzle has {found}")));
    }
    Ok(Parsed::new(puzzle, size.line, Format::Triples))
}

fn set_cell(grid: &mut Grid, line: &Line<'_>) -> Result<(), Error> {
    let size = grid.shape.size();
    let Some((row, column, value)) = words(line).collect_tuple() else {
        let found = counted(words(line).count(), "number");
        let message = format!("{found}, but a triple has three: row, column and value");
        return Err(Position::start_of(line.number()).malformed(message));
    };
    let read = |word: Range<usize>, name: &str| {
        let message = match whole_number(&line.bytes[word.clone()]) {
            Some(number) if (1..=size).contains(&number) => return Ok(number),
            Some(0) => format!("{name} 0: triples are numbered from 1, not from 0"),
            _ => format!("{name} {} is not a number from 1 to {size}", line.quote(word.clone())),
        };
        Err(line.position(word.start).malformed(message))
    };
    let start = line.position(row.start);
    let cell = (read(row, "row")? - 1) * size + read(column, "column")? - 1;
    match std::mem::replace(&mut grid.cells[cell], read(value, "value")? as u16) {
        0 => Ok(()),
        _ => Err(start.malformed(format!("{} is set twice", grid.shape.cell_name(cell)))),
    }
}

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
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
