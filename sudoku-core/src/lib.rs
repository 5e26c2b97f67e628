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
//! variant, pencil marks and a label. The five tools are built on these types:
//!
//! | To | Use |
//! |---|---|
//! | Read and write files in any [`Format`] | [`Reader`], [`Writer`] |
//! | Solve and count | [`Solver`] |
//! | Fill by logic, grade, rate and hint | [`Filler`] |
//! | Make new puzzles | [`Generator`] |
//! | Judge and score answers | [`Checker`] |
//! | Print pages | [`Book`] |
//!
//! Most programs need no more. [`stream`] is for records with their fields, and for millions of
//! puzzles on several threads. [`textbook`] has the classic search algorithms, with their counters.
//!
//! What these pages show stays working in every later release.

#![warn(missing_docs)]

// A folder uses only those above it. The empty lines keep rustfmt from sorting them.
mod support;

mod model;

mod rules;

mod cnf;

mod draw;

mod format;

mod verify;

mod logic;

mod search;

mod transform;

mod generate;

mod answers;

mod api;

#[cfg(test)]
mod testing;

pub use crate::answers::{AnswerStatus, Assessment, Checker};
pub use crate::api::{
    Book, BookOptions, Filler, Generator, Grading, Hint, Ratings, Solver, Step, Writer,
};
pub use crate::draw::{Length, Paper};
pub use crate::format::{Alphabet, Format, ReadOptions, Reader};
pub use crate::generate::{Flaw, Symmetry, generate};
pub use crate::logic::Rules;
pub use crate::model::{Clash, Grid, Puzzle, Shape};
pub use crate::search::{Difficulty, Grade, Outcome, count_solutions, grade, solve};
pub use crate::support::{Budget, Error, ErrorKind};
pub use crate::verify::{Verdict, verify};

/// Puzzles in batches, borrowed and with their records, so that a stream needs no allocation for
/// each and can be shared among threads.
///
/// A [`Stream`](stream::Stream) fills [`Records`](stream::Records). A worker puts its results in a
/// [`Chunk`](stream::Chunk), and one [`Writer`] takes the chunks in order.
///
/// ```
/// use sudoku_core::stream::{Batch, BatchSize, Chunk, Field, Records, Stream};
/// use sudoku_core::{Format, ReadOptions, Solver, Writer};
///
/// let file = "id,puzzle\n7,12.....2.34.4...\n".as_bytes();
/// let (mut records, mut solved) = (Records::default(), Batch::default());
/// Stream::new(file, ReadOptions::default()).fill(&mut records, BatchSize::puzzles(1000));
/// Solver::new().count_batch(records.puzzles(), 1, Some(&mut solved))?;
///
/// let (mut chunk, mut writer) = (Chunk::default(), Writer::new(Vec::new()));
/// for (record, solution) in records.iter().zip(solved.iter()) {
///     chunk.push(record, &[("solution", Field::Puzzle(solution))], Format::Table)?;
/// }
/// assert!(writer.append(&mut chunk)?.is_none());
/// assert_eq!(writer.get_mut(), b"id,puzzle,solution\n7,12.....2.34.4...,1234341223414123\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod stream {
    pub use crate::answers::{AnswerBatch, Checked, FoundAnswer};
    pub use crate::api::{Chunk, Diagnostic, Identity, PuzzleSeries, ReportFormat};
    pub use crate::format::{BatchSize, Field, Fields, Item, Pausable, Record, Records, Stream};
    pub use crate::model::{Batch, PuzzleView};
    pub use crate::verify::Workers;
}

/// Backtracking, dancing links and min-conflicts as the textbooks give them, and what a search
/// reports.
///
/// ```
/// use sudoku_core::textbook::{Algorithm, Inference, Order, Select, Strategy};
/// use sudoku_core::{Puzzle, Solver};
///
/// let (inference, select, order) = (Inference::ForwardChecking, Select::Static, Order::Natural);
/// let solver = Solver::new().algorithm(Algorithm::Backtracking(Strategy { inference, select, order }));
/// let puzzle: Puzzle = "12.....2.34.4...".parse()?;
/// let (tally, counters) = solver.search(puzzle.view(), 1, None, &mut |_| {})?;
/// assert_eq!((tally.solutions, counters.checks), (1, Some(119)));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub mod textbook {
    pub use crate::api::{Propagation, propagate};
    pub use crate::search::{
        Algorithm, Counters, Event, Inference, Observer, Order, Select, Strategy, Tally,
    };
    pub use crate::support::Limit;
}
