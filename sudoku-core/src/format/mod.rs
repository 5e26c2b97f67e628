//! The file formats: one reader that detects them all, and a writer for each.

mod cnf;
mod draw;
pub(crate) mod read;
pub(crate) mod write;

use std::fmt;

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The size, then rows of numbers with 0 for a blank.
    Grid,
    /// The size, a count, then a line of `row column value` for each clue.
    Triples,
    /// All the cells on one line, with `.` for a blank.
    Line,
    /// Rows of symbols, with or without bars and rules; written as `pretty`.
    Block,
    /// A boxed grid for people.
    Pretty,
    /// A spreadsheet of cells.
    Csv,
    /// A nested array.
    Json,
    /// A picture.
    Svg,
    /// Sheets to print.
    Html,
    /// DIMACS clauses for a SAT solver.
    Cnf,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The symbols of the values from 1 up, in formats that give a cell one character.
const SYMBOLS: &[u8; 35] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Starts a line that is a title, whatever else it looks like.
const TITLE_PREFIX: &str = "Title: ";
