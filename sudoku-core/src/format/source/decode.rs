//! Encodings. UTF-16 and UTF-32 are recognised by the first bytes of an input. In any other
//! input, a line that is not UTF-8 is taken as Windows-1252, the superset of Latin-1.

use crate::support::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Bytes,
    Wide { unit_bytes: usize, big_endian: bool },
}

impl Encoding {
    pub(super) const SNIFF_BYTES: usize = 4;

    pub(super) fn sniff(start: &[u8]) -> Result<Self, Error> {
        let wide = |unit_bytes, big_endian| Ok(Self::Wide { unit_bytes, big_endian });
        let not_text = |what| Err(Error::malformed(format!("no puzzle found: this is {what}")));
        match start {
            [0xFF, 0xFE, 0, 0, ..] => wide(4, false),
            [0, 0, 0xFE, 0xFF, ..] => wide(4, true),
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, 1..=0xFF, 0, ..] => wide(2, false),
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, 1..=0xFF, ..] => wide(2, true),
            [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                not_text("an archive or an office document; unpack it, or save it as CSV or text")
            }
            [0x1F, 0x8B, ..] => not_text("a gzip file; pipe it through zcat"),
            [b'%', b'P', b'D', b'F', ..] => not_text("a PDF, not text"),
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => {
                not_text("a picture, not text")
            }
            _ => Ok(Self::Bytes),
        }
    }
}

/// Moves the whole characters of `wide` to `text` as UTF-8, and leaves a character cut short.
pub(super) fn narrow(wide: &mut Vec<u8>, unit_bytes: usize, big_endian: bool, text: &mut Vec<u8>) {
    let append = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
    let mut units = (wide.chunks_exact(unit_bytes))
        .map(|unit| match big_endian {
            true => unit.iter().fold(0, append),
            false => unit.iter().rfold(0, append),
        })
        .peekable();
    let mut left_over = wide.len() % unit_bytes;
    while let Some(mut code) = units.next() {
        if (0xD800..0xDC00).contains(&code) {
            if units.peek().is_none() {
                left_over += unit_bytes;
                break;
            }
            if let Some(low) = units.next_if(|low| (0xDC00..0xE000).contains(low)) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            }
        }
        let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
    }
    wide.drain(..wide.len() - left_over);
}

/// Turns each CR or CRLF of `text` into LF, and returns its new length. `after_cr` says whether
/// the text before it ended in CR, and is updated.
pub(super) fn unify_line_ends(text: &mut [u8], after_cr: &mut bool) -> usize {
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        read += usize::from(std::mem::take(after_cr) && text[read] == b'\n');
        let cr = memchr::memchr(b'\r', &text[read..]);
        let length = cr.map_or(text.len() - read, |at| at + 1);
        if read != written {
            text.copy_within(read..read + length, written);
        }
        (read, written, *after_cr) = (read + length, written + length, cr.is_some());
        if *after_cr {
            text[written - 1] = b'\n';
        }
    }
    written
}

/// Whole lines as UTF-8, without byte-order marks.
pub(super) fn to_utf8(lines: &[u8]) -> Vec<u8> {
    let mut text = String::with_capacity(lines.len());
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        let Ok(line) = str::from_utf8(line) else {
            text.extend(line.iter().map(|&byte| windows_1252(byte)));
            continue;
        };
        // Unicode has three more line ends. Within quotes they are part of a record's text.
        let mut is_quoted = false;
        for character in line.chars() {
            is_quoted ^= character == '"';
            let ends_line = !is_quoted && matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}');
            text.push(if ends_line { '\n' } else { character });
        }
    }
    text.into_bytes()
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    let special = || FROM_0X80.chars().nth(usize::from(byte).checked_sub(0x80)?);
    special().unwrap_or(char::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surrogate_pair_survives_being_split_between_reads() {
        let (mut wide, mut text) = (Vec::new(), Vec::new());
        for byte in "a🧩b".encode_utf16().flat_map(u16::to_le_bytes) {
            wide.push(byte);
            narrow(&mut wide, 2, false, &mut text);
        }
        assert_eq!(text, "a🧩b".as_bytes());
    }

    #[test]
    fn other_bytes_are_windows_1252() {
        assert_eq!(to_utf8(b"\x80\x96\x9f\xa0\xdc"), "€–Ÿ\u{a0}Ü".as_bytes());
    }
}
