//! The file formats.

mod alphabet;
mod block;
pub(crate) mod cnf;
mod csv;
pub(crate) mod draw;
mod fields;
mod free_text;
mod grid;
mod json;
mod jsonl;
mod line;
mod marks;
mod name;
pub(crate) mod read;
mod record;
mod sukaku;
pub(crate) mod table;
mod triples;
mod variant;
pub(crate) mod writer;

pub use self::alphabet::Alphabet;
use self::alphabet::SYMBOLS;
use self::block::TITLE_PREFIX;
pub use self::fields::Field;
#[allow(unused_imports, unreachable_pub)]
pub use self::free_text::*;
pub use self::name::Format;
pub use self::read::ReadOptions;
pub use self::record::{BatchSize, Item, Record, Records};
pub(crate) use self::variant::parse_boxes;
pub use self::variant::{VariantWords, split_list, words as variant_words};
pub use self::writer::check_writable;
