//! What is written in one cell, before it is known what board the cell belongs to.

use super::source::{ByteSet, Text, is_blank, is_blank_sign, whole_number};
use crate::support::quoted;

/// The contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    /// Nothing, or a word such as `null`.
    Empty,
    /// One character, whose meaning depends on the alphabet.
    Symbol(u8),
    /// A number written with several characters.
    Number(i16),
    /// Anything else, of so many bytes.
    Unreadable(u8),
}

/// An entry, and its offset in the text that was split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) entry: Entry,
    pub(super) offset: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn read(word: &[u8]) -> Self {
        match *word {
            [] => Self::Empty,
            [symbol] => Self::Symbol(symbol),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Self::Number(i16::from(tens - b'0') * 10 + i16::from(ones - b'0'))
            }
            _ => Self::read_long(word),
        }
    }

    fn read_long(word: &[u8]) -> Self {
        const NOTHING: [&[u8]; 7] = [b"null", b"none", b"nan", b"na", b"n/a", b"<na>", b"&nbsp;"];
        let unreadable = Self::Unreadable(word.len().min(u8::MAX.into()) as u8);
        match (word, without_emphasis(word)) {
            (&[a, b], _) if a == b && is_blank_sign(a) => Self::Symbol(a),
            (_, []) | (b".0", _) => Self::Empty,
            (_, &[symbol]) => Self::Symbol(symbol),
            (_, word) if NOTHING.iter().any(|name| name.eq_ignore_ascii_case(word)) => Self::Empty,
            (_, word) => integer(word).map_or(unreadable, Self::Number),
        }
    }

    /// The value as an ordinary number, with 0 for any blank.
    #[inline]
    pub(super) fn number(self) -> Option<usize> {
        match self {
            Self::Empty => Some(0),
            Self::Symbol(symbol) if is_blank_sign(symbol) => Some(0),
            Self::Symbol(symbol) => whole_number(&[symbol]),
            Self::Number(number) => number.try_into().ok(),
            Self::Unreadable(_) => None,
        }
    }

    pub(super) fn is_letter(self) -> bool {
        matches!(self, Self::Symbol(symbol) if symbol.is_ascii_alphabetic() && !is_blank_sign(symbol))
    }

    pub(super) fn is_digit(self) -> bool {
        matches!(self, Self::Symbol(b'0'..=b'9'))
    }

    /// The sign by which it is a blank, if it is one.
    pub(super) fn blank_sign(self) -> Option<u8> {
        match self {
            Self::Symbol(symbol) if is_blank(symbol) => Some(symbol),
            _ => None,
        }
    }
}

impl Token {
    /// The token as a message shows it. `text` is what was split.
    pub(super) fn spelled(self, text: Text<'_>) -> String {
        let rest = text.slice(self.offset as usize..text.bytes.len()).first_line().as_str();
        let first = |count: usize| quoted(&rest.chars().take(count).collect::<String>());
        match self.entry {
            Entry::Number(number) => number.to_string(),
            Entry::Symbol(digit @ b'0'..=b'9') => char::from(digit).to_string(),
            Entry::Symbol(symbol @ b' '..=b'~') => format!("'{}'", char::from(symbol)),
            Entry::Symbol(_) | Entry::Empty => first(1),
            Entry::Unreadable(length) => first(length.into()),
        }
    }
}

/// A word without Markdown's or LaTeX's marks of emphasis: `**5**`, `\textbf{5}` and `$5$` are 5.
pub(super) fn without_emphasis(mut word: &[u8]) -> &[u8] {
    const PAIRED: ByteSet = ByteSet::of(b"*_`$");
    loop {
        word = match word {
            [first, inside @ .., last]
                if first == last && PAIRED.has(*first) && !inside.is_empty() =>
            {
                inside
            }
            [b'\\', ..] => match word.iter().rposition(|&byte| byte == b'{') {
                Some(open) => {
                    word[open + 1..].split(|&byte| byte == b'}').next().unwrap_or_default()
                }
                None if matches!(word, b"\\cdot" | b"\\square" | b"\\quad" | b"\\_" | b"\\,") => {
                    &[]
                }
                None => return word,
            },
            _ => return word,
        };
    }
}

/// A whole number, also as numerical libraries write one: `4.`, `4.0`, `4,0` or `4.000e+00`.
fn integer(word: &[u8]) -> Option<i16> {
    const NUMERALS: ByteSet = ByteSet::of(b"0123456789.+-eE");
    let word = word.strip_suffix(b",0").unwrap_or(word);
    if let Some(number) = whole_number(word) {
        return number.try_into().ok();
    }
    let is_numeral =
        matches!(word, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) && NUMERALS.has_all(word);
    let has_bare_exponent = word.iter().any(u8::is_ascii_alphabetic) && !word.contains(&b'+');
    let number: f64 =
        str::from_utf8(word).ok().filter(|_| is_numeral && !has_bare_exponent)?.parse().ok()?;
    Some(number as i16).filter(|&whole| f64::from(whole) == number)
}
