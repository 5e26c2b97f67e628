//! Basics that know nothing of Sudoku.

mod advice;
mod append;
mod bits;
mod budget;
mod error;
mod numbers;
mod random;
mod words;

pub(crate) use self::append::*;
pub(crate) use self::bits::*;
pub use self::budget::*;
pub use self::error::*;
pub(crate) use self::numbers::*;
pub(crate) use self::random::*;
pub(crate) use self::words::*;
