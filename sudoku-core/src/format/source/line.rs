//! A line of text, and its reduction to one plain byte for each character.

use std::borrow::Cow;
use std::ops::Range;

use super::bytes::is_space;
use super::text::Text;
use crate::format::alphabet::Alphabet;
use crate::support::{Position, quoted};

/// Stands for a character with no meaning in a puzzle.
const OTHER: u8 = 0xFF;

/// The parsers look only at `bytes`, and spans are in those. Labels and messages quote the
/// original.
pub(crate) struct Line<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    original: Text<'a>,
    /// Where each of `bytes` is in the original; empty if they are the same.
    offsets: Vec<u32>,
}

impl<'a> Line<'a> {
    #[inline]
    pub(crate) fn new(original: Text<'a>, symbols: Option<&Alphabet>) -> Self {
        let is_simple = |byte| matches!(byte, b' '..=b'~' | b'\t');
        match original.bytes.iter().fold(true, |all, &byte| all & is_simple(byte)) {
            true => Self { bytes: original.bytes.into(), original, offsets: Vec::new() },
            false => Self::reduced(original, symbols),
        }
    }

    fn reduced(original: Text<'a>, symbols: Option<&Alphabet>) -> Self {
        let (mut bytes, mut offsets) = (Vec::new(), Vec::new());
        for (offset, character) in original.as_str().char_indices() {
            let copies = match character {
                '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => 0,
                // Word processors turn three dots, which here are three blanks, into one character.
                '…' => 3,
                _ => 1,
            };
            let own = symbols.and_then(|symbols| symbols.stand_in(character));
            bytes.resize(bytes.len() + copies, own.unwrap_or_else(|| reduce(character)));
            offsets.resize(bytes.len(), offset as u32);
        }
        offsets.push(original.bytes.len() as u32);
        Self { bytes: bytes.into(), original, offsets }
    }

    pub(crate) fn number(&self) -> u64 {
        self.original.start.line
    }

    pub(crate) fn position(&self, index: usize) -> Position {
        Position { column: self.original.start.column + index, ..self.original.start }
    }

    pub(crate) fn whole(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// Where one of `bytes` is in the original.
    #[inline]
    pub(crate) fn offset(&self, index: usize) -> usize {
        self.offsets.get(index).map_or(index, |&offset| offset as usize)
    }

    /// The original of a span.
    pub(crate) fn text(&self, span: Range<usize>) -> Text<'a> {
        let bytes = &self.original.bytes[self.offset(span.start)..self.offset(span.end)];
        Text { bytes, start: self.position(span.start) }
    }

    pub(crate) fn original(&self, span: Range<usize>) -> &'a str {
        self.text(span).as_str()
    }

    /// A piece of the line, fit for a message.
    pub(crate) fn quote(&self, span: Range<usize>) -> String {
        quoted(self.original(span))
    }

    /// `span` without the bytes at its ends that `is_padding` accepts.
    #[inline]
    pub(crate) fn trim(&self, span: Range<usize>, is_padding: impl Fn(u8) -> bool) -> Range<usize> {
        let bytes = &self.bytes[span.clone()];
        let is_content = |&byte: &u8| !is_padding(byte);
        match (bytes.iter().position(is_content), bytes.iter().rposition(is_content)) {
            (Some(first), Some(last)) => span.start + first..span.start + last + 1,
            _ => span.start..span.start,
        }
    }

    /// The line without the white space at its ends.
    pub(crate) fn trimmed(&self) -> &[u8] {
        self.bytes.trim_ascii()
    }

    /// The stretches of `span` between separators, empty ones included.
    pub(crate) fn fields(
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

    pub(crate) fn words(
        &self,
        span: Range<usize>,
        is_separator: impl Fn(u8) -> bool + Clone,
    ) -> impl Iterator<Item = Range<usize>> + Clone {
        self.fields(span, is_separator).filter(|field| !field.is_empty())
    }

    /// The line up to a `#` comment, if it has one.
    pub(crate) fn before_comment(&self) -> Range<usize> {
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
        ' '..='~' | '\t' | '\0' => character as u8,
        // Ctrl-Z ends a DOS text file.
        _ if character.is_whitespace() || character == '\u{1A}' => b' ',
        '！'..='～' => (u32::from(character) - 0xFEE0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '□' | '…' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '‘' | '’' | '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => b'|',
        '─'..='╿' => b'=',
        _ => OTHER,
    }
}
