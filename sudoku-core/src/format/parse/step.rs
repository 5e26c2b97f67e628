//! What a parser is, and what it hands back.

use super::lines::Lines;
use crate::format::name::Format;
use crate::format::record::fields::Fields;
use crate::model::Puzzle;
use crate::support::{Error, Position};

/// Reads what starts with the next line, or declines it. It changes nothing but the cursor, so it
/// can run again when more text has come.
pub(crate) type Parser = fn(&mut Lines<'_>) -> Option<Step>;

/// Reads the next item of a table, a list or a document, which owns the input until it is closed.
pub(crate) type Container = Box<dyn FnMut(&mut Lines<'_>) -> Step + Send>;

/// What one stretch of an input is.
pub(crate) enum Step {
    /// An empty line, a comment, or anything else that bears on no puzzle.
    Filler,
    Puzzles(Vec<Parsed>),
    Open(Container),
    /// The end of the container, and what is wrong with it.
    Close(Option<Error>),
    /// A number above a puzzle that states its own size.
    Number(usize),
    /// The `@` words of a variant, and whether their puzzle follows on the same line.
    Words(Vec<u8>, bool),
    Border(Vec<u8>),
    Prose(Vec<u8>),
    /// Text that is marked as a title.
    Title(Vec<u8>),
    /// The rows of a note.
    Note,
    Binary,
    /// An error that takes the turn of the next puzzle.
    Fault(Error),
}

/// Runs the first of `parsers` that accepts the next line. If none does, `lines` stays there.
#[inline]
pub(crate) fn first_of(
    parsers: impl IntoIterator<Item = Parser>,
    lines: &mut Lines<'_>,
) -> Option<Step> {
    parsers.into_iter().find_map(|parser| {
        let mut ahead = *lines;
        parser(&mut ahead).inspect(|_| *lines = ahead)
    })
}

/// What a puzzle is like, as far as that bears on the prose around it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    Other,
    /// Rows alone, which may have a title. If they have none, prose below is rather about them.
    BareRows,
    /// Rows below a size line. Prose below them starts a *note*, where course files keep the answer.
    SizedRows,
}

/// A puzzle, well-formed or not, and what came with it.
pub(crate) struct Parsed {
    pub(crate) puzzle: Result<Puzzle, Error>,
    pub(crate) line: u64,
    pub(crate) format: Format,
    pub(crate) label: Vec<u8>,
    pub(crate) fields: Option<Fields>,
    pub(crate) layout: Layout,
    /// Whether it is numbers that are no puzzle, and may be someone's cages or regions.
    pub(crate) may_be_rules: bool,
}

impl Parsed {
    /// An error that has no place of its own is at `start`.
    #[inline]
    pub(crate) fn new(puzzle: Result<Puzzle, Error>, start: Position, format: Format) -> Self {
        let puzzle = puzzle.map_err(|error| error.at_any(Some(start)));
        let (label, fields, layout, may_be_rules) = Default::default();
        Self { puzzle, line: start.line, format, label, fields, layout, may_be_rules }
    }

    /// The same for a puzzle from decoded text, whose places are not those of the input.
    pub(crate) fn within(puzzle: Result<Puzzle, Error>, start: Position, format: Format) -> Self {
        Self::new(puzzle.map_err(|error| error.at(start)), start, format)
    }
}

impl From<Error> for Parsed {
    fn from(error: Error) -> Self {
        Self::new(Err(error), Position::start_of(1), Format::Line)
    }
}

impl<T: Into<Parsed>> From<T> for Step {
    fn from(parsed: T) -> Self {
        Self::Puzzles(vec![parsed.into()])
    }
}
