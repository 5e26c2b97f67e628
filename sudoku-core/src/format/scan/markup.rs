//! Turns free text into plain lines, without the markup of LaTeX, HTML and terminals.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::symbols::Symbols;
use crate::format::parse::{look_alike, regex};

/// Markup, and the text that takes its place. The first that fits counts.
const MARKUP: [(&str, &str); 10] = [
    (r"<t[dh]( [^<>\n]*)?>", "|"),
    (r"</tr>", "|/"),
    // These may stand around a single cell.
    (r"</?(td|th|cell|b|i|u|em|strong|span|font)( [^<>\n]*)?>", " "),
    (r"</?[a-z][^<>\n]*>|\\\\", "/"),
    (r"\\(cdot|square)\b", " _ "),
    // The arguments of these commands are not text.
    (r"\\begin\{[^}]*\}(\{[^}]*[clr][^}]*\})?", " "),
    (r"\\(end|cline|color|textcolor|cellcolor|hspace|href)\{[^}]*\}", " "),
    (r"\\(n[a-z]+|[a-mo-zA-Z][a-zA-Z]*|[\[\],;:])", " "),
    (r"\\n", "\n"),
    (r"\x1b[0-9\[;?]*[a-zA-Z]?", " "),
];
const MAX_MARKUP_BYTES: usize = 200;

/// The length of the markup that starts `text`, and what takes its place.
fn markup(text: &str) -> Option<(usize, &'static str)> {
    static PATTERNS: LazyLock<[(Regex, &str); 10]> =
        LazyLock::new(|| MARKUP.map(|(pattern, plain)| (regex(&format!("^(?:{pattern})")), plain)));
    let start = (1..=MAX_MARKUP_BYTES.min(text.len())).rev().find_map(|end| text.get(..end))?;
    PATTERNS.iter().find_map(|(pattern, plain)| Some((pattern.find(start)?.len(), *plain)))
}

/// `text` with all its signs in ASCII, and each row on one line.
pub(super) fn to_plain(text: &str, symbols: &Symbols) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // A row may wrap inside brackets or tags, so the line ends before this offset are spaces.
    let (mut plain, mut at, mut joined_until) = (String::with_capacity(text.len()), 0, 0);
    while let Some(character) = text[at..].chars().next() {
        let (rest, mut length) = (&text[at..], character.len_utf8());
        match character {
            _ if symbols.is_named(character) => plain.push(character),
            '<' | '\\' | '\x1b' => {
                let found = markup(rest).unwrap_or((1, &rest[..1]));
                match rest[..found.0].split([' ', '>']).next() {
                    Some("<tr") => joined_until = usize::MAX,
                    Some("</tr" | "</table") => joined_until = 0,
                    _ => {}
                }
                length = found.0;
                plain.push_str(found.1);
            }
            '[' => {
                let end =
                    rest[1..].find(['[', ']']).filter(|&end| rest[1 + end..].starts_with(']'));
                joined_until = joined_until.max(end.map_or(0, |end| at + 1 + end));
                plain.push('[');
            }
            '\n' if at < joined_until => plain.push(' '),
            // In JSON, as in `"row": 1`, a number belongs to the word before it.
            ':' if plain.ends_with('"') => plain.push(' '),
            // A variant's map of regions looks like a grid.
            '=' if plain.ends_with("regions") || plain.ends_with("cage") => {
                length =
                    rest.find(|it: char| it.is_whitespace() || it == '"').unwrap_or(rest.len());
            }
            '→' => plain.push(':'),
            '•' => plain.push('*'),
            // Some scripts put no space between words and digits.
            _ if character.is_alphabetic() && look_alike(character).is_none() => {
                let is_digit = |it: char| it.is_ascii_digit();
                plain.extend(plain.ends_with(is_digit).then_some(' '));
                plain.push(character);
                plain.extend(rest[length..].starts_with(is_digit).then_some(' '));
            }
            _ => plain.push(look_alike(character).map_or(' ', char::from)),
        }
        at += length;
    }
    plain
}
