//! What the parsers share: a cursor, the tokeniser, the values of cells, and what they hand back.

mod alphabet;
mod bytes;
mod cells;
mod clean;
mod entry;
mod kind;
mod lines;
mod options;
mod step;
mod values;

pub use self::alphabet::*;
pub(crate) use self::bytes::*;
pub(crate) use self::cells::*;
pub(crate) use self::clean::*;
pub(crate) use self::entry::*;
pub(crate) use self::kind::*;
pub(crate) use self::lines::*;
pub use self::options::*;
pub(crate) use self::step::*;
pub(crate) use self::values::*;
