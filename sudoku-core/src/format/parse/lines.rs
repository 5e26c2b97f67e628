//! A cursor in the text at hand. A parser looks ahead by copying it.
//!
//! A parser that reaches the end of that text sees the end of the input. If more may come, its
//! work is dropped and done again later, which is why timing changes nothing.

use std::cell::Cell;

use super::bytes::{count, leading};
use super::options::ReadOptions;
use crate::support::Position;

/// Some text, usually one line without its end; where it starts; and the options in force there.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) start: Position,
    pub(crate) options: &'a ReadOptions,
}

impl<'a> Line<'a> {
    /// Text that has no place in the input.
    pub(crate) fn of(text: &'a [u8], options: &'a ReadOptions) -> Self {
        Self { text, start: Position::start_of(1), options }
    }

    /// The text from `offset` on. It takes a pass over the text before it.
    pub(crate) fn after(self, offset: usize) -> Self {
        let (before, text) = self.text.split_at(offset);
        let characters = |text| count(text, |byte| byte & 0xC0 != 0x80);
        let start = match memchr::memrchr(b'\n', before) {
            None => Position { column: self.start.column + characters(before), ..self.start },
            Some(end) => Position {
                line: self.start.line + memchr::memchr_iter(b'\n', before).count() as u64,
                column: 1 + characters(&before[end + 1..]),
            },
        };
        Self { text, start, ..self }
    }

    pub(crate) fn part(self, span: std::ops::Range<usize>) -> Self {
        Self { text: &self.text[span.clone()], ..self.after(span.start) }
    }

    /// A cursor in this text alone.
    pub(crate) fn lines(self) -> Lines<'a> {
        Lines { rest: self, needs_more: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    /// All the text at hand. Whoever reaches its end must call [`hit_end`](Self::hit_end).
    pub(crate) rest: Line<'a>,
    /// Set when a parser needs text that has not come yet. There is none if all is at hand.
    pub(crate) needs_more: Option<&'a Cell<bool>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn hit_end(&self) {
        self.needs_more.inspect(|flag| flag.set(true));
    }

    /// The next line, without moving on.
    #[inline]
    pub(crate) fn peek(mut self) -> Option<Line<'a>> {
        self.next()
    }

    /// The first bytes of the line that starts at `offset`, which may be too long to hold.
    #[inline]
    pub(crate) fn glance(&self, offset: usize) -> &'a [u8] {
        const MOST: usize = 400;
        let start = &self.rest.text[offset..self.rest.text.len().min(offset + MOST)];
        let end = memchr::memchr(b'\n', start);
        if end.is_none() && start.len() < MOST {
            self.hit_end();
        }
        &start[..end.unwrap_or(start.len())]
    }

    /// Moves past `length` bytes, and returns them.
    pub(crate) fn advance(&mut self, length: usize) -> Line<'a> {
        let passed = Line { text: &self.rest.text[..length], ..self.rest };
        self.rest = self.rest.after(length);
        passed
    }

    /// Moves past the bytes that `is_skipped` accepts, and returns the next.
    pub(crate) fn skip_bytes(&mut self, is_skipped: impl Fn(u8) -> bool) -> Option<u8> {
        self.advance(leading(self.rest.text, is_skipped));
        if self.rest.text.is_empty() {
            self.hit_end();
        }
        self.rest.text.first().copied()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let Line { text, start, options } = self.rest;
        let (line, rest) = match memchr::memchr(b'\n', text) {
            Some(end) => (&text[..end], &text[end + 1..]),
            None if self.needs_more.is_none() && !text.is_empty() => (text, &text[text.len()..]),
            None => {
                self.hit_end();
                return None;
            }
        };
        self.rest = Line { text: rest, start: Position::start_of(start.line + 1), options };
        Some(Line { text: line, start, options })
    }
}
