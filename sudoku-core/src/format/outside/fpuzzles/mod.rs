//! The JSON of f-puzzles, and the links that carry it to f-puzzles and SudokuPad.

mod drawings;
mod fields;
pub(crate) mod link;
pub(crate) mod read;
pub(crate) mod write;
