//! The candidates of an ordinary 9×9 board, and the tables that say how they meet.
//!
//! Houses are numbered as in a `Topology`: rows, columns, boxes. Sets of digits, of positions in
//! a house, of houses and of cells are bit masks.

mod candidate;
mod cells;
mod masks;
mod set;

pub(super) use self::candidate::*;
pub(crate) use self::cells::PEERS;
pub(super) use self::cells::*;
pub(super) use self::masks::*;
pub(super) use self::set::*;
