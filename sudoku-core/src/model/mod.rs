//! What a puzzle is: its shape, its cells, and the rules that bind them.

mod candidates;
mod clash;
mod grid;
mod shape;
mod topology;

pub(crate) use self::candidates::*;
pub use self::clash::*;
pub use self::grid::*;
pub use self::shape::*;
pub(crate) use self::topology::*;
