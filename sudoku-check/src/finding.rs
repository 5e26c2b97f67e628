//! What there is to say about one answer.

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::GridView;
use sudoku_core::{Error, Verdict};

use crate::against::Pairing;

pub(crate) enum Finding<'a> {
    Checked(Checked<'a>),
    Malformed(&'a Error),
    /// A puzzle has no answer.
    Missing,
}

pub(crate) struct Checked<'a> {
    pub(crate) answer: GridView<'a>,
    pub(crate) verdict: Verdict,
    /// With `--against`: the puzzle that the answer matches, or why it matches none.
    pub(crate) puzzle: Option<Result<GridView<'a>, String>>,
}

impl<'a> Finding<'a> {
    #[inline]
    pub(crate) fn of(answer: GridView<'a>, verdict: Verdict, pairing: Option<Pairing<'a>>) -> Self {
        Self::Checked(Checked {
            answer,
            verdict,
            puzzle: pairing.map(|pairing| matching(answer, pairing)),
        })
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Checked(Checked {
                verdict: Verdict::Valid, puzzle: None | Some(Ok(_)), ..
            }) => Status::Positive,
            Self::Checked(_) | Self::Missing => Status::Negative,
            Self::Malformed(_) => Status::Error,
        }
    }
}

fn matching<'a>(answer: GridView<'_>, pairing: Pairing<'a>) -> Result<GridView<'a>, String> {
    let Pairing::Puzzle(puzzle) = pairing else {
        return Err("an extra answer: there is no puzzle for it".into());
    };
    if puzzle.shape() != answer.shape() {
        return Err(format!(
            "the answer is a {}, but the puzzle is a {}",
            answer.shape(),
            puzzle.shape()
        ));
    }
    let mut pairs = std::iter::zip(puzzle.cells(), answer.cells()).enumerate();
    match pairs.find(|&(_, (&given, &value))| given != 0 && given != value) {
        None => Ok(puzzle),
        Some((cell, (given, 0))) => {
            Err(format!("{} is blank, but the puzzle gives {given}", answer.cell_name(cell)))
        }
        Some((cell, (given, value))) => {
            Err(format!("{} is {value}, but the puzzle gives {given}", answer.cell_name(cell)))
        }
    }
}
