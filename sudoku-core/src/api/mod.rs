//! The library's front: a few types that hide the engines. All of it is promised for good.

mod batch;
mod book;
mod filler;
mod generator;
mod grid;
mod hint;
mod identity;
mod propagation;
mod puzzle;
mod read_options;
mod record;
mod revision;
mod solver;
mod step;
mod write;

pub use self::book::{Book, BookOptions};
pub use self::filler::{Filler, Grading, Ratings};
pub use self::generator::{Generator, PuzzleSeries};
pub use self::hint::Hint;
pub use self::identity::Identity;
pub use self::propagation::{Propagation, propagate};
pub use self::solver::Solver;
pub use self::step::Step;
pub use self::write::{Chunk, Diagnostic, ReportFormat, Writer};
