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
//! Those functions take a [`Grid`], which is an ordinary puzzle. A [`Puzzle`] can also have a
//! variant, pencil marks and a label. [`Solver`] solves, grades, rates and hints at those, and is
//! fastest on many at once; [`Generator`] makes series of them.
//!
//! What these pages show stays working in every later release. The `cli` feature is private to
//! the five command-line tools, and carries no such promise.

#![warn(missing_docs)]
// Much of the crate is reached only through the tools.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unreachable_pub, unused_imports))]

// A folder uses only those above it. The empty lines keep rustfmt from sorting them.
mod support;

mod model;

mod format;

mod verify;

mod logic;

mod search;

mod transform;

mod generate;

mod api;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use crate::api::{Generator, Puzzle, Solver, Step};
pub use crate::format::Format;
pub use crate::format::Reader;
pub use crate::generate::generate;
pub use crate::model::{Clash, Grid, Shape};
pub use crate::search::{Difficulty, Grade, Outcome, count_solutions, grade, solve};
pub use crate::support::{Budget, Error, ErrorKind};
pub use crate::verify::{Verdict, verify};
