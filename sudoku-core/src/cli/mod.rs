//! What the five tools share. It is private to them, and any release may change any of it.

mod args;
mod input;
mod launch;
mod output;
mod pipeline;
mod progress;
mod report;
mod sink;
mod status;

pub use self::args::{
    InputArgs, Jobs, SheetArgs, TimeoutArg, fresh_seed, parse_box, writable_format,
};
pub use self::input::{Input, Inputs, Place};
pub use self::launch::launch;
pub use self::output::Output;
pub use self::report::{Field, ReportFormat};
pub use self::sink::Sink;
pub use self::status::Status;

/// The parts of the library that only the tools use.
pub mod internal {
    pub use crate::budget::Limit;
    pub use crate::canonical::canonical;
    pub use crate::clash::{Clash, clashes};
    pub use crate::csp::{Inference, Order, Propagated, Select, Strategy, propagate};
    pub use crate::format::read::{Alphabet, BatchSize, Item, ReadOptions, Record, Records};
    pub use crate::format::write::{Sheets, check_writable};
    pub use crate::generate::{Generated, Generator, Request, Symmetry};
    pub use crate::grade::grade_deduced;
    pub use crate::grid::{Batch, GridView};
    pub use crate::logic::{Contradiction, Deduced, Reasoner, Rules, Step, Technique, Watch};
    pub use crate::outcome::{Counters, Event, Observer, Tally};
    pub use crate::shape::{MAX_SEARCH_SIZE, MAX_SIZE};
    pub use crate::shuffle::shuffled;
    pub use crate::solve::{Algorithm, Keep, Solver};
    pub use crate::verify::Workers;
    pub use crate::words::{counted, escape_markup, one_line};
}
