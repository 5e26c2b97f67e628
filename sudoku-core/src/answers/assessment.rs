//! The figures of one answer, and the message that is made of them.

use std::iter::zip;

use itertools::Itertools;

use super::checked::{AnswerStatus, Checked};
use crate::model::{Clash, MAX_SEARCH_SIZE, PuzzleView, check_size_limit};
use crate::search::clues::mistakes;
use crate::support::{Budget, Error, ErrorKind, counted};
use crate::verify::Verdict;

/// How good an answer is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// The first that applies.
    pub status: AnswerStatus,
    /// The number of its blank cells, if there is a grid.
    pub blanks: Option<u64>,
    /// The number of its clashes, if there is a grid.
    pub conflicts: Option<u64>,
    /// The number of the puzzle's blanks whose entry some solution has, if it matches a puzzle.
    pub credited: Option<u64>,
    /// 100 if it is valid, and 0 for an error or a mismatch. Otherwise the share of the puzzle's
    /// blanks that are credited, rounded down and at most 99, if that is known.
    pub score: Option<u64>,
    /// What is wrong with it.
    pub message: String,
    /// Why the search behind the score failed, if it did.
    pub search_error: Option<Error>,
}

impl Assessment {
    /// That of an answer that has no grid.
    pub fn without_grid(status: AnswerStatus, message: String) -> Self {
        let (blanks, conflicts, credited) = (None, None, None);
        Self { status, blanks, conflicts, credited, score: Some(0), message, search_error: None }
    }

    pub(super) fn of(checked: &Checked<'_>, budget: Budget, names_every_clash: bool) -> Self {
        let (answer, status) = (checked.answer(), checked.status());
        let is_valid = checked.verdict() == Verdict::Valid;
        let clashes = if is_valid { Vec::new() } else { answer.clashes().collect() };
        let puzzle = checked.puzzle().filter(|_| status != AnswerStatus::Mismatch);
        let credit = puzzle.map(|puzzle| match is_valid {
            true => Ok(puzzle.blanks()),
            false => count_right_entries(puzzle, answer, budget),
        });
        let (credited, search_error) = match credit.transpose() {
            Ok(credited) => (credited, None),
            Err(error) => (None, Some(error)),
        };
        let share = credited.zip(puzzle.map(PuzzleView::blanks));

        let message = checked.mismatch().unwrap_or_else(|| {
            let progress = match share {
                _ if is_valid => None,
                Some((right, all)) => Some(format!("{right} of {} right", counted(all, "blank"))),
                None => (answer.blanks() > 0).then(|| counted(answer.blanks(), "blank")),
            };
            let named = clashes.iter().take(if names_every_clash { usize::MAX } else { 1 });
            progress.into_iter().chain(named.map(Clash::to_string)).join("; ")
        });
        let score = match status {
            AnswerStatus::Valid => Some(100),
            AnswerStatus::Error | AnswerStatus::Mismatch => Some(0),
            _ => share.map(|(right, all)| (100 * right / all.max(1)).min(99) as u64),
        };
        Self {
            status,
            blanks: Some(answer.blanks() as u64),
            conflicts: Some(clashes.len() as u64),
            credited: credited.map(|count| count as u64),
            score,
            message,
            search_error,
        }
    }
}

/// The number of blanks of `puzzle` whose entry in `answer` some solution has.
fn count_right_entries(
    puzzle: PuzzleView<'_>,
    answer: PuzzleView<'_>,
    budget: Budget,
) -> Result<usize, Error> {
    let pairs = zip(puzzle.cells(), answer.cells());
    let entries = pairs.filter(|&(&given, &value)| given == 0 && value != 0).count();
    if entries == 0 {
        return Ok(0);
    }
    check_size_limit(puzzle.shape().size(), MAX_SEARCH_SIZE)?;
    match mistakes(puzzle, answer.cells(), budget.deadline()) {
        Ok(wrong) => Ok(entries - wrong.len()),
        Err(error) if error.kind() == ErrorKind::Unsolvable => Ok(0),
        Err(error) => Err(error),
    }
}
