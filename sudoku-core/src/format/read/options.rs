//! What the user has said about the input.

use crate::format::Alphabet;
use crate::format::Format;
use crate::model::{MAX_SIZE, Shape, check_size_limit};
use crate::support::Error;

/// Overrides for what the reader would otherwise detect.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(crate) from: Option<Format>,
    /// The shape of the boards of its size. Other sizes keep square boxes.
    pub(crate) boxes: Option<Shape>,
    pub(crate) column: Option<String>,
    pub(crate) symbols: Option<Alphabet>,
    /// A field that holds an answer, and so is never the puzzle.
    pub(crate) answer_field: Option<String>,
    pub(crate) max_size: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            from: None,
            boxes: None,
            column: None,
            symbols: None,
            answer_field: None,
            max_size: MAX_SIZE,
        }
    }
}

impl ReadOptions {
    pub(super) fn shape(&self, size: usize) -> Result<Shape, Error> {
        check_size_limit(size, self.max_size)?;
        match self.boxes {
            Some(shape) if shape.size() == size => Ok(shape),
            _ => Shape::square(size),
        }
    }

    /// Whether a board can have `size` rows. Size 1 is left out: only a size line can mean it.
    pub(super) fn is_size(&self, size: usize) -> bool {
        let is_square = || size.isqrt().pow(2) == size;
        (2..=MAX_SIZE).contains(&size)
            && (is_square() || self.boxes.is_some_and(|shape| shape.size() == size))
    }

    /// The size of the board that has `count` cells.
    pub(super) fn size_with_cells(&self, count: usize) -> Option<usize> {
        Some(count.isqrt()).filter(|&size| size * size == count && self.is_size(size))
    }

    /// Whether `--from` allows a puzzle detected as `format`.
    pub(super) fn allows(&self, format: Format) -> bool {
        use Format::{Block, Csv, Grid, Pretty};
        // These differ only in what stands between the cells of a row.
        let is_rows = |format| matches!(format, Grid | Block | Pretty | Csv);
        self.from.is_none_or(|from| from == format || is_rows(from) && is_rows(format))
    }

    /// Whether `--from` says that 16 symbols on a line are a row, never a whole 4×4.
    pub(super) fn insists_on_rows(&self) -> bool {
        matches!(self.from, Some(Format::Grid | Format::Block | Format::Pretty))
    }

    pub(super) fn insists_on_lines(&self) -> bool {
        self.from == Some(Format::Line)
    }

    /// Whether a byte is a digit, a blank mark or in `--symbols`: a cell on a board of any size.
    #[inline]
    pub(super) fn is_plain(&self, byte: u8) -> bool {
        byte.is_ascii_digit() | super::text::is_blank_mark(byte)
            || self.symbols.as_ref().is_some_and(|symbols| symbols.value(byte).is_some())
    }
}
