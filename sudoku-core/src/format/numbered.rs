//! A number that stands alone on its line: a size, or a count.

use super::options::ReadOptions;
use crate::support::{Error, Position};

#[derive(Clone, Copy, Debug)]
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
        let missing =
            |()| Error::malformed(format!("the size line of a {0}×{0}, but no rows", self.value));
        options
            .check_size(self.value)
            .map_or_else(|error| error, missing)
            .at_any(Some(self.position()))
    }
}
