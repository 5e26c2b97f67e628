//! The `grid` format: the size, and then rows of numbers.

use super::name::Format;
use super::numbered::Numbered;
use super::options::ReadOptions;
use super::parsed::Parsed;
use super::row::Rows;
use super::token::Entry;
use crate::model::GridView;
use crate::support::{Error, push_number, push_numbers};

/// The size that a size line gives. `width` is that of the rows below it.
pub(super) fn read_size(
    size: Numbered,
    width: usize,
    rows: usize,
    options: &ReadOptions,
) -> Result<usize, Error> {
    if size.has_cells(width) && rows > size.value {
        return Err(size.position().malformed(format!(
            "the size is {}{}, but the rows have {width} cells: \
             the first line counts the rows, not the side of a box, so write {width}",
            size.value,
            if options.is_size(size.value) { "" } else { ", which is not a perfect square" },
        )));
    }
    options.check_size(size.value).map_err(|error| error.at_any(Some(size.position())))?;
    Ok(size.value)
}

/// The board of one cell, whose only row looks like a second number.
pub(super) fn read_single_cell(
    size: Numbered,
    value: usize,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let mut puzzle =
        options.empty_puzzle(1).map_err(|error| error.at_any(Some(size.position())))?;
    puzzle.grid.cells[0] = value as u16;
    Ok(Parsed::new(puzzle, size.line, Format::Grid))
}

/// Research instances alone have -1 for a blank.
pub(super) fn blank_minus_ones(rows: &mut Rows) {
    let blanks = rows.tokens.iter_mut().filter(|token| token.entry == Entry::Number(-1));
    blanks.for_each(|token| token.entry = Entry::Empty);
}

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_numbers(out, row, b' ', b'\n'));
}
