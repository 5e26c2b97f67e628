//! Puzzles among named fields: objects, and the rows of a table.

pub(super) mod fields;
