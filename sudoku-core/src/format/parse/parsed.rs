//! What a parser is, and what it hands back.

use bstr::ByteSlice;
use itertools::Itertools;

use super::lines::Lines;
use super::options::ReadOptions;
use crate::format::batch::Record;
use crate::format::name::Format;
use crate::format::record::fields::Fields;
use crate::model::Puzzle;
use crate::support::{Error, Position, one_line};

/// Reads what starts with the next line, or declines it.
pub(crate) type Parser = fn(&mut Lines<'_>, &ReadOptions, &mut Findings) -> Option<()>;

/// Runs a parser, and returns whether it accepted. If not, `lines` stays where it was.
#[inline]
pub(crate) fn try_parser(
    parser: Parser,
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> bool {
    let mut ahead = lines.clone();
    parser(&mut ahead, options, found).map(|()| *lines = ahead).is_some()
}

/// A table, a list or a document. Once it is open, it owns the input.
pub(crate) trait Container: Send {
    /// Reads the next item, and returns whether more may follow.
    fn read(&mut self, lines: &mut Lines<'_>, options: &ReadOptions, found: &mut Findings) -> bool;
}

/// An owned [`Record`].
pub(crate) struct Parsed {
    pub(crate) puzzle: Puzzle,
    pub(crate) label: Vec<u8>,
    pub(crate) line: u64,
    pub(crate) format: Format,
    pub(crate) fields: Option<Fields>,
}

impl Parsed {
    pub(crate) fn new(puzzle: Puzzle, start: Position, format: Format) -> Self {
        Self { puzzle, label: Vec::new(), line: start.line, format, fields: None }
    }

    pub(crate) fn labelled(mut self, label: &[u8]) -> Self {
        self.set_label(label);
        self
    }

    /// A label is trimmed, and on one line.
    pub(crate) fn set_label(&mut self, label: &[u8]) {
        self.label = match label.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            true => label.trim_ascii().into(),
            false => {
                let parts = label
                    .utf8_chunks()
                    .map(|it| [one_line(it.valid()).as_bytes(), it.invalid()].concat());
                parts.concat().trim_with(char::is_whitespace).into()
            }
        };
    }

    pub(crate) fn as_record(&self) -> Record<'_> {
        let Self { puzzle, label, line, format, fields } = self;
        let fields = fields.as_ref();
        Record { puzzle: puzzle.view(), label, line: *line, format: *format, fields }
    }
}

/// A malformed puzzle, with the fields of its record if those could be read.
pub(crate) struct Fault(pub(crate) Error, pub(crate) Option<Box<Fields>>);

/// What stands above the rows of a board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Heading {
    /// The puzzle is not in rows.
    #[default]
    NotRows,
    SizeLine,
    /// A title, if anything.
    Title,
}

/// All that one stretch of text holds.
#[derive(Default)]
pub(crate) struct Findings {
    /// One for each puzzle, well-formed or not.
    pub(crate) puzzles: Vec<Result<Parsed, Fault>>,
    pub(crate) heading: Heading,
    /// Whether the text was numbers that are no puzzle, and may be someone's cages or regions.
    pub(crate) has_other_data: bool,
    /// The one error is about a line that stands above a puzzle.
    pub(crate) is_stray: bool,
    /// The container that the text opens.
    pub(crate) container: Option<Box<dyn Container>>,
}

impl Findings {
    #[inline]
    pub(crate) fn push(&mut self, result: Result<Parsed, Error>) {
        self.puzzles.push(result.map_err(|error| Fault(error, None)));
    }

    pub(crate) fn clear(&mut self) {
        self.puzzles.clear();
        (self.heading, self.has_other_data, self.is_stray, self.container) = Default::default();
    }
}
