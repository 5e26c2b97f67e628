//! The framer: it says where the next thing in an input ends, and what kind of thing it is.
//!
//! It changes nothing but its scratch rows, and it looks ahead only as far as it must. So a frame
//! depends on the bytes and on the [`Context`] alone, and can be made again after a pause.

mod board;
mod brackets;
mod context;
mod numbers;
mod scanner;
mod start;
mod table;

pub(super) use self::context::{Context, Frame, Note, Past, Place};
pub(super) use self::scanner::Scanner;
pub(super) use self::start::next_frame;
