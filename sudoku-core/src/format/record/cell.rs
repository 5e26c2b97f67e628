//! Text in a cell of a table. It is escaped so that a spreadsheet does not run it and a terminal
//! does not obey it, and it reads back as it was.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::format::parse::{contains, map_text, regex};

/// The code of a control character other than a tab or a line end, or of the underscore.
const CODE: &str = "x00((?i)0[0-8BCEF]|[189][0-9A-F]|[57]F)";

/// The cell that holds `text`. What could be a formula gets an apostrophe before it, and a control
/// character is written as spreadsheets do in their own files, such as `_x001B_`.
pub(super) fn escape(text: &[u8]) -> Cow<'_, [u8]> {
    static ESCAPED: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!(r"[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F]|_{CODE}")));
    let is_rare = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
    let code = |found: &Captures<'_>| {
        let mut characters = found[0].chars();
        format!("_x{:04X}_{}", characters.next().map_or(0, u32::from), characters.as_str())
    };
    let cell = match text.iter().fold(false, |any, &byte| any | is_rare(byte))
        || contains(text, b"_x00")
    {
        true => map_text(text, |part| ESCAPED.replace_all(part, &code)).into(),
        false => Cow::from(text),
    };
    if could_be_formula(text) { [b"'", &cell[..]].concat().into() } else { cell }
}

/// The text that `cell` holds.
pub(super) fn unescape(cell: &[u8]) -> Cow<'_, [u8]> {
    static CODES: LazyLock<Regex> = LazyLock::new(|| regex(&format!("_{CODE}_")));
    let character = |found: &Captures<'_>| {
        char::from(u8::from_str_radix(&found[1], 16).unwrap_or(0)).to_string()
    };
    let text = match contains(cell, b"_x00") {
        true => map_text(cell, |part| CODES.replace_all(part, &character)).into(),
        false => Cow::from(cell),
    };
    match text.strip_prefix(b"'") {
        Some(formula) if could_be_formula(formula) => formula.to_vec().into(),
        _ => text,
    }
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
