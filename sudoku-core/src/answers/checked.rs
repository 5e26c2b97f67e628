//! What there is to say about one answer.

use std::fmt;
use std::iter::zip;

use sudoku_core::cli::internal::{GridView, PuzzleView, Record, listed};
use sudoku_core::cli::{Input, Status};
use sudoku_core::{Error, Shape, Verdict};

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
    Malformed(&'a Input, &'a Error),
    /// Free text has no grid that can be checked. `rows` is one with values out of range, as JSON.
    NoAnswer {
        reason: String,
        rows: Option<String>,
    },
    /// A file answers other puzzles, but not this one.
    Missing,
}

pub(crate) struct Checked<'a> {
    /// The cells, with the rules by which they were checked.
    pub(crate) answer: PuzzleView<'a>,
    pub(crate) verdict: Verdict,
    /// If there are puzzles: the one that the answer matches, or why it matches none.
    pub(crate) puzzle: Option<Result<PuzzleView<'a>, Mismatch<'a>>>,
}

/// Why a grid is no answer to its puzzle.
#[derive(Clone, Copy)]
pub(crate) enum Mismatch<'a> {
    /// There are more answers than puzzles.
    Extra,
    Size {
        answer: Shape,
        puzzle: Shape,
    },
    /// A cell has another value than the puzzle gives, or one that its marks rule out.
    Cell {
        puzzle: PuzzleView<'a>,
        cell: usize,
        value: u16,
    },
}

/// The `status` of an answer, which is the first of these that applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Error,
    Mismatch,
    Incomplete,
    Invalid,
    Valid,
}

impl Standing {
    pub(crate) const ALL: [Self; 5] =
        [Self::Error, Self::Mismatch, Self::Incomplete, Self::Invalid, Self::Valid];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Mismatch => "mismatch",
            Self::Incomplete => "incomplete",
            Self::Invalid => "invalid",
            Self::Valid => "valid",
        }
    }

    pub(crate) fn exit_status(self) -> Status {
        match self {
            Self::Error => Status::Error,
            Self::Valid => Status::Positive,
            _ => Status::Negative,
        }
    }
}

impl Finding<'_> {
    #[inline]
    pub(crate) fn standing(&self) -> Standing {
        match self {
            Self::Malformed(..) | Self::NoAnswer { .. } => Standing::Error,
            Self::Missing | Self::Checked(Checked { puzzle: Some(Err(_)), .. }) => {
                Standing::Mismatch
            }
            Self::Checked(Checked { verdict: Verdict::Valid, .. }) => Standing::Valid,
            Self::Checked(Checked { verdict: Verdict::Incomplete, .. }) => Standing::Incomplete,
            Self::Checked(_) => Standing::Invalid,
        }
    }
}

impl<'a> Checked<'a> {
    /// The puzzle, if there is one of the answer's size, whether or not the answer matches it.
    pub(crate) fn comparable_puzzle(&self) -> Option<PuzzleView<'a>> {
        match self.puzzle? {
            Ok(puzzle) | Err(Mismatch::Cell { puzzle, .. }) => Some(puzzle),
            Err(Mismatch::Extra | Mismatch::Size { .. }) => None,
        }
    }
}

/// Gives `puzzle` back if `answer` has its size, keeps its givens and stays within its marks.
pub(crate) fn matching<'a>(
    answer: GridView<'_>,
    puzzle: PuzzleView<'a>,
) -> Result<PuzzleView<'a>, Mismatch<'a>> {
    if answer.shape().size() != puzzle.shape().size() {
        return Err(Mismatch::Size { answer: answer.shape(), puzzle: puzzle.shape() });
    }
    let pairs = || zip(puzzle.grid.cells(), answer.cells());
    let is_changed = |(&given, &value): (&u16, &u16)| (given != 0) & (given != value);
    // Without an early exit, the usual case of no change is found with vectors.
    let has_change = pairs().fold(false, |any, pair| any | is_changed(pair));
    let changed = has_change.then(|| pairs().position(is_changed)).flatten();
    let ruled_out = || {
        let (marks, mut cells) = (puzzle.marks?, answer.cells().iter().enumerate());
        cells.position(|(cell, &value)| value != 0 && !marks.allows(cell, value))
    };
    match changed.or_else(ruled_out) {
        None => Ok(puzzle),
        Some(cell) => Err(Mismatch::Cell { puzzle, cell, value: answer.cells()[cell] }),
    }
}

impl fmt::Display for Mismatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, cell, value) = match *self {
            Self::Extra => return f.write_str("an extra answer: there is no puzzle for it"),
            Self::Size { answer, puzzle } => {
                return write!(f, "the answer is a {answer}, but the puzzle is a {puzzle}");
            }
            Self::Cell { puzzle, cell, value } => (puzzle, cell, value),
        };
        let name = puzzle.grid.cell_name(cell);
        match (puzzle.grid.cells()[cell], value, puzzle.marks) {
            (0, _, Some(marks)) => {
                let values = 1..=puzzle.shape().size() as u16;
                let allowed = listed(values.filter(|&own| marks.allows(cell, own)), "or");
                let allowed = if allowed.is_empty() { "nothing" } else { &allowed };
                write!(f, "{name} is {value}, but the puzzle's marks allow {allowed}")
            }
            (given, 0, _) => write!(f, "{name} is blank, but the puzzle gives {given}"),
            (given, ..) => write!(f, "{name} is {value}, but the puzzle gives {given}"),
        }
    }
}
