//! What is written in one cell, before it is known what board the cell belongs to.

use super::alphabet::Alphabet;
use super::bytes::{is_blank_sign, whole_number};

/// The contents of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    /// Nothing, or a word such as `null`.
    Empty,
    /// One character, whose meaning depends on the alphabet.
    Symbol(u8),
    /// A number written with several characters.
    Number(i16),
    Unreadable,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn read(word: &[u8], symbols: Option<&Alphabet>) -> Self {
        match *word {
            [] => Self::Empty,
            [symbol @ ..0x80] => Self::Symbol(symbol),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Self::Number(i16::from(tens - b'0') * 10 + i16::from(ones - b'0'))
            }
            _ => Self::read_long(word, symbols),
        }
    }

    fn read_long(word: &[u8], symbols: Option<&Alphabet>) -> Self {
        const NOTHING: [&[u8]; 7] = [b"null", b"none", b"nan", b"na", b"n/a", b"<na>", b"&nbsp;"];
        match (word, without_emphasis(word)) {
            (&[a, b], _) if a == b && is_blank_sign(a) => Self::Symbol(a),
            (_, []) | (b".0", _) => Self::Empty,
            (_, &[symbol @ ..0x80]) => Self::Symbol(symbol),
            (_, word @ [0x80..=0xFF, ..]) => symbols
                .and_then(|named| named.stand_in(word))
                .map_or(Self::Unreadable, Self::Symbol),
            (_, word) => match integer(word) {
                Some(number) => Self::Number(number),
                None if NOTHING.iter().any(|name| name.eq_ignore_ascii_case(word)) => Self::Empty,
                None => Self::Unreadable,
            },
        }
    }

    /// The value as an ordinary number, with 0 for any blank.
    #[inline]
    pub(crate) fn number(self) -> Option<usize> {
        match self {
            Self::Empty => Some(0),
            Self::Symbol(digit @ b'0'..=b'9') => Some((digit - b'0').into()),
            Self::Symbol(symbol) => is_blank_sign(symbol).then_some(0),
            Self::Number(number) => number.try_into().ok(),
            Self::Unreadable => None,
        }
    }

    pub(crate) fn is_letter(self) -> bool {
        matches!(self, Self::Symbol(symbol) if symbol.is_ascii_alphabetic() && !is_blank_sign(symbol))
    }

    /// Whether it is written in digits.
    pub(crate) fn is_numeral(self) -> bool {
        matches!(self, Self::Symbol(b'0'..=b'9') | Self::Number(_))
    }
}

/// A word without Markdown's or LaTeX's marks of emphasis: `**5**`, `\textbf{5}` and `$5$` are 5.
fn without_emphasis(mut word: &[u8]) -> &[u8] {
    loop {
        word = match word {
            [first, inside @ .., last]
                if first == last && b"*_`$".contains(first) && !inside.is_empty() =>
            {
                inside
            }
            b"\\cdot" | b"\\square" | b"\\quad" | b"\\_" | b"\\," => &[],
            [b'\\', ..] => match word.iter().rposition(|&byte| byte == b'{') {
                Some(open) => word[open + 1..].split(|&byte| byte == b'}').next().unwrap_or(&[]),
                None => return word,
            },
            _ => return word,
        };
    }
}

/// A whole number, also as numerical libraries write one: `4.`, `4.0`, `4,0` or `4.000e+00`.
fn integer(word: &[u8]) -> Option<i16> {
    let word = word.strip_suffix(b",0").unwrap_or(word);
    if let Some(number) = whole_number(word) {
        return number.try_into().ok();
    }
    let is_numeral = matches!(word, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
    // `1E2` is rather three cells of a 16×16.
    let has_bare_exponent = word.iter().any(u8::is_ascii_alphabetic) && !word.contains(&b'+');
    (is_numeral && !has_bare_exponent).then_some(())?;
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    Some(number as i16).filter(|&whole| f64::from(whole) == number)
}
