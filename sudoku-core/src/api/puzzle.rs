//! A puzzle with all that a file says about it.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::grid::the_only;
use crate::format::{Format, Reader, Record};
use crate::model::{self, Candidates, Clash, Grid, Marks, PuzzleView};
use crate::support::{Error, one_line, value_of, with_set_width};
use crate::transform::{canonical, shuffled};

/// A [`Grid`] with its variant's rules, its pencil marks and its label.
///
/// Rules and marks are written as in a file, so any that the tools read can be parsed.
///
/// ```
/// use sudoku_core::Puzzle;
///
/// let puzzle: Puzzle = "@diagonal 1..............1\tfirst try".parse()?;
/// assert_eq!(puzzle.label(), "first try");
/// assert_eq!(puzzle.candidates(1, 1), [2, 3, 4]);
/// let clash = puzzle.clashes().next().unwrap();
/// assert_eq!(clash.to_string(), "the main diagonal has 1 at r1c1 and r4c4");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    inner: model::Puzzle,
    label: String,
}

impl Puzzle {
    pub(super) fn new(inner: model::Puzzle) -> Self {
        Self { inner, label: String::new() }
    }

    pub(super) fn view(&self) -> PuzzleView<'_> {
        self.inner.view()
    }

    pub(super) fn set_cells(&mut self, cells: &[u16]) {
        self.inner.grid.cells.copy_from_slice(cells);
    }

    pub(super) fn set_marks(&mut self, marks: Option<Marks>) {
        self.inner.marks = marks;
    }

    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        &self.inner.grid
    }

    /// The text that stood beside it or above it; empty if there was none.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The same puzzle with another label. Line ends in it become spaces.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: one_line(label), ..self }
    }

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
        let inner = model::Puzzle { grid, variant: self.inner.variant.clone(), marks: None };
        Self { inner, label: self.label.clone() }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::new(model::Puzzle::bare(grid))
    }
}

/// The tools stream borrowed puzzles, and copy one out to use the library on it.
#[doc(hidden)]
impl From<PuzzleView<'_>> for Puzzle {
    fn from(view: PuzzleView<'_>) -> Self {
        Self::new(view.to_puzzle())
    }
}

#[doc(hidden)]
impl<'a> From<&'a Puzzle> for PuzzleView<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        puzzle.view()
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
        let text =
            self.to_text(Format::of_word(&self.inner)).or_else(|_| self.to_text(Format::Grid));
        f.write_str(text.map_err(|_| fmt::Error)?.trim_end())
    }
}

impl<R: Read> Reader<R> {
    /// Reads whole puzzles instead of grids, so that variants, marks and labels are kept.
    pub fn puzzles(mut self) -> impl Iterator<Item = Result<Puzzle, Error>> {
        let puzzle = |(inner, label, _)| Puzzle { inner, label };
        std::iter::from_fn(move || Some(self.next_puzzle()?.map(puzzle)))
    }
}
