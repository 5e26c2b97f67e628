//! What there is to say about one answer.

use sudoku_cli::Status;
use sudoku_core::stream::{Checked, Fields, Record};
use sudoku_core::{AnswerStatus, Assessment, Checker, Error};

/// Where an answer stands.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) file: &'a str,
    /// Its place in the file, from 1. In free text, the place of its puzzle.
    pub(crate) index: u64,
    /// What `--to` adds its fields to: the answer, or the puzzle of one in free text.
    pub(crate) record: Option<Record<'a>>,
}

pub(crate) enum Finding<'a> {
    Checked(Checked<'a>),
    /// A grid that cannot be read, and the fields of its record.
    Malformed(Box<Error>, Option<&'a Fields>),
    /// Free text has no grid that can be checked. `rows` is one with values out of range, as JSON.
    NoAnswer {
        reason: String,
        rows: Option<String>,
    },
    /// A file answers other puzzles, but not this one.
    Missing,
}

impl<'a> Finding<'a> {
    pub(crate) fn malformed(error: &Error, fields: Option<&'a Fields>) -> Self {
        Self::Malformed(error.clone().into(), fields)
    }

    pub(crate) fn no_answer(reason: String) -> Self {
        Self::NoAnswer { reason, rows: None }
    }

    #[inline]
    pub(crate) fn status(&self) -> AnswerStatus {
        match self {
            Self::Checked(checked) => checked.status(),
            Self::Malformed(..) | Self::NoAnswer { .. } => AnswerStatus::Error,
            Self::Missing => AnswerStatus::Mismatch,
        }
    }

    #[inline]
    pub(crate) fn exit_status(&self) -> Status {
        match self.status() {
            AnswerStatus::Error => Status::Error,
            AnswerStatus::Valid => Status::Positive,
            _ => Status::Negative,
        }
    }

    pub(crate) fn assess(&self, checker: &Checker, origin: &Origin<'_>) -> Assessment {
        let message = match self {
            Self::Checked(checked) => return checker.assess(checked),
            Self::Malformed(error, _) => error.with_advice(),
            Self::NoAnswer { reason, .. } => reason.clone(),
            Self::Missing => format!("missing answer to puzzle {}", origin.index),
        };
        Assessment::without_grid(self.status(), message)
    }
}
