//! A piece of an input that knows where it is.

use std::ops::Range;

use super::bytes::{characters, count, line_length};
use crate::support::Position;

/// UTF-8 of any number of lines, and where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) start: Position,
}

impl<'a> Text<'a> {
    pub(crate) fn new(text: &'a str, start: Position) -> Self {
        Self { bytes: text.as_bytes(), start }
    }

    /// The text; or as much of it as is whole characters.
    pub(crate) fn as_str(self) -> &'a str {
        str::from_utf8(self.bytes)
            .unwrap_or_else(|_| self.bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// The place of a byte. It takes a pass over the text, so it is for messages.
    pub(crate) fn position(self, offset: usize) -> Position {
        let before = &self.bytes[..offset.min(self.bytes.len())];
        match memchr::memrchr(b'\n', before) {
            None => Position { column: self.start.column + characters(before), ..self.start },
            Some(end) => Position {
                line: self.start.line + count(before, |byte| byte == b'\n') as u64,
                column: 1 + characters(&before[end + 1..]),
            },
        }
    }

    pub(crate) fn slice(self, span: Range<usize>) -> Self {
        Self { start: self.position(span.start), bytes: &self.bytes[span] }
    }

    /// Each line without its end, and its offset.
    #[inline]
    pub(crate) fn lines(self) -> impl Iterator<Item = (Self, usize)> + Clone {
        let (mut offset, mut start) = (0, self.start);
        std::iter::from_fn(move || {
            let rest = self.bytes.get(offset..).filter(|rest| !rest.is_empty())?;
            let line = (Self { bytes: &rest[..line_length(rest)], start }, offset);
            (offset, start) = (offset + line.0.bytes.len() + 1, Position::start_of(start.line + 1));
            Some(line)
        })
    }

    pub(crate) fn first_line(self) -> Self {
        Self { bytes: &self.bytes[..line_length(self.bytes)], ..self }
    }
}
