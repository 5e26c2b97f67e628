//! Puzzles among named fields: objects, and the rows of a table.

mod cell;
mod column;
pub(crate) mod fields;
pub(crate) mod json;
mod python;
mod read;
mod rules;
pub(crate) mod table;
pub(crate) mod value;
pub(crate) mod write;
