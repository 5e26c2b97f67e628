//! The `triples` format, after its size and count.

use std::ops::Range;

use itertools::Itertools;

use super::options::ReadOptions;
use super::parsed::{Numbered, Parsed};
use super::text::{Line, is_space, whole_number};
use crate::format::Format;
use crate::model::Grid;
use crate::support::{Error, Position, counted};

pub(super) struct Triples {
    size: Numbered,
    count: Numbered,
    seen: usize,
    /// After the first fault, lines are only counted, to find where the puzzle ends.
    grid: Result<Grid, Error>,
}

/// The words of a line of triples, however they are set apart.
pub(super) fn words<'a>(line: &'a Line<'_>) -> impl Iterator<Item = Range<usize>> + 'a {
    line.words(line.before_comment(), |byte| is_space(byte) || b",;()\"".contains(&byte))
}

impl Triples {
    pub(super) fn new(size: Numbered, count: Numbered, options: &ReadOptions) -> Self {
        let shape = options.shape(size.value).map_err(|error| error.at(size.position()));
        let grid = shape.and_then(|shape| match shape.cell_count() {
            cells if count.value <= cells => Ok(Grid::empty(shape)),
            cells => Err(count.position().malformed(format!(
                "the count of clues is over the limit of {cells}, the cells of a {shape}"
            ))),
        });
        Self { size, count, seen: 0, grid }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.seen >= self.count.value
    }

    pub(super) fn push(&mut self, line: &Line<'_>) {
        self.seen += 1;
        if let Ok(grid) = &mut self.grid
            && let Err(error) = set_cell(grid, line)
        {
            self.grid = Err(error);
        }
    }

    pub(super) fn finish(self) -> Result<Parsed, Error> {
        let grid = self.grid?;
        if self.seen != self.count.value {
            let (said, found) = (self.count.value, counted(self.seen, "triple"));
            return Err(self
                .count
                .position()
                .malformed(format!("the count is {said}, but the puzzle has {found}")));
        }
        Ok(Parsed::unlabelled(grid, self.size.line, Format::Triples))
    }
}

fn set_cell(grid: &mut Grid, line: &Line<'_>) -> Result<(), Error> {
    let size = grid.shape.size();
    let Some((row, column, value)) = words(line).collect_tuple() else {
        let found = counted(words(line).count(), "number");
        let message = format!("{found}, but a triple has three: row, column and value");
        return Err(Position::start_of(line.number).malformed(message));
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
