//! A grid as text, and cell by cell.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::format::{Format, Reader};
use crate::model::{Grid, Shape};
use crate::rules::parse_boxes;
use crate::support::Error;

impl Grid {
    /// The value in a cell, unless it is blank or off the board. Rows and columns count from 0.
    ///
    /// ```
    /// let grid: sudoku_core::Grid = "12.....2.34.4...".parse()?;
    /// assert_eq!((grid.get(0, 1), grid.get(0, 2)), (Some(2), None));
    /// assert_eq!(grid.to_string(), "12.....2.34.4...");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn get(&self, row: usize, column: usize) -> Option<u16> {
        let value = *self.rows().nth(row)?.get(column)?;
        (value != 0).then_some(value)
    }

    /// The values a row at a time, with 0 for a blank.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.view().rows()
    }
}

/// Reads a text that has one ordinary puzzle, in any format.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        the_only(Reader::new(text.as_bytes()))
    }
}

/// As a `line`, or as a `grid` if it is too large for that.
///
/// ```
/// let latin_square: sudoku_core::Puzzle = "@latin 1234234134124123".parse()?;
/// assert_eq!(latin_square.grid().to_string(), "1234234134124123");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_text(Format::Line).or_else(|_| self.to_text(Format::Grid));
        f.write_str(text.map_err(|_| fmt::Error)?.trim_end())
    }
}

/// Reads the height and the width of its boxes, such as `2x3`.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_boxes(text)
    }
}

/// The one puzzle of a text, or its first fault.
pub(super) fn the_only<T>(results: impl Iterator<Item = Result<T, Error>>) -> Result<T, Error> {
    let first_two: Vec<T> = results.take(2).try_collect()?;
    let only = first_two.into_iter().exactly_one();
    only.map_err(|_| Error::malformed("the text has more than one puzzle"))
}
