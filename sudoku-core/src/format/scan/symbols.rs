//! Which words of free text can be cells of a board of one size.

use itertools::Itertools;

use crate::format::parse::{
    Alphabet, ByteSet, Entry, FROM_ZERO, ReadOptions, USUAL, is_blank, split_symbols, whole_number,
};
use crate::model::Shape;

pub(super) struct Symbols {
    pub(super) size: usize,
    pub(super) options: ReadOptions,
    /// The bytes between cells, in the readings of a row. All of `_?-*` are blanks in the first;
    /// `-` and `*` are bullets or emphasis in the second; and no sign is a blank in the third.
    pub(super) breaks: [ByteSet; 3],
}

impl Symbols {
    pub(super) fn new(size: usize, alphabet: Option<&Alphabet>) -> Self {
        let symbols = Alphabet::for_size(alphabet, size).cloned();
        let named = symbols.as_ref().map_or(&[][..], Alphabet::chars);
        let signs =
            (0..0x80_u8).filter(|&it| !it.is_ascii_alphanumeric() && !named.contains(&it.into()));
        let breaks = ["._?-*", "._?", "."].map(|kept| {
            ByteSet::of(
                &signs.clone().filter(|&sign| !kept.contains(char::from(sign))).collect_vec(),
            )
        });
        let shapes = Shape::without_boxes(size).into_iter().collect();
        Self { size, options: ReadOptions { shapes, symbols, ..ReadOptions::default() }, breaks }
    }

    pub(super) fn is_named(&self, character: char) -> bool {
        self.options.symbols.as_ref().is_some_and(|named| named.chars().contains(&character))
    }

    /// Whether a word is a number, a group of cells or a word for a blank, and not prose.
    pub(super) fn is_cells(&self, word: &[u8]) -> bool {
        let is_prose = (2..self.size).contains(&word.len())
            && word.iter().any(u8::is_ascii_lowercase)
            && !word.iter().any(u8::is_ascii_digit);
        let is_cell = |text: &[u8]| text[0].is_ascii_digit() || self.symbol(text).is_some();
        split_symbols(word, self.breaks[2]).all(|span| is_cell(&word[span]))
            && (self.size <= 9 || !is_prose)
            || word != b"none" && Entry::read(word, None) == Entry::Empty
    }

    /// The cell that one symbol is, if it can be one.
    pub(super) fn symbol(&self, text: &[u8]) -> Option<Entry> {
        let entry @ Entry::Symbol(byte) = Entry::read(text, self.options.symbols.as_ref()) else {
            return None;
        };
        // A large board may be written in letters alone, from A.
        let is_in_letters = self.size > 9 && self.options.symbols.is_none();
        let most = self.size + if is_in_letters { 9 } else { 0 };
        (is_blank(byte) || self.options.value_of(byte, most).is_some()).then_some(entry)
    }

    /// The cell that a whole word is: `7`, `12`, `7.0`, `null` or a symbol. It may be too large.
    pub(super) fn cell(&self, word: &[u8]) -> Option<Entry> {
        match Entry::read(word, None) {
            // Programs print -1 for a blank.
            Entry::Empty | Entry::Number(-1) => Some(Entry::Empty),
            Entry::Number(..0) => None,
            entry if entry.is_numeral() => Some(entry),
            _ if word == b".." => None,
            _ => self.symbol(word).or_else(|| self.symbol(word.strip_suffix(b".")?)),
        }
    }

    /// The values of a grid, with 0 for a blank. An answer is a full grid, so a 0 that could be a
    /// value or a blank is a value.
    pub(super) fn values(&self, cells: impl Iterator<Item = Entry> + Clone) -> Vec<u16> {
        let alphabet = Alphabet::choose(cells.clone(), self.size, self.options.symbols.as_ref());
        let alphabet = alphabet.unwrap_or(&FROM_ZERO);
        let too_large = |cell| alphabet.read(cell, usize::MAX).or(USUAL.read(cell, usize::MAX));
        let value = |cell| alphabet.read(cell, self.size).or_else(|| too_large(cell));
        cells.map(|cell| value(cell).map_or(u16::MAX, |value| value as u16)).collect()
    }
}

/// The number of a row: `7` or `7.`.
pub(super) fn row_number(word: &[u8]) -> Option<usize> {
    whole_number(word.strip_suffix(b".").unwrap_or(word)).filter(|_| word.len() <= 4)
}
