//! The file formats. Reading is a one-way street:
//!
//! 1. `source` turns bytes in any encoding into lines.
//! 2. `frame` says where the next puzzle's text starts and ends, asking `detect` about each line.
//! 3. `parse` hands that text to the file of its format, which also has the format's writer.
//! 4. `assemble` adds the title and the variant's words that stood above it.
//!
//! `stream` drives these, and tries the `stencil` of the last puzzle first.

// What the formats share.
mod alphabet;
mod batch;
mod cells;
mod delimited;
mod literal;
mod name;
mod numbered;
mod options;
mod parsed;
pub(crate) mod record;
mod row;
mod source;
mod split;
mod token;
mod value;
mod variant;
mod word;

// The formats.
mod block;
mod csv;
mod grid;
mod hodoku;
mod homemade;
mod json;
mod jsonl;
mod killer;
mod line;
mod marks;
mod opensudoku;
mod solo;
mod sukaku;
mod table;
mod triples;

// Reading and writing any of them.
mod assemble;
mod boards;
mod detect;
mod frame;
mod free_text;
mod holes;
mod judge;
mod parse;
mod reader;
mod stand_in;
mod stencil;
mod stream;
mod words_line;
pub(crate) mod writer;

pub use self::alphabet::Alphabet;
pub use self::batch::{BatchSize, Item, Record, Records};
pub use self::free_text::*;
pub use self::name::Format;
pub use self::options::ReadOptions;
pub use self::reader::Reader;
pub use self::record::field::Field;
pub use self::record::fields::Fields;
pub use self::source::Pausable;
pub(crate) use self::stand_in::{answer_part, read_field, read_text};
pub use self::stream::Stream;
pub(crate) use self::variant::parse_boxes;
pub use self::variant::{VariantWords, split_list};
pub use self::writer::check_writable;
pub(crate) use crate::cnf;
