//! Which characters of free text can be cells of a board of one size.

use crate::format::parse::{Alphabet, Entry, Reading, is_blank};

pub(super) struct Symbols<'a> {
    pub(super) size: usize,
    named: Option<&'a Alphabet>,
}

impl<'a> Symbols<'a> {
    pub(super) fn new(size: usize, alphabet: Option<&'a Alphabet>) -> Self {
        Self { size, named: Alphabet::for_size(alphabet, size) }
    }

    /// Whether a character can be part of a word or of a group of cells.
    pub(super) fn is_part(&self, symbol: char) -> bool {
        symbol.is_alphanumeric()
            || symbol == '.'
            || self.named.is_some_and(|named| named.chars().contains(&symbol))
    }

    /// Whether `text` is a number or a group of cells, and not a word.
    pub(super) fn is_cells(&self, text: &str) -> bool {
        let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
        let is_word = || {
            (2..self.size).contains(&text.len())
                && has(u8::is_ascii_lowercase)
                && !has(u8::is_ascii_digit)
        };
        let is_cell = |symbol: char| symbol.is_ascii_digit() || self.cell(symbol).is_some();
        text.chars().all(is_cell) && (self.size <= 9 || !is_word())
    }

    /// The cell that one character is, if it can be one.
    pub(super) fn cell(&self, symbol: char) -> Option<Entry> {
        let entry = Entry::read(symbol.encode_utf8(&mut [0; 4]).as_bytes(), self.named);
        let Entry::Symbol(byte) = entry else { return None };
        // A large board may be written in letters alone, from A.
        let most = if self.size > 9 { self.size + 9 } else { self.size };
        let is_value = match self.named {
            Some(named) => named.value(byte).is_some(),
            None => symbol.to_digit(36).is_some_and(|digit| digit as usize <= most),
        };
        (is_value || is_blank(byte)).then_some(entry)
    }

    /// The cell that a whole token is: `7`, `12`, `7.0` or a symbol. It may be too large.
    pub(super) fn whole_cell(&self, text: &str) -> Option<Entry> {
        let mut symbols = text.chars();
        let lone = symbols.next().filter(|_| matches!(symbols.as_str(), "" | ".") && text != "..");
        let number = || Some(Entry::read(text.as_bytes(), None)).filter(|it| it.is_numeral());
        lone.and_then(|symbol| self.cell(symbol)).or_else(number)
    }

    /// The values of a grid, with 0 for a blank. An answer is a full grid, so a 0 that could be a
    /// value or a blank is a value.
    pub(super) fn values(&self, cells: impl Iterator<Item = Entry> + Clone) -> Vec<u16> {
        let reading =
            Reading::choose(cells.clone(), self.size, self.named).unwrap_or(Reading::FromZero);
        let value = |cell| reading.value(cell, self.size).or(Reading::Usual.value(cell, self.size));
        cells.map(|cell| value(cell).map_or(u16::MAX, |value| value as u16)).collect()
    }
}

/// The number of a row: `7` or `7.`.
pub(super) fn row_number(text: &str) -> Option<u16> {
    text.strip_suffix('.').unwrap_or(text).parse().ok()
}
