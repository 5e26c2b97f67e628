//! The symbols of values, in formats that give a cell one character.

use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::support::{Error, digit_of};

/// The usual symbols of the values from 1 up.
pub(crate) const SYMBOLS: &[u8; 35] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(crate) static USUAL: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::of("1-9A-Z"));

const MAX_SYMBOLS: usize = 100;

/// The symbols of the values from 1 up, as the user names them.
#[derive(Clone, Debug)]
pub struct Alphabet {
    symbols: Vec<char>,
    /// The value of each byte, or 0. The bytes from 128 on stand for the symbols outside ASCII.
    pub(super) values: [u8; 256],
}

impl FromStr for Alphabet {
    type Err = Error;

    /// Reads symbols, or ranges of them: `0123456789ABCDEF` and `0-9A-F` are the same.
    fn from_str(text: &str) -> Result<Self, Error> {
        let alphabet = Self::of(text);
        if !(2..=MAX_SYMBOLS).contains(&alphabet.symbols.len()) {
            return Err(Error::malformed("an alphabet has 2 to 100 symbols, one for each value"));
        }
        if let Some(repeated) = alphabet.symbols.iter().duplicates().next() {
            return Err(Error::malformed(format!("'{repeated}' stands twice")));
        }
        let is_taken = |it: &&char| it.is_whitespace() || ".,;:|\"'#=[](){}<>".contains(**it);
        match alphabet.symbols.iter().find(is_taken) {
            Some(taken) => Err(Error::malformed(format!("'{taken}' has a meaning of its own"))),
            None => Ok(alphabet),
        }
    }
}

impl Alphabet {
    pub(super) fn of(text: &str) -> Self {
        let (written, mut symbols, mut values) = (text.chars().collect_vec(), Vec::new(), [0; 256]);
        let mut rest = &written[..];
        while !rest.is_empty() && symbols.len() <= MAX_SYMBOLS {
            let (range, used) = match *rest {
                [first, '-', last, ..] if first < last => (first..=last, 3),
                _ => (rest[0]..=rest[0], 1),
            };
            symbols.extend(range);
            rest = &rest[used..];
        }
        for (value, &symbol) in (1..=MAX_SYMBOLS as u8).zip(&symbols) {
            let byte = if symbol.is_ascii() { symbol as u8 } else { 127 + value };
            for own in [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()] {
                // A letter counts in the other case too, unless that is a symbol of its own.
                if own == byte || values[usize::from(own)] == 0 {
                    values[usize::from(own)] = value;
                }
            }
        }
        Self { symbols, values }
    }

    pub(crate) fn chars(&self) -> &[char] {
        &self.symbols
    }

    /// The alphabet, if there is one and it is for boards of this size.
    pub(crate) fn for_size(alphabet: Option<&Self>, size: usize) -> Option<&Self> {
        alphabet.filter(|alphabet| alphabet.symbols.len() == size)
    }

    /// The symbol of a value from 1 up: in `alphabet` if there is one, and otherwise `1-9A-Z`.
    pub(crate) fn symbol(alphabet: Option<&Self>, value: u16) -> char {
        let digit = digit_of(value);
        alphabet.map_or_else(|| SYMBOLS[digit].into(), |alphabet| alphabet.symbols[digit])
    }

    /// The byte that stands for a symbol outside ASCII, if `word` is one.
    pub(crate) fn stand_in(&self, word: &[u8]) -> Option<u8> {
        let is_word = |symbol: &char| symbol.encode_utf8(&mut [0; 4]).as_bytes() == word;
        Some(128 + self.symbols.iter().position(is_word)? as u8)
    }

    #[inline]
    pub(crate) fn value(&self, byte: u8) -> Option<usize> {
        Some(self.values[usize::from(byte)].into()).filter(|&value| value > 0)
    }
}
