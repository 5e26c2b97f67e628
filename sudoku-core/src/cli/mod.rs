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

/// The parts of the library that only the tools use.
pub mod internal {
    pub use crate::format::*;
    pub use crate::generate::*;
    pub use crate::logic::*;
    pub use crate::model::*;
    pub use crate::search::*;
    pub use crate::support::*;
    pub use crate::transform::*;
    pub use crate::verify::*;
}
