//! What the five tools share. It is private to them, and any release may change any of it.

mod advice;
mod args;
mod book;
mod document;
mod input;
mod launch;
mod output;
mod output_file;
mod pipeline;
mod progress;
mod report;
mod sink;
mod status;
mod voice;

pub use self::advice::with_advice;
pub use self::args::*;
pub use self::book::SheetArgs;
pub use self::input::{Input, Inputs, Place};
pub use self::launch::launch;
pub use self::output::Output;
pub use self::output_file::OutputFile;
pub use self::report::ReportFormat;
pub use self::sink::Sink;
pub use self::status::Status;

/// What the tools need beyond the documented library.
pub mod internal {
    // Streams of borrowed puzzles, which need no allocation for each.
    pub use crate::format::{Alphabet, BatchSize, Field, Item, Record, check_writable};
    pub use crate::model::{Batch, GridView, MAX_SEARCH_SIZE, MAX_SIZE, PuzzleView};
    // Checking and filling in batches, and answers in free text.
    pub use crate::format::{FoundGrid, find_grids};
    pub use crate::search::finish_by_singles;
    pub use crate::verify::Workers;
    // The textbook algorithms, with their counters.
    pub use crate::api::forced_step;
    pub use crate::search::{
        Algorithm, Counters, Event, Inference, Order, Propagated, Searcher, Select, Strategy,
        Tally, propagate,
    };
    pub use crate::support::Limit;
    // Numbered puzzles with their solutions, for any thread or machine to make.
    pub use crate::generate::{
        CluePattern, Flaw, Generated, MAX_MINIMAL_SIZE, NewRules, Request, Revision, Series,
    };
    pub use crate::logic::{Rating, Technique};
    // Words for messages.
    pub use crate::support::{counted, escape_markup, listed, quoted};
}

/// Every layer, for the integration tests and the fuzzer.
pub mod testing {
    pub use crate::format::*;
    pub use crate::generate::*;
    pub use crate::logic::*;
    pub use crate::model::*;
    pub use crate::search::*;
    pub use crate::support::*;
    pub use crate::transform::*;
    pub use crate::verify::*;
}
