//! The symbols of values, in formats that give a cell one character.

use std::str::FromStr;

use itertools::Itertools;

use crate::support::{Error, digit_of};

/// The usual symbols of the values from 1 up.
pub(crate) const SYMBOLS: &[u8; 35] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The symbols of the values from 1 up, as the user names them.
#[derive(Clone, Debug)]
pub struct Alphabet(Vec<char>);

impl FromStr for Alphabet {
    type Err = Error;

    /// Reads symbols, or ranges of them: `0123456789ABCDEF` and `0-9A-F` are the same.
    fn from_str(text: &str) -> Result<Self, Error> {
        let written = text.chars().collect_vec();
        let (mut rest, mut symbols) = (&written[..], Vec::new());
        while !rest.is_empty() && symbols.len() <= Self::MAX_SYMBOLS {
            let (range, used) = match *rest {
                [first, '-', last, ..] if first < last => (first..=last, 3),
                _ => (rest[0]..=rest[0], 1),
            };
            symbols.extend(range);
            rest = &rest[used..];
        }
        if !(2..=Self::MAX_SYMBOLS).contains(&symbols.len()) {
            return Err(Error::malformed("an alphabet has 2 to 100 symbols, one for each value"));
        }
        if let Some(repeated) = symbols.iter().duplicates().next() {
            return Err(Error::malformed(format!("'{repeated}' stands twice")));
        }
        match symbols.iter().find(|c| c.is_whitespace() || ".,;:|\"'#=[](){}<>".contains(**c)) {
            Some(taken) => Err(Error::malformed(format!("'{taken}' has a meaning of its own"))),
            None => Ok(Self(symbols)),
        }
    }
}

impl Alphabet {
    const MAX_SYMBOLS: usize = 100;
    const FIRST_STAND_IN: u8 = 0x80;

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn chars(&self) -> &[char] {
        &self.0
    }

    /// The alphabet, if there is one and it is for boards of this size.
    pub(crate) fn for_size(alphabet: Option<&Self>, size: usize) -> Option<&Self> {
        alphabet.filter(|alphabet| alphabet.len() == size)
    }

    /// The symbol of a value from 1 up: in `alphabet` if there is one, and otherwise `1-9A-Z`.
    pub(crate) fn symbol(alphabet: Option<&Self>, value: u16) -> char {
        let digit = digit_of(value);
        alphabet.map_or_else(|| SYMBOLS[digit].into(), |alphabet| alphabet.0[digit])
    }

    /// The byte that stands for a symbol outside ASCII, if `word` is one.
    pub(crate) fn stand_in(&self, word: &[u8]) -> Option<u8> {
        let is_word = |symbol: &char| symbol.encode_utf8(&mut [0; 4]).as_bytes() == word;
        let index = self.0.iter().position(is_word)?;
        Some(Self::FIRST_STAND_IN + index as u8)
    }

    pub(crate) fn value(&self, byte: u8) -> Option<usize> {
        let index = match byte.checked_sub(Self::FIRST_STAND_IN) {
            Some(index) => Some(usize::from(index)).filter(|&index| index < self.0.len()),
            None => {
                let written = char::from(byte);
                let in_any_case = || self.0.iter().position(|c| c.eq_ignore_ascii_case(&written));
                self.0.iter().position(|&symbol| symbol == written).or_else(in_any_case)
            }
        };
        index.map(|index| index + 1)
    }
}
