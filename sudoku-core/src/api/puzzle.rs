//! What can be asked of one puzzle, and its text.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::grid::the_only;
use crate::format::{Format, Reader, Record};
use crate::model::{Candidates, Clash, Grid, Puzzle};
use crate::support::{Error, value_of, with_set_width};
use crate::transform::{canonical, shuffled};

impl Puzzle {
    /// The values that a blank's marks and filled peers leave it. Rows and columns count from 0.
    /// A cell that is filled or off the board has none.
    pub fn candidates(&self, row: usize, column: usize) -> Vec<u16> {
        let size = self.grid().shape().size();
        if row >= size || column >= size {
            return Vec::new();
        }
        with_set_width!(size, WORDS => {
            let digits = Candidates::<WORDS>::new(self.view()).of(row * size + column);
            digits.iter().map(value_of).collect()
        })
    }

    /// Each way in which the filled cells break a rule.
    pub fn clashes(&self) -> impl Iterator<Item = Clash> {
        self.view().clashes()
    }

    /// The least of all equivalent puzzles, which is the same for each of them.
    ///
    /// ```
    /// let puzzle: sudoku_core::Puzzle = "12.....2.34.4...".parse()?;
    /// assert_eq!(puzzle.shuffled(7, 1)?.canonical()?, puzzle.canonical()?);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless it is an ordinary 4×4 or 9×9 without marks.
    pub fn canonical(&self) -> Result<Self, Error> {
        Ok(self.with_grid(canonical(self.view().ordinary_for("a canonical form")?)?))
    }

    /// The random equivalent that has this `number` in the series of a seed. What that is, is fixed
    /// within one version of this crate only.
    ///
    /// # Errors
    /// If it has a variant or marks.
    pub fn shuffled(&self, seed: u64, number: u64) -> Result<Self, Error> {
        Ok(self.with_grid(shuffled(self.view().ordinary_for("shuffling")?, &[seed, number])))
    }

    /// The puzzle as a whole file in `format`. One that cannot hold marks or a label drops them.
    ///
    /// # Errors
    /// If the format cannot hold a board of this size, or its file is not text.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        Record::of(self.view(), format).labelled(&self.label).to_text(format)
    }

    fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, variant: self.variant.clone(), marks: None, label: self.label.clone() }
    }
}

/// Reads a text that has one puzzle, in any format.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        the_only(Reader::new(text.as_bytes()).puzzles())
    }
}

/// As a `line`, as a `sukaku` if it has marks, or as a `grid` if it is too large for those.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_text(Format::of_word(self)).or_else(|_| self.to_text(Format::Grid));
        f.write_str(text.map_err(|_| fmt::Error)?.trim_end())
    }
}

impl<R: Read> Reader<R> {
    /// Reads whole puzzles instead of grids, so that variants, marks and labels are kept.
    pub fn puzzles(mut self) -> impl Iterator<Item = Result<Puzzle, Error>> {
        std::iter::from_fn(move || Some(self.next_puzzle()?.map(|(puzzle, _)| puzzle)))
    }
}
