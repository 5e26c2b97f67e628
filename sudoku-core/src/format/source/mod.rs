//! From bytes to lines. Whatever the encoding and the line ends, the rest of the reader sees
//! UTF-8 in which every line ends with a line feed.

mod buffer;
mod bytes;
mod decode;
mod line;
mod text;
mod window;

pub(crate) use self::buffer::Buffer;
pub use self::buffer::Pausable;
pub(super) use self::bytes::*;
pub(super) use self::line::Line;
pub(super) use self::text::Text;
pub(super) use self::window::{Cursor, Window};
