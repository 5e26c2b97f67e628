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
//! variant, pencil marks and a label. Three builders do with those what the tools do: [`Solver`]
//! searches, [`Filler`] reasons, grades, rates and hints, and [`Generator`] makes new ones.
//!
//! What these pages show stays working in every later release. The `cli` feature is private to
//! the five command-line tools, and carries no such promise.

#![warn(missing_docs)]
// Much of the crate is reached only through the tools.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unreachable_pub, unused_imports))]

// A folder uses only those above it. The empty lines keep rustfmt from sorting them.
mod support;

mod model;

mod cnf;

mod draw;

mod format;

mod verify;

mod logic;

mod search;

mod transform;

mod generate;

mod api;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use crate::api::{
    Book, BookOptions, Filler, Generator, Grading, Hint, Puzzle, Ratings, Solver, Step,
};
pub use crate::draw::{Length, Paper};
pub use crate::format::{Format, Reader};
pub use crate::generate::{Symmetry, generate};
pub use crate::logic::Rules;
pub use crate::model::{Clash, Grid, Shape};
pub use crate::search::{Difficulty, Grade, Outcome, count_solutions, grade, solve};
pub use crate::support::{Budget, Error, ErrorKind};
pub use crate::verify::{Verdict, verify};
