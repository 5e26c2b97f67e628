//! What is known about a puzzle before its text is read: from the user, and from words above it.

use std::borrow::Cow;
use std::io::Read;

use bstr::ByteSlice;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::alphabet::{Alphabet, SYMBOLS, USUAL};
use super::bytes::is_blank_sign;
use super::clean::plain;
use crate::format::name::Format;
use crate::model::{Grid, MAX_SIZE, MAX_VARIANT_SIZE, Puzzle, Shape, check_size_limit};
use crate::rules::VariantWords;
use crate::support::{Error, exact_sqrt};

/// Overrides for what the reader would otherwise detect.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) from: Option<Format>,
    /// The shapes of the boards of their sizes. Other sizes keep square boxes.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) variant: VariantWords,
    pub(crate) column: Option<String>,
    /// A field that holds an answer, and so is never the puzzle.
    pub(crate) answer_field: Option<String>,
    pub(crate) symbols: Option<Alphabet>,
    /// The encoding of an input without a byte-order mark, if it is not UTF-8.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
    /// Whether a drawing in an f-puzzles file is taken for decoration.
    pub(crate) ignores_drawings: bool,
    pub(crate) max_size: Option<usize>,
}

impl ReadOptions {
    /// `input` as UTF-8, if it is in another encoding that it marks or the user has named.
    pub(crate) fn decode<R: Read>(&self, input: R) -> DecodeReaderBytes<R, Vec<u8>> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        builder.build(input)
    }

    /// A puzzle of `size` with its rules and no value yet, or the reason why there can be none.
    pub(crate) fn empty_puzzle(&self, size: usize) -> Result<Puzzle, Error> {
        if self.variant.is_empty() {
            return Ok(Grid::empty(self.shape_for(size)?).into());
        }
        check_size_limit(size, self.size_limit())?;
        let (shape, variant) = self.variant.fit(size, || self.shape_for(size))?;
        let variant = Some(variant).filter(|it| !it.is_ordinary());
        Ok(Puzzle { variant, ..Grid::empty(shape).into() })
    }

    /// The shape of a board of `size` for which no word gives one.
    pub(crate) fn shape_for(&self, size: usize) -> Result<Shape, Error> {
        check_size_limit(size, self.size_limit())?;
        let named = self.shapes.iter().copied().find(|shape| shape.size() == size);
        named.map_or_else(|| Shape::square(size), Ok)
    }

    pub(crate) fn size_limit(&self) -> usize {
        self.max_size.unwrap_or(MAX_SIZE)
    }

    /// Whether a board can have `size` rows. Size 1 is left out: only a size line can mean it.
    #[inline]
    pub(crate) fn is_size(&self, size: usize) -> bool {
        size == 9
            || (2..=MAX_SIZE).contains(&size)
                && (exact_sqrt(size).is_some()
                    || self.shapes.iter().any(|shape| shape.size() == size)
                    || self.variant.size() == Some(size)
                    || self.variant.is_latin() && (4..=MAX_VARIANT_SIZE).contains(&size))
    }

    /// The sizes whose values each have a symbol.
    pub(crate) fn symbol_sizes(&self) -> impl Iterator<Item = usize> {
        (2..=SYMBOLS.len()).filter(|&size| self.is_size(size))
    }

    /// The size of the board that has `count` cells.
    #[inline]
    pub(crate) fn size_with_cells(&self, count: usize) -> Option<usize> {
        exact_sqrt(count).filter(|&size| self.is_size(size))
    }

    /// Whether the user has named no format, or one of these.
    #[inline]
    pub(crate) fn allows(&self, formats: &[Format]) -> bool {
        self.from.is_none_or(|from| formats.contains(&from))
    }

    /// Whether a byte is a digit, a blank or a named symbol: a cell on a board of any size.
    #[inline]
    pub(crate) fn is_plain(&self, byte: u8) -> bool {
        byte.is_ascii_digit() | is_blank_sign(byte)
            || self.symbols.as_ref().is_some_and(|symbols| symbols.value(byte).is_some())
    }

    /// A word with one byte for each character, as [`is_plain`](Self::is_plain) and
    /// [`value_of`](Self::value_of) take it.
    #[inline]
    pub(crate) fn symbols_of<'a>(&self, word: &'a [u8]) -> Cow<'a, [u8]> {
        if word.is_ascii() {
            return word.into();
        }
        let word = plain(word);
        let symbol = |(start, end, _)| match word[start..end] {
            [symbol @ ..0x80] => Some(symbol),
            ref character => self.symbols.as_ref()?.stand_in(character),
        };
        word.char_indices().map(|character| symbol(character).unwrap_or(u8::MAX)).collect()
    }

    /// The value of a symbol on a board of `size`.
    #[inline]
    pub(crate) fn value_of(&self, symbol: u8, size: usize) -> Option<usize> {
        self.alphabet(size).value(symbol).filter(|&value| value <= size)
    }

    #[inline]
    pub(crate) fn alphabet(&self, size: usize) -> &Alphabet {
        Alphabet::for_size(self.symbols.as_ref(), size).unwrap_or_else(|| &USUAL)
    }
}
