//! Deductions as sentences and as records.

mod chain;
mod explanation;
mod names;
mod sentence;

pub use self::explanation::{Contradiction, Explanation};
