//! Writing a file. Any thread makes the text of its puzzles as a chunk, and one writer joins those.

mod chunk;
mod diagnostic;
mod table;
mod writer;

pub use self::chunk::{Chunk, ReportFormat};
pub use self::diagnostic::Diagnostic;
pub use self::writer::Writer;
