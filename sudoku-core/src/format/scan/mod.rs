//! Finds the grids in free text, such as a student's file or a language model's reply.
//!
//! The reader must work out a puzzle's size and format, and reports what it cannot use. Here the
//! size is known and everything else is passed over, so a grid can stand anywhere:
//!
//! 1. `markup` turns the text into plain lines.
//! 2. `row` reads a run of cells as rows.
//! 3. `finder` follows the lines and their labels, and gathers the rows that belong together.
//! 4. `board` cuts those into grids.

mod board;
mod finder;
mod markup;
mod row;
mod symbols;

pub(crate) use self::board::FoundGrid;
pub(crate) use self::finder::find_grids;
