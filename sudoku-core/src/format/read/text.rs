//! A line of text, and its reduction to one plain byte for each character.

use std::borrow::Cow;
use std::ops::Range;

use super::options::ReadOptions;
use crate::support::{Position, one_line};

/// Stands for a character with no meaning in a puzzle.
const OTHER: u8 = 0xFF;

/// The parsers look only at `bytes`, whose indices are columns less one. Labels and messages
/// quote the original.
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) bytes: Cow<'a, [u8]>,
    original: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn new(number: u64, original: &'a str, options: &ReadOptions) -> Self {
        let is_simple = |byte| matches!(byte, b' '..=b'~' | b'\t');
        let bytes = if original.bytes().fold(true, |all, byte| all & is_simple(byte)) {
            Cow::Borrowed(original.as_bytes())
        } else {
            let custom = |c| options.symbols.as_ref()?.stand_in(c);
            original.chars().map(|c| custom(c).unwrap_or_else(|| reduce(c))).collect()
        };
        Self { number, bytes, original }
    }

    pub(super) fn position(&self, index: usize) -> Position {
        Position { line: self.number, column: index + 1 }
    }

    pub(super) fn whole(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    pub(super) fn original(&self, span: Range<usize>) -> &'a str {
        if self.original.len() == self.bytes.len() {
            return &self.original[span];
        }
        let offset = |index| {
            self.original.char_indices().nth(index).map_or(self.original.len(), |(at, _)| at)
        };
        &self.original[offset(span.start)..offset(span.end)]
    }

    /// A piece of the line, fit for a message.
    pub(super) fn quote(&self, span: Range<usize>) -> String {
        const MAX_CHARACTERS: usize = 24;
        let shown = span.start..span.end.min(span.start + MAX_CHARACTERS);
        let more = if shown == span { "" } else { "..." };
        format!("'{}{more}'", one_line(self.original(shown)))
    }

    /// `span` without the bytes at its ends that `is_padding` accepts.
    pub(super) fn trim(&self, span: Range<usize>, is_padding: impl Fn(u8) -> bool) -> Range<usize> {
        let bytes = &self.bytes[span.clone()];
        let is_content = |&byte: &u8| !is_padding(byte);
        match (bytes.iter().position(is_content), bytes.iter().rposition(is_content)) {
            (Some(first), Some(last)) => span.start + first..span.start + last + 1,
            _ => span.start..span.start,
        }
    }

    /// The stretches of `span` between separators, empty ones included.
    pub(super) fn fields(
        &self,
        span: Range<usize>,
        is_separator: impl Fn(u8) -> bool + Clone,
    ) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut start = span.start;
        self.bytes[span].split(move |&byte| is_separator(byte)).map(move |field| {
            let range = start..start + field.len();
            start = range.end + 1;
            range
        })
    }

    pub(super) fn words(
        &self,
        span: Range<usize>,
        is_separator: impl Fn(u8) -> bool + Clone,
    ) -> impl Iterator<Item = Range<usize>> + Clone {
        self.fields(span, is_separator).filter(|field| !field.is_empty())
    }

    /// The line up to a `#` comment, if it has one.
    pub(super) fn before_comment(&self) -> Range<usize> {
        /// What a spreadsheet puts in a cell that has gone wrong.
        const CELL_ERRORS: [&[u8]; 6] =
            [b"#DIV/0!", b"#N/A", b"#NAME?", b"#NUM!", b"#REF!", b"#VALUE!"];
        let starts_comment = |&at: &usize| {
            (at == 0 || is_space(self.bytes[at - 1]))
                && !CELL_ERRORS.iter().any(|error| self.bytes[at..].starts_with(error))
        };
        0..memchr::memchr_iter(b'#', &self.bytes).find(starts_comment).unwrap_or(self.bytes.len())
    }
}

fn reduce(character: char) -> u8 {
    match character {
        ' '..='~' | '\t' => character as u8,
        // Ctrl-Z ends a DOS text file.
        _ if character.is_whitespace() || character == '\u{1A}' => b' ',
        '！'..='～' => (u32::from(character) - 0xFEE0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '‘' | '’' | '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => b'|',
        '─'..='╿' => b'=',
        _ => OTHER,
    }
}

/// A set of bytes that is tested without a branch, since the cells of a puzzle are unpredictable.
pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(super) const fn of(mut bytes: &[u8]) -> Self {
        let mut members = [false; 256];
        while let [byte, rest @ ..] = bytes {
            members[*byte as usize] = true;
            bytes = rest;
        }
        Self(members)
    }

    #[inline]
    pub(super) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The marks that people use for a blank, apart from 0.
pub(super) fn is_blank_mark(byte: u8) -> bool {
    const MARKS: ByteSet = ByteSet::of(b"._-*?xX");
    MARKS.has(byte)
}

/// The number that `digits` spell, or `usize::MAX` if it is larger than that.
pub(super) fn whole_number(digits: &[u8]) -> Option<usize> {
    let append = |number: usize, &byte: &u8| {
        let digit = char::from(byte).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit as usize))
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}
