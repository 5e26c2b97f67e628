//! Deductions as sentences, records and pictures.

mod alternating;
mod chain;
mod clue;
mod explanation;
mod names;
mod picture;
mod sentence;

pub(crate) use self::explanation::{Contradiction, Explanation};
pub(crate) use self::picture::panels;
