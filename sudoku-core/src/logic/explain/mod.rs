//! Deductions as sentences and as records.

mod names;
mod sentence;
mod step;

pub use self::step::{Contradiction, Step};
