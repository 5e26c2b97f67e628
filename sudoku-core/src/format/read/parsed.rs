//! What the parsers hand back.

use super::options::ReadOptions;
use crate::format::Format;
use crate::model::Grid;
use crate::support::{Error, Position};

pub(super) struct Parsed {
    pub(super) grid: Grid,
    pub(super) label: String,
    pub(super) line: u64,
    pub(super) format: Format,
}

impl Parsed {
    pub(super) fn unlabelled(grid: Grid, line: u64, format: Format) -> Self {
        Self { grid, label: String::new(), line, format }
    }
}

/// One entry for each puzzle, well-formed or not.
pub(super) type Results = Vec<Result<Parsed, Error>>;

/// A number that stood alone on a line.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) value: usize,
    pub(super) line: u64,
}

impl Numbered {
    pub(super) fn position(self) -> Position {
        Position::start_of(self.line)
    }

    /// Whether a board of this size has `count` cells.
    pub(super) fn has_cells(self, count: usize) -> bool {
        self.value > 1 && self.value.checked_pow(2) == Some(count)
    }

    /// The error for a size line that no puzzle follows.
    pub(super) fn without_rows(self, options: &ReadOptions) -> Error {
        let missing = |shape| Error::malformed(format!("the size line of a {shape}, but no rows"));
        options.shape(self.value).map_or_else(|error| error, missing).at(self.position())
    }
}
