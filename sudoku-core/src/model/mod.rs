//! What a puzzle is: its shape, its cells, and the rules that bind them.

mod batch;
mod boxes;
mod candidates;
mod clash;
mod clue;
mod constraint;
mod cover;
mod decoration;
mod grid;
mod house;
mod lowering;
mod marks;
mod puzzle;
mod shape;
mod topology;
mod variant;

pub use self::batch::*;
pub(crate) use self::boxes::*;
pub(crate) use self::candidates::*;
pub use self::clash::*;
pub(crate) use self::clue::*;
pub(crate) use self::constraint::*;
pub(crate) use self::cover::*;
pub(crate) use self::decoration::*;
pub use self::grid::*;
pub(crate) use self::house::*;
pub(crate) use self::lowering::*;
pub(crate) use self::marks::*;
pub use self::puzzle::*;
pub use self::shape::*;
pub(crate) use self::topology::*;
pub(crate) use self::variant::*;
