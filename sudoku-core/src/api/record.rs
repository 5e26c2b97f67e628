//! The grids that a record has beside its puzzle.

use super::revision::Revision;
use crate::format::{Alphabet, Fields, Record, read_field};
use crate::model::{Grid, Marks, Ordinary, Puzzle, PuzzleView, Shape};
use crate::support::{Error, Position, digit_of, quoted, value_of};
use crate::transform::shuffled;

impl Record<'_> {
    /// Its field `name` as a grid on the board of its puzzle, unless that is absent or empty.
    pub fn grid_field(
        self,
        name: &str,
        symbols: Option<&Alphabet>,
    ) -> Option<Result<Puzzle, Error>> {
        let text = Some(self.fields?.get(name)?.text()).filter(|text| !text.is_empty())?;
        let place = |error: Error| {
            error.within(&format!("field {}", quoted(name))).at(Position::start_of(self.line))
        };
        Some(read_field(&text, self.puzzle, symbols).map_err(place))
    }

    /// What a solver or a filler has added to the record: `solution` if there is a `result` beside
    /// it, and else `filled`.
    pub fn added_answer(self, symbols: Option<&Alphabet>) -> Option<Result<Puzzle, Error>> {
        let solution =
            self.fields?.get("result").and_then(|_| self.grid_field("solution", symbols));
        solution.or_else(|| self.grid_field("filled", symbols))
    }

    /// Its fields with `puzzle` in the place of its own, which moves to `NAME_old`.
    pub fn fields_with(self, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) -> Fields {
        Revision { old: self.puzzle, new: puzzle, move_grid: None, symbols }.apply(self)
    }

    /// The same for its [shuffled](Puzzle::shuffled) puzzle. Its other grids move in the same way.
    ///
    /// # Errors
    /// If it has a variant or marks.
    pub fn shuffled_fields(
        self,
        seed: u64,
        number: u64,
        symbols: Option<&Alphabet>,
    ) -> Result<Fields, Error> {
        let puzzle = self.puzzle.to_puzzle().shuffled(seed, number)?;
        let shuffle = |grid: &Grid| shuffled(Ordinary::of(grid), &[seed, number]);
        let move_grid = |own: &Puzzle| Puzzle {
            grid: shuffle(&own.grid),
            marks: own.marks.as_ref().map(|marks| moved_marks(marks, own.grid.shape, shuffle)),
            ..own.clone()
        };
        Ok(Revision { old: self.puzzle, new: puzzle.view(), move_grid: Some(&move_grid), symbols }
            .apply(self))
    }
}

/// Moves the places of each value in turn, as a grid of their own.
fn moved_marks(marks: &Marks, shape: Shape, move_grid: impl Fn(&Grid) -> Grid) -> Marks {
    let mut moved = Marks::new(vec![0; shape.cell_count()]);
    for value in (0..shape.size()).map(value_of) {
        let cells =
            (0..shape.cell_count()).map(|cell| value * u16::from(marks.allows(cell, value)));
        let places = move_grid(&Grid { shape, cells: cells.collect() }).cells;
        for (cell, value) in places.into_iter().enumerate().filter(|&(_, value)| value != 0) {
            moved.allow(cell, 1 << digit_of(value));
        }
    }
    moved
}
