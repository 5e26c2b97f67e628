//! Reads a whole text, or one field of a record.

use std::io::Read;

use super::alphabet::Alphabet;
use super::options::ReadOptions;
use super::source::{Buffer, Text};
use super::value;
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, Position};

pub(crate) fn read_text(
    mut input: impl Read,
    _: &ReadOptions,
    max_bytes: usize,
) -> Result<String, Error> {
    Buffer::read_all(&mut input, max_bytes)
}

/// A field as a grid on the board of `like`.
pub(crate) fn read_field(
    text: &[u8],
    like: PuzzleView<'_>,
    symbols: Option<&Alphabet>,
) -> Result<Puzzle, Error> {
    let (shapes, symbols) = (vec![like.shape()], symbols.cloned());
    let options = ReadOptions { shapes, symbols, ..ReadOptions::default() };
    let text = String::from_utf8_lossy(text);
    let read = value::read(Text::new(&text, Position::start_of(1)), &options)?;
    match read.grid.shape == like.shape() {
        true => Ok(Puzzle { variant: like.variant.cloned(), ..read }),
        false => Err(Error::malformed(format!("this is not a {}", like.shape()))),
    }
}

/// The part of a reply that counts.
pub(crate) fn answer_part(text: &str) -> &str {
    text
}
