//! What the parsers hand back.

use super::batch::Record;
use super::name::Format;
use super::record::fields::Fields;
use crate::model::Puzzle;
use crate::support::Error;

/// An owned [`Record`].
pub(super) struct Parsed {
    pub(super) puzzle: Puzzle,
    pub(super) label: String,
    pub(super) line: u64,
    pub(super) format: Format,
    pub(super) fields: Option<Fields>,
}

impl Parsed {
    pub(super) fn new(puzzle: Puzzle, line: u64, format: Format) -> Self {
        Self { puzzle, label: String::new(), line, format, fields: None }
    }

    pub(super) fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    pub(super) fn as_record(&self) -> Record<'_> {
        let Self { puzzle, label, line, format, fields } = self;
        let fields = fields.as_ref();
        Record {
            puzzle: puzzle.view(),
            label: label.as_bytes(),
            line: *line,
            format: *format,
            fields,
        }
    }
}

/// All that one stretch of text holds.
#[derive(Default)]
pub(super) struct Findings {
    /// One for each puzzle, well-formed or not.
    pub(super) puzzles: Vec<Result<Parsed, Error>>,
    /// About what looked like data, and was not used.
    pub(super) warnings: Vec<Error>,
}
