//! Puzzles among named fields: objects, and the rows of a table.

pub(crate) mod fields;
pub(crate) mod json;
pub(crate) mod write;
