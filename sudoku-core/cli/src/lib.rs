//! What the five tools share: common flags, their files, worker threads, messages and the exit
//! status. It is built on the library's public items alone, and any release may change any of it.

mod args;
mod input;
mod launch;
mod output;
mod output_file;
mod pipeline;
mod program_name;
mod progress;
mod sink;
mod status;

pub use self::args::*;
pub use self::input::{Input, Inputs, Place, describe};
pub use self::launch::launch;
pub use self::output::Output;
pub use self::output_file::OutputFile;
pub use self::sink::Sink;
pub use self::status::Status;
