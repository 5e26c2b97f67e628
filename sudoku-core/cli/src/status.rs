//! Exit statuses.

use sudoku_core::{Error, ErrorKind};

/// How a run has gone so far. Of several, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every puzzle got a positive result.
    #[default]
    Positive,
    /// Incomplete, invalid, contradictory, unsolvable or not unique.
    Negative,
    /// A limit was reached, so the answer is unknown.
    GaveUp,
    /// Bad usage, bad input or a failed write.
    Error,
}

impl Status {
    /// The status that an error leads to.
    pub fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::GaveUp => Self::GaveUp,
            ErrorKind::Unsolvable | ErrorKind::Ambiguous => Self::Negative,
            _ => Self::Error,
        }
    }

    pub(crate) fn exit(self) -> ! {
        std::process::exit(match self {
            Self::Positive => 0,
            Self::Negative => 1,
            Self::Error => 2,
            Self::GaveUp => 3,
        })
    }
}
