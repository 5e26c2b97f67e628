//! Text in a cell of a table. It is escaped so that a spreadsheet does not run it and a terminal
//! does not obey it, and it reads back as it was.

use std::borrow::Cow;

use crate::support::append;

/// The cell that holds `text`. What could be a formula gets an apostrophe before it, and a control
/// character is written as spreadsheets do in their own files, such as `_x001B_`.
pub(crate) fn escape(text: &[u8]) -> Cow<'_, [u8]> {
    let may_need_code = |byte: u8| (byte < b' ') | matches!(byte, b'_' | 0x7F | 0xC2);
    let is_formula = could_be_formula(text);
    if !is_formula && !text.iter().fold(false, |any, &byte| any | may_need_code(byte)) {
        return text.into();
    }
    let mut cell = if is_formula { vec![b'\''] } else { Vec::new() };
    for chunk in text.utf8_chunks() {
        for (at, character) in chunk.valid().char_indices() {
            let starts_code = || code_at(&chunk.valid().as_bytes()[at..]).is_some();
            match is_escaped(character) && (character != '_' || starts_code()) {
                true => append!(&mut cell, "_x{:04X}_", u32::from(character)),
                false => append!(&mut cell, "{character}"),
            }
        }
        cell.extend(chunk.invalid());
    }
    cell.into()
}

/// The text that `cell` holds.
pub(crate) fn unescape(cell: &[u8]) -> Cow<'_, [u8]> {
    if !cell.starts_with(b"'") && memchr::memchr(b'_', cell).is_none() {
        return cell.into();
    }
    let (mut rest, mut text) = (cell, Vec::with_capacity(cell.len()));
    while let [first, after @ ..] = rest {
        match code_at(rest).filter(|_| rest.get(6) == Some(&b'_')) {
            Some(character) => {
                append!(&mut text, "{character}");
                rest = &rest[7..];
            }
            None => {
                text.push(*first);
                rest = after;
            }
        }
    }
    if text.starts_with(b"'") && could_be_formula(&text[1..]) {
        text.remove(0);
    }
    text.into()
}

/// The underscore is among them only where it would be taken for the start of a code.
fn is_escaped(character: char) -> bool {
    character == '_' || character.is_control() && !matches!(character, '\t' | '\n' | '\r')
}

/// The character whose code starts `text`, with or without the closing underscore.
fn code_at(text: &[u8]) -> Option<char> {
    let digits = str::from_utf8(text.strip_prefix(b"_x00")?.get(..2)?).ok()?;
    let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u8::from_str_radix(digits, 16).ok().map(char::from).filter(|&own| is_hex && is_escaped(own))
}

/// Apostrophes are skipped too, so that text which starts with its own keeps them.
fn could_be_formula(text: &[u8]) -> bool {
    if text.first().is_none_or(|&first| first.is_ascii_alphanumeric() || first == b'.') {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'');
    visible.starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn formulas_and_control_characters_are_escaped() {
        let cases = [
            ("=1+1", "'=1+1"),
            (" @x", "' @x"),
            ("-1.5", "-1.5"),
            ("'tis", "'tis"),
            ("a_b\tc\n", "a_b\tc\n"),
            ("a\u{1b}[31m\u{9b}", "a_x001B_[31m_x009B_"),
        ];
        for (text, cell) in cases {
            assert_eq!(escape(text.as_bytes()), cell.as_bytes());
        }
    }

    #[test]
    fn every_short_text_reads_back() {
        let pieces: [&[u8]; 11] =
            [b"'", b"=", b"-", b"1", b" ", b"_", b"_x001B", b"x005F", b"\x0b", b"\xc2", b"\x9b"];
        for text in (0..4).map(|_| pieces).multi_cartesian_product().map(|text| text.concat()) {
            let cell = escape(&text);
            assert_eq!(unescape(&cell), text, "{}", cell.escape_ascii());
            assert!(!String::from_utf8_lossy(&cell).contains(char::is_control));
        }
    }
}
