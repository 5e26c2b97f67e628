//! One answer with its verdict, and whether it keeps to its puzzle.

use std::fmt;
use std::iter::zip;

use crate::model::{GridView, PuzzleView, Shape};
use crate::support::listed;
use crate::verify::Verdict;

/// An answer that has been verified, and perhaps held to a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Checked<'a> {
    answer: PuzzleView<'a>,
    verdict: Verdict,
    /// If there are puzzles: the one that the answer matches, or why it matches none.
    puzzle: Option<Result<PuzzleView<'a>, Mismatch<'a>>>,
}

/// Why a grid is no answer to its puzzle.
#[derive(Clone, Copy, Debug)]
enum Mismatch<'a> {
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

/// What an answer is, which is the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerStatus {
    /// There is no grid that can be read.
    Error,
    /// It is missing or extra, or has another size, or changes a given, or ignores the marks.
    Mismatch,
    /// It has a blank.
    Incomplete,
    /// It is full, and breaks a rule.
    Invalid,
    /// It is a solution.
    Valid,
}

impl AnswerStatus {
    /// Each of them, in order.
    pub const ALL: [Self; 5] =
        [Self::Error, Self::Mismatch, Self::Incomplete, Self::Invalid, Self::Valid];

    /// Its word in reports and records.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Mismatch => "mismatch",
            Self::Incomplete => "incomplete",
            Self::Invalid => "invalid",
            Self::Valid => "valid",
        }
    }
}

impl<'a> Checked<'a> {
    /// A grid with the verdict that its own rules give it.
    #[inline]
    pub fn new(answer: PuzzleView<'a>, verdict: Verdict) -> Self {
        Self { answer, verdict, puzzle: None }
    }

    #[inline]
    pub(super) fn against(self, puzzle: PuzzleView<'a>) -> Self {
        Self { puzzle: Some(matching(self.answer.grid, puzzle)), ..self }
    }

    /// The same answer as a mismatch, where there are more answers than puzzles.
    #[must_use]
    pub fn extra(self) -> Self {
        Self { puzzle: Some(Err(Mismatch::Extra)), ..self }
    }

    /// The cells, with the rules by which they were checked.
    #[inline]
    pub fn answer(&self) -> PuzzleView<'a> {
        self.answer
    }

    /// Whether the cells are complete and valid.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The puzzle, if there is one of the answer's size, whether or not the answer matches it.
    pub fn puzzle(&self) -> Option<PuzzleView<'a>> {
        match self.puzzle? {
            Ok(puzzle) | Err(Mismatch::Cell { puzzle, .. }) => Some(puzzle),
            Err(Mismatch::Extra | Mismatch::Size { .. }) => None,
        }
    }

    /// Why it is no answer to its puzzle, if it is not.
    #[inline]
    pub fn mismatch(&self) -> Option<String> {
        self.puzzle.as_ref()?.as_ref().err().map(Mismatch::to_string)
    }

    /// Its status, which needs no search.
    #[inline]
    pub fn status(&self) -> AnswerStatus {
        match self.verdict {
            _ if matches!(self.puzzle, Some(Err(_))) => AnswerStatus::Mismatch,
            Verdict::Valid => AnswerStatus::Valid,
            Verdict::Incomplete => AnswerStatus::Incomplete,
            Verdict::Invalid => AnswerStatus::Invalid,
        }
    }
}

/// Gives `puzzle` back if `answer` has its size, keeps its givens and stays within its marks.
#[inline]
fn matching<'a>(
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
        let name = puzzle.shape().cell_name(cell);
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
