//! Puzzles among named fields: objects, and the rows of a table.

pub(crate) mod cell;
pub(crate) mod field;
pub(crate) mod fields;
pub(crate) mod json;
pub(crate) mod revise;
pub(crate) mod write;
