//! Puzzles among named fields: objects, and the rows of a table.

pub(crate) mod cell;
mod column;
pub(crate) mod field;
pub(crate) mod fields;
pub(crate) mod json;
pub(crate) mod jsonl;
pub(crate) mod list;
mod python;
mod read;
pub(crate) mod revise;
mod rules;
pub(crate) mod table;
pub(crate) mod value;
pub(crate) mod write;
