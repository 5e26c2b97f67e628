//! The verifier: whether a grid is complete and valid.

mod rules;
mod tiles;
mod verdict;
mod workers;

pub use self::verdict::{Verdict, verify};
pub use self::workers::Workers;
