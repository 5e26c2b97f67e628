//! The file formats.
//!
//! `stream` decodes the bytes. Where a puzzle may start, `fast` and then `sniff` are offered the
//! text, and the first parser that accepts it reads it. A line that all decline is prose.
//! `context` gives a puzzle the title and the words that stood above it.

mod batch;
mod context;
mod fast;
mod hints;
mod name;
mod outside;
mod parse;
mod reader;
pub(crate) mod record;
mod scan;
mod sniff;
mod stream;
mod text;
pub(crate) mod writer;

pub use self::batch::{BatchSize, Item, Record, Records};
pub use self::name::Format;
pub use self::parse::{Alphabet, ReadOptions};
pub(crate) use self::parse::{ByteSet, is_border, split_symbols, split_words};
pub use self::reader::Reader;
pub use self::record::fields::Fields;
pub(crate) use self::record::value::read_field;
pub use self::record::write::Field;
pub(crate) use self::scan::*;
pub use self::stream::{Pausable, Stream};
