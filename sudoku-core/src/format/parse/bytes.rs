//! Small questions about bytes, and ways to clean text.

use std::borrow::Cow;

use bstr::ByteSlice;
use regex_lite::Regex;

use crate::support::{one_line, quoted};

/// A set of bytes that is tested without a branch, since the cells of a puzzle are unpredictable.
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const fn of(mut bytes: &[u8]) -> Self {
        let mut members = [false; 256];
        while let [byte, rest @ ..] = bytes {
            members[*byte as usize] = true;
            bytes = rest;
        }
        Self(members)
    }

    #[inline]
    pub(crate) const fn has(&self, byte: u8) -> bool {
        self.0[byte as usize]
    }

    pub(crate) fn has_all(&self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.has(byte))
    }

    pub(crate) fn trim<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        let rest = &bytes[leading(bytes, |byte| self.has(byte))..];
        &rest[..rest.iter().rposition(|&byte| !self.has(byte)).map_or(0, |last| last + 1)]
    }
}

#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The signs that people use for a blank, apart from 0.
#[inline]
pub(crate) fn is_blank_sign(byte: u8) -> bool {
    b"._-*?xX".iter().fold(false, |any, &sign| any | (byte == sign))
}

/// Any sign of a blank, 0 included.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b'0') | is_blank_sign(byte)
}

/// Whether two blank signs stand together, as they do in a puzzle and in no number or date.
pub(crate) fn has_adjacent_blanks(text: &[u8]) -> bool {
    text.windows(2).any(|pair| is_blank_sign(pair[0]) & (pair[0] == pair[1]))
}

/// The number that `digits` spell, or `usize::MAX` if it is larger than that.
#[inline]
pub(crate) fn whole_number(digits: &[u8]) -> Option<usize> {
    let append = |number: usize, &byte: &u8| {
        let digit = char::from(byte).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit as usize))
    };
    if digits.is_empty() { None } else { digits.iter().try_fold(0, append) }
}

pub(crate) fn contains(text: &[u8], part: &[u8]) -> bool {
    memchr::memchr_iter(part[0], text).any(|at| text[at..].starts_with(part))
}

/// How many bytes `is_counted` accepts.
#[inline]
pub(crate) fn count(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    // Sums that fit in a byte are made sixteen at a time.
    let sum = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_counted(byte))).sum::<u8>();
    text.chunks(240).map(|chunk| usize::from(sum(chunk))).sum()
}

/// How many bytes at the start of `text` `is_counted` accepts.
#[inline]
pub(crate) fn leading(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !is_counted(byte)).unwrap_or(text.len())
}

/// The start of some input, in quotes, for a message.
pub(crate) fn quote(text: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&text[..text.len().min(200)]))
}

/// Compiles a pattern that is part of the program.
pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// `text` with each part that is UTF-8 changed, and the other bytes as they are.
pub(crate) fn map_text(text: &[u8], change: impl Fn(&str) -> Cow<'_, str>) -> Vec<u8> {
    let parts = ByteSlice::utf8_chunks(text)
        .map(|it| [change(it.valid()).as_bytes(), it.invalid()].concat());
    bstr::concat(parts)
}

/// `text` trimmed, and on one line.
pub(crate) fn as_label(text: &[u8]) -> Vec<u8> {
    match text.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        true => text.trim_ascii().into(),
        false => map_text(text, |part| one_line(part).into()).trim_with(char::is_whitespace).into(),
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
