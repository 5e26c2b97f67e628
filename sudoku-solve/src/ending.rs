//! How the search of one puzzle ended.

use sudoku_cli::{Output, Status};
use sudoku_core::stream::{Field, Record};
use sudoku_core::textbook::{Limit, Tally};
use sudoku_core::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Solved,
    Unsolvable,
    /// There are several solutions, where only one was allowed.
    Ambiguous,
    GaveUp(Limit),
}

impl Ending {
    #[inline]
    pub(crate) fn of(tally: Tally, must_be_unique: bool) -> Self {
        match (tally.gave_up, tally.solutions) {
            (Some(limit), _) => Self::GaveUp(limit),
            (None, 0) => Self::Unsolvable,
            (None, 2..) if must_be_unique => Self::Ambiguous,
            (None, _) => Self::Solved,
        }
    }

    /// The ending of a request to the library, and its result. Any other error is passed on.
    pub(crate) fn split<T>(result: Result<T, Error>) -> Result<(Self, Option<T>), Error> {
        match result {
            Ok(found) => Ok((Self::Solved, Some(found))),
            Err(error) => match error.kind() {
                ErrorKind::Unsolvable => Ok((Self::Unsolvable, None)),
                ErrorKind::Ambiguous => Ok((Self::Ambiguous, None)),
                ErrorKind::GaveUp => Ok((Self::GaveUp(Limit::Time), None)),
                _ => Err(error),
            },
        }
    }

    /// The word for it in `--stats`, reports and records.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Ambiguous => "ambiguous",
            Self::GaveUp(_) => "gave-up",
        }
    }

    pub(crate) fn field(self) -> (&'static str, Field<'static>) {
        ("result", Field::Text(self.name()))
    }

    pub(crate) fn status(self) -> Status {
        match self {
            Self::Solved => Status::Positive,
            Self::Unsolvable | Self::Ambiguous => Status::Negative,
            Self::GaveUp(_) => Status::GaveUp,
        }
    }

    /// Raises the exit status and gives the reason, unless the puzzle was solved.
    #[inline(always)]
    pub(crate) fn report(self, record: Record<'_>, out: &mut Output<'_>) {
        let reason = match self {
            Self::Solved => return,
            Self::Unsolvable => why_unsolvable(record),
            Self::Ambiguous => "not unique: it has several solutions".into(),
            Self::GaveUp(limit) => Error::from(limit).with_advice(),
        };
        out.report(record.line, self.status(), reason);
    }
}

#[cold]
fn why_unsolvable(record: Record<'_>) -> String {
    match record.puzzle.clashes().next() {
        Some(clash) => format!("no solution: {clash}"),
        None => "no solution".into(),
    }
}
