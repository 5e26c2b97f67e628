//! What many puzzles at a time need beyond the reader: its settings, and records' other grids.

use std::io::Read;

use crate::format::record::revise::Revision;
use crate::format::{Alphabet, Fields, Format, ReadOptions, Record, read_field, read_text};
use crate::logic::Technique;
use crate::model::{Batch, Grid, Marks, Ordinary, Puzzle, PuzzleView, Shape};
use crate::search::finish_by_singles;
use crate::support::{Error, Position, digit_of, quoted, value_of};
use crate::transform::shuffled;

impl ReadOptions {
    /// Reads only this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { from: Some(format), ..self }
    }

    /// Gives `shape` to the boards of its size, unless that size has been given one.
    #[must_use]
    pub fn boxes(mut self, shape: Shape) -> Self {
        self.shapes.extend((!self.shapes.contains(&shape)).then_some(shape));
        self
    }

    /// Gives every puzzle these rules, such as `diagonal,anti-king`.
    ///
    /// # Errors
    /// If a word is unknown or malformed.
    pub fn variant(self, words: &str) -> Result<Self, Error> {
        Ok(Self { variant: words.parse()?, ..self })
    }

    /// Takes the field at `path` for a record's puzzle. `a.b` reaches inside.
    #[must_use]
    pub fn column(self, path: &str) -> Self {
        Self { column: Some(path.into()), ..self }
    }

    /// Never takes the field at `path` for a record's puzzle.
    #[must_use]
    pub fn answer_field(self, path: &str) -> Self {
        Self { answer_field: Some(path.into()), ..self }
    }

    /// Names the symbols of the values, on boards that have as many.
    #[must_use]
    pub fn symbols(self, symbols: Alphabet) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Names the encoding of an input without a byte-order mark, by a label of the
    /// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels).
    ///
    /// # Errors
    /// If no encoding has that label.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let examples = "such as windows-1250, koi8-r, shift_jis or utf-16le";
        let unknown = || Error::malformed(format!("{} is no encoding, {examples}", quoted(label)));
        Ok(Self { encoding: Some(encoding.ok_or_else(unknown)?), ..self })
    }

    /// Makes a larger board an error.
    #[must_use]
    pub fn max_size(self, size: usize) -> Self {
        Self { max_size: size.min(self.max_size), ..self }
    }

    /// All of `input` as text, decoded as puzzles would be.
    ///
    /// # Errors
    /// If it cannot be read, or has more than `max_bytes`.
    pub fn read_text(&self, input: impl Read, max_bytes: usize) -> Result<String, Error> {
        read_text(input, self, max_bytes)
    }
}

impl Record<'_> {
    /// What a solver or a filler has added to the record: `solution` if there is a `result` beside
    /// it, and else `filled`.
    pub fn added_answer(self, symbols: Option<&Alphabet>) -> Option<Result<Puzzle, Error>> {
        let fields = self.fields?;
        let text_of =
            |name| Some((name, fields.get(name)?.text().filter(|text| !text.is_empty())?));
        let solution = fields.get("result").and_then(|_| text_of("solution"));
        let (name, text) = solution.or_else(|| text_of("filled"))?;
        Some(read_field(&text, self.puzzle, symbols).map_err(|error| {
            error.within(&format!("field {}", quoted(name))).at(Position::start_of(self.line))
        }))
    }

    /// Its fields with `puzzle` in the place of its own, which moves to `NAME_old`.
    pub fn fields_with(self, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) -> Fields {
        Revision { puzzle, move_grid: None, symbols }.apply(self)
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
        let move_grid = |own: Puzzle| Puzzle {
            grid: shuffle(&own.grid),
            marks: own.marks.as_ref().map(|marks| moved_marks(marks, own.grid.shape, shuffle)),
            ..own
        };
        Ok(Revision { puzzle: puzzle.view(), move_grid: Some(&move_grid), symbols }.apply(self))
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

impl Batch {
    /// For each puzzle, its solution if it is an ordinary 9×9 that naked and hidden singles finish.
    /// Many together take far less time than a [`Filler`](crate::Filler) takes for each.
    pub fn solve_by_singles(&self) -> Vec<Option<[u16; 81]>> {
        let mut solutions = vec![None; self.len()];
        let mut keep = |index: usize, solution: &[u16; 81]| solutions[index] = Some(*solution);
        finish_by_singles(self, Technique::HiddenSingle, &mut keep);
        solutions
    }
}
