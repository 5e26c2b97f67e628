//! The settings of a reader.

use std::io::Read;

use crate::format::{Alphabet, Format, ReadOptions};
use crate::model::Shape;
use crate::support::{Error, quoted};

impl ReadOptions {
    /// Reads only this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { from: Some(format), ..self }
    }

    /// Gives `shape` to the boards of its size, unless that size has been given one.
    #[must_use]
    pub fn boxes(mut self, shape: Shape) -> Self {
        self.shapes.extend((!self.shapes.contains(&shape)).then_some(shape));
        self
    }

    /// Gives every puzzle these rules, such as `diagonal,anti-king`.
    ///
    /// # Errors
    /// If a word is unknown or malformed.
    pub fn variant(self, words: &str) -> Result<Self, Error> {
        Ok(Self { variant: words.parse()?, ..self })
    }

    /// Takes the field at `path` for a record's puzzle. `a.b` reaches inside.
    #[must_use]
    pub fn column(self, path: &str) -> Self {
        Self { column: Some(path.into()), ..self }
    }

    /// Never takes the field at `path` for a record's puzzle.
    #[must_use]
    pub fn answer_field(self, path: &str) -> Self {
        Self { answer_field: Some(path.into()), ..self }
    }

    /// Names the symbols of the values, on boards that have as many.
    #[must_use]
    pub fn symbols(self, symbols: Alphabet) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Names the encoding of an input without a byte-order mark, by a label of the
    /// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels).
    ///
    /// # Errors
    /// If no encoding has that label.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let examples = "such as windows-1250, koi8-r, shift_jis or utf-16le";
        let unknown = || Error::malformed(format!("{} is no encoding, {examples}", quoted(label)));
        Ok(Self { encoding: Some(encoding.ok_or_else(unknown)?), ..self })
    }

    /// Reads an f-puzzles file although it has a drawing that no rule accounts for.
    #[must_use]
    pub fn ignore_drawings(self, ignores_drawings: bool) -> Self {
        Self { ignores_drawings, ..self }
    }

    /// Makes a larger board an error.
    #[must_use]
    pub fn max_size(self, size: usize) -> Self {
        Self { max_size: Some(size.min(self.size_limit())), ..self }
    }

    /// All of `input` as text, decoded as puzzles would be.
    ///
    /// # Errors
    /// If it cannot be read, or has more than `max_bytes`.
    pub fn read_text(&self, input: impl Read, max_bytes: usize) -> Result<String, Error> {
        let mut bytes = Vec::new();
        if self.decode(input).take(max_bytes as u64 + 1).read_to_end(&mut bytes)? > max_bytes {
            let limit = max_bytes >> 20;
            return Err(Error::unsupported(format!("the file is over the limit of {limit} MiB")));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
