//! Which characters can be cells of a board of one size, and the values that they stand for.

use crate::format::alphabet::Alphabet;

/// A cell as it was written: its number, or none for a blank mark. Letters go on from 10.
pub(super) type Written = Option<u16>;

/// The largest size whose values all have a digit.
const DIGITS: usize = 9;

pub(super) struct Symbols {
    pub(super) size: usize,
    /// The symbols of the values from 1 up, if the user has named them.
    named: Option<Vec<char>>,
}

impl Symbols {
    pub(super) fn new(size: usize, alphabet: Option<&Alphabet>) -> Self {
        let list = |alphabet| (1..=size as u16).map(move |value| Alphabet::symbol(alphabet, value));
        Self {
            size,
            named: Alphabet::for_size(alphabet, size).map(|own| list(Some(own)).collect()),
        }
    }

    /// Whether a character can be part of a word or of a group of cells.
    pub(super) fn is_part(&self, symbol: char) -> bool {
        symbol.is_alphanumeric()
            || symbol == '.'
            || self.named.as_ref().is_some_and(|named| named.contains(&symbol))
    }

    /// Whether `text` is a number or a group of cells, and not a word.
    pub(super) fn is_cells(&self, text: &str) -> bool {
        let is_word = || {
            let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
            (2..self.size).contains(&text.len())
                && has(u8::is_ascii_lowercase)
                && !has(u8::is_ascii_digit)
        };
        let is_cell = |symbol: char| symbol.is_ascii_digit() || self.cell(symbol).is_some();
        text.chars().all(is_cell) && (self.size <= DIGITS || !is_word())
    }

    /// The cell that one character stands for, if it can be one.
    pub(super) fn cell(&self, symbol: char) -> Option<Written> {
        let number = match &self.named {
            Some(named) => {
                let in_any_case = || named.iter().position(|own| own.eq_ignore_ascii_case(&symbol));
                named.iter().position(|&own| own == symbol).or_else(in_any_case).map(|at| at + 1)
            }
            None => {
                // A large board may be written in letters alone, from A.
                let most = if self.size > DIGITS { self.size + DIGITS } else { self.size };
                symbol.to_digit(36).map(|digit| digit as usize).filter(|&digit| digit <= most)
            }
        };
        match number {
            Some(number) => Some(Some(number as u16)),
            None => matches!(symbol, '.' | '0' | 'x' | 'X').then_some(None),
        }
    }

    /// The cell that a whole token stands for: `7`, `12`, `7.0` or a symbol. It may be too large.
    pub(super) fn whole_cell(&self, text: &str) -> Option<Written> {
        let mut symbols = text.chars();
        let lone = symbols.next().filter(|_| matches!(symbols.as_str(), "" | "."));
        match lone.and_then(|symbol| self.cell(symbol)) {
            Some(None) if text == ".." => None,
            Some(cell) => Some(cell),
            None => whole_number(text).map(Some),
        }
    }

    /// The values of a grid, with 0 for a blank. One in letters may count from 0, or from A.
    pub(super) fn values(&self, cells: &[Written], has_letters: bool) -> Vec<u16> {
        let numbers = || cells.iter().flatten().map(|&number| usize::from(number));
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let has_digits = numbers().any(|number| (1..=DIGITS).contains(&number));
        let value: fn(u16) -> u16 = match has_letters && self.named.is_none() {
            true if least == 0 && most < self.size && has_digits => |number| number + 1,
            true if most > self.size && !has_digits => {
                |number| number.saturating_sub(DIGITS as u16)
            }
            _ => |number| number,
        };
        cells.iter().map(|cell| cell.map_or(0, value)).collect()
    }
}

/// Reads `7`, `7.` or `7.0`.
pub(super) fn whole_number(text: &str) -> Option<u16> {
    text.strip_suffix(".0").or(text.strip_suffix('.')).unwrap_or(text).parse().ok()
}
