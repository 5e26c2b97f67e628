//! A cursor in the text at hand. A parser looks ahead by cloning it.
//!
//! A parser that reaches the end of that text sees the end of the input. If more may come, its
//! work is dropped and done again later, which is why timing changes nothing.

use std::borrow::Cow;
use std::cell::Cell;

use bstr::ByteSlice;

use super::bytes::{count, leading};
use crate::support::Position;

/// Some text, usually one line without its end, and where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) start: Position,
}

impl<'a> Line<'a> {
    /// The place of a byte. It takes a pass over the text before it.
    pub(crate) fn position(self, offset: usize) -> Position {
        let before = &self.text[..offset];
        let characters = |text| count(text, |byte| byte & 0xC0 != 0x80);
        match memchr::memrchr(b'\n', before) {
            None => Position { column: self.start.column + characters(before), ..self.start },
            Some(end) => Position {
                line: self.start.line + memchr::memchr_iter(b'\n', before).count() as u64,
                column: 1 + characters(&before[end + 1..]),
            },
        }
    }

    /// The text from `offset` on.
    pub(crate) fn after(self, offset: usize) -> Self {
        Self { text: &self.text[offset..], start: self.position(offset) }
    }
}

#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: Line<'a>,
    /// Set when a parser needs text that has not come yet. There is none if all is at hand.
    needs_more: Option<&'a Cell<bool>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(rest: Line<'a>, needs_more: Option<&'a Cell<bool>>) -> Self {
        Self { rest, needs_more }
    }

    /// All the text at hand. Whoever reaches its end must call [`hit_end`](Self::hit_end).
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest.text
    }

    pub(crate) fn hit_end(&self) {
        self.needs_more.inspect(|flag| flag.set(true));
    }

    #[inline]
    pub(crate) fn start(&self) -> Position {
        self.rest.start
    }

    /// The next line, without moving on.
    #[inline]
    pub(crate) fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// The first bytes of the next line, which may be too long to hold.
    #[inline]
    pub(crate) fn glance(&self, most: usize) -> &'a [u8] {
        self.glance_at(0, most)
    }

    /// The same, from `offset` on.
    #[inline]
    pub(crate) fn glance_at(&self, offset: usize, most: usize) -> &'a [u8] {
        let start = &self.rest()[offset..self.rest().len().min(offset + most)];
        let end = memchr::memchr(b'\n', start);
        if end.is_none() && start.len() < most {
            self.hit_end();
        }
        &start[..end.unwrap_or(start.len())]
    }

    /// Moves past `length` bytes, and returns them.
    pub(crate) fn advance(&mut self, length: usize) -> Line<'a> {
        let passed = Line { text: &self.rest()[..length], ..self.rest };
        self.rest = self.rest.after(length);
        passed
    }

    /// Moves past `length` bytes of whole lines, to the one that has `number`.
    pub(crate) fn skip_lines(&mut self, length: usize, number: u64) {
        if length > 0 {
            self.rest = Line { text: &self.rest()[length..], start: Position::start_of(number) };
        }
    }

    /// Moves past the bytes that `is_skipped` accepts, and returns the next.
    pub(crate) fn skip_bytes(&mut self, is_skipped: impl Fn(u8) -> bool) -> Option<u8> {
        let length = leading(self.rest(), is_skipped);
        if length > 0 {
            self.advance(length);
        }
        if self.rest().is_empty() {
            self.hit_end();
        }
        self.rest().first().copied()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let Line { text, start } = self.rest;
        let (line, rest) = match memchr::memchr(b'\n', text) {
            Some(end) => (&text[..end], &text[end + 1..]),
            None if self.needs_more.is_none() && !text.is_empty() => (text, &text[text.len()..]),
            None => {
                self.hit_end();
                return None;
            }
        };
        self.rest = Line { text: rest, start: Position::start_of(start.line + 1) };
        Some(Line { text: line, start })
    }
}

/// `text` with ASCII for the characters that word processors and web pages put in its place.
#[inline]
pub(crate) fn plain(text: &[u8]) -> Cow<'_, [u8]> {
    if text.iter().fold(true, |all, &byte| all & byte.is_ascii() & (byte != CONTROL_Z)) {
        return text.into();
    }
    let mut plain = Vec::with_capacity(text.len());
    for (start, end, character) in text.char_indices() {
        match (character, look_alike(character)) {
            ('\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}', _) => {}
            ('…', _) => plain.extend_from_slice(b"..."),
            (_, Some(byte)) => plain.push(byte),
            (_, None) => plain.extend_from_slice(&text[start..end]),
        }
    }
    plain.into()
}

/// It ends a DOS text file.
const CONTROL_Z: u8 = 0x1A;

/// The ASCII character that `character` is, or stands for.
pub(crate) fn look_alike(character: char) -> Option<u8> {
    Some(match character {
        _ if character == char::from(CONTROL_Z) => b' ',
        _ if character.is_ascii() => character as u8,
        _ if character.is_whitespace() => b' ',
        '！'..='～' => (u32::from(character) - 0xFEE0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '‘' | '’' | '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => b'|',
        '─'..='╿' => b'=',
        _ => return None,
    })
}
