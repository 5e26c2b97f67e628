//! Deductions as sentences and as records.

mod chain;
mod names;
mod sentence;
mod step;

pub use self::step::{Contradiction, Step};
