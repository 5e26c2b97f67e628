//! Looking ahead in an input, as if all of it were there.
//!
//! A window reads whatever it is asked for, so what is seen through it never depends on timing.
//! The one exception is marked: rather than wait while results are ready, it may pretend that the
//! input has ended. Its user then drops what it has made of that, and starts again later.

use super::buffer::{Buffer, Pausable};
use super::bytes::{characters, line_length};
use super::text::Text;
use crate::support::Position;

/// No puzzle's text is longer than this, so nothing beyond it is shown.
const MAX_BYTES: u64 = 32 << 20;

/// A place in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: usize,
}

impl Cursor {
    pub(crate) const START: Self = Self { offset: 0, line: 1, column: 1 };

    pub(crate) fn position(self) -> Position {
        Position { line: self.line, column: self.column }
    }

    /// The start of the next line, when `length` bytes of this one are left.
    #[inline]
    pub(crate) fn next_line(self, length: usize) -> Self {
        Self { offset: self.offset + length as u64 + 1, line: self.line + 1, column: 1 }
    }

    /// The place after `text`, which starts here and holds no line end.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        Self {
            offset: self.offset + text.len() as u64,
            column: self.column + characters(text),
            ..self
        }
    }
}

/// The input from one place on.
pub(crate) struct Window<'a> {
    buffer: &'a mut Buffer,
    input: &'a mut dyn Pausable,
    start: Cursor,
    may_pause: bool,
    has_paused: bool,
    /// The latest line that has been looked at.
    last_line: u64,
}

impl<'a> Window<'a> {
    pub(crate) fn new(
        buffer: &'a mut Buffer,
        input: &'a mut dyn Pausable,
        start: Cursor,
        may_pause: bool,
    ) -> Self {
        Self { buffer, input, start, may_pause, has_paused: false, last_line: 0 }
    }

    /// Whether it has pretended that the input had ended.
    pub(crate) fn has_paused(&self) -> bool {
        self.has_paused
    }

    /// Whether it has shown anything from the line of `end` on.
    pub(crate) fn has_shown(&self, end: Cursor) -> bool {
        self.last_line >= end.line
    }

    /// How many bytes `at` is from the start.
    #[inline]
    pub(crate) fn distance(&self, at: Cursor) -> usize {
        (at.offset - self.start.offset) as usize
    }

    /// The text from `at` on. Only its first line is sure to be there, so only that may be used.
    #[inline]
    pub(crate) fn rest(&mut self, at: Cursor) -> Option<&[u8]> {
        self.last_line = self.last_line.max(at.line);
        let is_in_reach = at.offset - self.start.offset <= MAX_BYTES;
        let is_there =
            is_in_reach && (!self.buffer.lines_from(at.offset).is_empty() || self.read_to(at));
        is_there.then(|| self.buffer.lines_from(at.offset))
    }

    /// The line from `at` on, without its end, and the start of the next.
    #[inline]
    pub(crate) fn line(&mut self, at: Cursor) -> Option<(&[u8], Cursor)> {
        let rest = self.rest(at)?;
        let length = line_length(rest);
        Some((&rest[..length], at.next_line(length)))
    }

    /// The text between two places that have been shown.
    pub(crate) fn text(&self, start: Cursor, end: Cursor) -> Text<'_> {
        let bytes = &self.buffer.lines_from(start.offset)[..(end.offset - start.offset) as usize];
        Text { bytes, start: start.position() }
    }

    #[cold]
    fn read_to(&mut self, at: Cursor) -> bool {
        while self.buffer.lines_from(at.offset).is_empty() {
            if self.buffer.is_exhausted || self.has_paused {
                return false;
            }
            let would_wait = |bytes| self.input.would_wait(bytes);
            self.has_paused = self.may_pause && self.buffer.last_read.is_some_and(would_wait);
            if !self.has_paused {
                self.buffer.refill(self.input, self.start.offset, at.line);
            }
        }
        true
    }
}
