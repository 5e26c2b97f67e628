//! Read, check, solve, grade and generate Sudoku puzzles of any size.
//!
//! ```
//! use sudoku_core::{Budget, Format, Outcome, Reader, Verdict, solve, verify};
//!
//! let file = "Puzzle of the day\n12..\n...2\n.34.\n4...\n";
//! for puzzle in Reader::new(file.as_bytes()) {
//!     let Outcome::Solved(solution) = solve(&puzzle?, Budget::default())? else {
//!         panic!("no solution");
//!     };
//!     assert_eq!(verify(&solution), Verdict::Valid);
//!     assert_eq!(solution.to_text(Format::Line)?, "1234341223414123\n");
//! }
//! # Ok::<(), sudoku_core::Error>(())
//! ```
//!
//! What these pages show stays working in every later release. The `cli` feature is private to
//! the five command-line tools, and carries no such promise.

#![warn(missing_docs)]
// Much of the crate is reached only through the tools.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unreachable_pub, unused_imports))]

// A module uses only those in its own group and the groups above it.
mod bits;
mod budget;
mod error;
mod random;
mod words;

mod grid;
mod layout;
mod shape;

mod candidates;
mod clash;
mod format;
mod outcome;
mod verify;

mod csp;
mod dlx;
mod lanes;
mod learn;
mod logic;

mod canonical;
mod grade;
mod shuffle;
mod solve;

mod generate;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use crate::budget::Budget;
pub use crate::error::{Error, ErrorKind};
pub use crate::format::Format;
pub use crate::format::read::Reader;
pub use crate::generate::generate;
pub use crate::grade::{Difficulty, Grade, grade};
pub use crate::grid::Grid;
pub use crate::outcome::Outcome;
pub use crate::shape::Shape;
pub use crate::solve::{count_solutions, solve};
pub use crate::verify::{Verdict, verify};
