//! Ways to clean text.

use std::borrow::Cow;

use bstr::ByteSlice;
use regex_lite::Regex;

use crate::support::{one_line, quoted};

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
    if text.is_ascii() && text.first() != Some(&CONTROL_Z) && text.last() != Some(&CONTROL_Z) {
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
