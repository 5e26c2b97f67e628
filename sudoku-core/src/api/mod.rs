//! The library's front: a few types that hide the engines. All of it is promised for good.

mod book;
mod filler;
mod generator;
mod grid;
mod hint;
mod puzzle;
mod solver;
mod step;

pub use self::book::{Book, BookOptions};
pub use self::filler::{Filler, Grading, Ratings};
pub use self::generator::Generator;
pub use self::hint::Hint;
pub use self::puzzle::Puzzle;
pub use self::solver::Solver;
pub use self::step::{Step, forced_step};
