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
    pub use crate::format::read::{Alphabet, BatchSize, Item, ReadOptions, Record, Records};
    pub use crate::format::write::{Sheets, check_writable};
    pub use crate::generate::*;
    pub use crate::logic::*;
    pub use crate::model::*;
    pub use crate::search::*;
    pub use crate::support::*;
    pub use crate::transform::*;
    pub use crate::verify::*;
}
