//! Deductions as sentences, records and pictures.

mod alternating;
mod chain;
mod clue;
mod explanation;
mod names;
mod picture;
mod sentence;

pub use self::explanation::{Contradiction, Explanation};
pub(crate) use self::picture::panels;
