//! The file formats.
//!
//! `source` decodes the bytes, and `lines` walks through the text. Where a puzzle may start,
//! `sniff` offers the text to each parser in turn, and the first that accepts it reads it. A line
//! that all decline is prose. `context` adds the title and the words that stood above a puzzle,
//! and `stream` drives it all, after offering the text to `fast`.

// What the parsers share.
mod batch;
mod hints;
mod name;
mod parse;

// The formats.
mod outside;
pub(crate) mod record;
mod scan;
mod text;

// Reading and writing any of them.
mod context;
mod fast;
mod reader;
mod sniff;
mod source;
mod step;
mod stream;
mod words;
pub(crate) mod writer;

pub use self::batch::{BatchSize, Item, Record, Records};
pub use self::name::Format;
pub use self::parse::alphabet::Alphabet;
pub use self::parse::options::ReadOptions;
pub use self::reader::Reader;
pub use self::record::field::Field;
pub use self::record::fields::Fields;
pub(crate) use self::record::value::read_field;
pub(crate) use self::scan::*;
pub use self::source::Pausable;
pub(crate) use self::source::read_text;
pub use self::stream::Stream;
pub(crate) use self::writer::check_writable;
