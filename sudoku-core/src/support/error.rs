//! The one error type of the crate.

use std::{fmt, io};

/// Why a puzzle could not be read, built, written or generated.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    position: Option<Position>,
    message: String,
    remedy: Option<Box<Remedy>>,
}

/// A setting that would avoid an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// Boxes of this height and width.
    Boxes(usize, usize),
    /// Naming the symbols.
    Symbols,
    /// Naming the symbols: the first alphabet if 0 is a value, and the second if it is a blank.
    SymbolsForZero(String, String),
    /// Saying whether a line is a whole puzzle of this size, or a row of a larger one.
    LinesOrRows(usize),
    /// Naming the column or field that holds the puzzle.
    Column,
    /// Writing the format of this name.
    WriteAs(&'static str),
    /// Naming the encoding of the input.
    Encoding,
    /// Another typeface.
    Font,
    /// Passing over the drawings of an f-puzzles file.
    IgnoreDrawings,
    /// More time.
    Timeout,
    /// More consistency checks.
    MaxChecks,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read.
    Io,
    /// The text or the cells are not a puzzle.
    Malformed,
    /// The request cannot be served: a size over a limit, or a puzzle that cannot exist.
    Unsupported,
    /// The budget ran out, so the answer is unknown.
    GaveUp,
    /// The puzzle has no solution, and the request needs one.
    Unsolvable,
    /// The puzzle has several solutions, and the request needs exactly one.
    Ambiguous,
}

/// A place in an input. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
}

impl Position {
    pub(crate) fn start_of(line: u64) -> Self {
        Self { line, column: 1 }
    }

    /// An error in the text at this place.
    pub(crate) fn malformed(self, message: impl Into<String>) -> Error {
        Error::malformed(message).at(self)
    }
}

impl Error {
    pub(crate) fn unsolvable(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsolvable, message)
    }

    /// Fails unless a puzzle with so many `solutions` is unique.
    pub(crate) fn unless_unique(solutions: u64) -> Result<(), Self> {
        match solutions {
            0 => Err(Self::unsolvable("no solution")),
            1 => Ok(()),
            _ => Err(Self::new(ErrorKind::Ambiguous, "more than one solution")),
        }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, position: None, message: message.into(), remedy: None }
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn io(error: &io::Error) -> Self {
        Self::new(ErrorKind::Io, describe_io(error))
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Gives the error a place, unless it has one or none is known.
    pub(crate) fn at_any(self, position: Option<Position>) -> Self {
        Self { position: self.position.or(position), ..self }
    }

    /// Says in which part of a record the fault is.
    pub(crate) fn within(self, part: &str) -> Self {
        Self { message: format!("{part}: {}", self.message), ..self }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(Box::new(remedy)), ..self }
    }

    pub(crate) fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_deref()
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.position.map(|position| position.line)
    }

    /// The column of the input at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::io(&error)
    }
}

/// `text` for an output that must be Unicode.
pub(crate) fn unicode(text: &[u8]) -> Result<&str, Error> {
    str::from_utf8(text).map_err(|_| {
        let message = "the text beside this puzzle is not UTF-8, and the output must be";
        Error::unsupported(message).with_remedy(Remedy::Encoding)
    })
}

/// The system's words for an I/O error, without the number that means nothing to a reader.
pub(crate) fn describe_io(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
