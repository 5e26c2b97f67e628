//! Answers that wait with their puzzles, so that one set of workers can verify many.

use super::checked::Checked;
use crate::model::{Batch, PuzzleView};
use crate::verify::Workers;

/// Many answers, each with its puzzle if it has one.
#[derive(Debug, Default)]
pub struct AnswerBatch {
    answers: Batch,
    puzzles: Batch,
    has_puzzle: Vec<bool>,
}

impl AnswerBatch {
    /// Adds an answer. It is checked by the rules of its puzzle, whatever it says of its own.
    #[inline]
    pub fn push(&mut self, answer: PuzzleView<'_>, puzzle: Option<PuzzleView<'_>>) {
        self.answers.push(puzzle.map_or(answer, |puzzle| under_rules_of(puzzle, answer)));
        puzzle.into_iter().for_each(|puzzle| self.puzzles.push(puzzle));
        self.has_puzzle.push(puzzle.is_some());
    }

    /// Removes every answer, and keeps the memory.
    pub fn clear(&mut self) {
        self.answers.clear();
        self.puzzles.clear();
        self.has_puzzle.clear();
    }

    /// Verifies the answers on threads, and holds each to its puzzle.
    pub fn check(&self, workers: Workers) -> impl Iterator<Item = Checked<'_>> {
        let mut puzzles = self.puzzles.iter();
        let verdicts = workers.verify(&self.answers);
        itertools::izip!(self.answers.iter(), verdicts, &self.has_puzzle).map(
            #[inline(always)]
            move |(answer, verdict, has_puzzle)| {
                let checked = Checked::new(answer, verdict);
                has_puzzle
                    .then(|| puzzles.next())
                    .flatten()
                    .map_or(checked, |own| checked.against(own))
            },
        )
    }
}

/// The cells and marks of `answer` on the board of `puzzle`, if they have one size.
#[inline]
pub(super) fn under_rules_of<'a>(puzzle: PuzzleView<'a>, answer: PuzzleView<'a>) -> PuzzleView<'a> {
    match puzzle.shape().size() == answer.shape().size() {
        true => PuzzleView { marks: answer.marks, ..puzzle.with_cells(answer.cells()) },
        false => answer,
    }
}
