//! What a puzzle is: its shape, its cells, and the rules that bind them.

mod batch;
mod candidates;
mod clash;
mod cover;
mod grid;
mod house;
mod marks;
mod puzzle;
mod shape;
mod topology;
mod variant;

pub use self::batch::*;
pub(crate) use self::candidates::*;
pub use self::clash::*;
pub(crate) use self::cover::*;
pub use self::grid::*;
pub use self::house::*;
pub use self::marks::*;
pub use self::puzzle::*;
pub use self::shape::*;
pub use self::topology::*;
pub use self::variant::*;
