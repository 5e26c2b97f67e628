//! The formats of plain text, each with its reader and its writer.

pub(crate) mod array;
pub(crate) mod brackets;
pub(crate) mod grid;
pub(crate) mod label;
pub(crate) mod line;
pub(crate) mod marks;
mod near_miss;
pub(crate) mod pretty;
pub(crate) mod rows;
mod run;
pub(crate) mod sheet;
pub(crate) mod stencil;
pub(crate) mod sukaku;
pub(crate) mod triples;
pub(crate) mod variant;
pub(crate) mod word;
