//! Answers wait here with their puzzles, so that one set of workers can verify many.

use sudoku_core::cli::internal::{Batch, BatchSize, PuzzleView};
use sudoku_core::cli::{Output, Status};

use crate::finding::{Checked, Finding, Mismatch, Origin, matching};
use crate::present::Presenter;

enum Entry<'a> {
    Warning(String),
    Settled(Origin<'a>, Finding<'a>),
    /// The next of the answers, and the next of the puzzles if it has one.
    Answer {
        origin: Origin<'a>,
        has_puzzle: bool,
    },
}

#[derive(Default)]
pub(crate) struct Queue<'a> {
    entries: Vec<Entry<'a>>,
    answers: Batch,
    puzzles: Batch,
}

impl<'a> Queue<'a> {
    /// Large, because every batch pays for a new set of threads.
    pub(crate) const BATCH: BatchSize = BatchSize::puzzles(16_384);

    /// The same queue, empty, for findings that borrow from something else. A new one for each
    /// batch would spend most of its time waiting for fresh memory.
    pub(crate) fn recycle<'b>(self) -> Queue<'b> {
        let Self { entries, mut answers, mut puzzles } = self;
        answers.clear();
        puzzles.clear();
        Queue { entries: Vec::with_capacity(entries.capacity()), answers, puzzles }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.entries.push(Entry::Warning(warning));
    }

    /// Adds a finding that needs no check.
    pub(crate) fn push(&mut self, origin: Origin<'a>, finding: Finding<'a>) {
        self.entries.push(Entry::Settled(origin, finding));
    }

    /// Adds an answer. It is checked by the rules of its puzzle, whatever it says of its own.
    pub(crate) fn push_answer(
        &mut self,
        origin: Origin<'a>,
        answer: PuzzleView<'_>,
        puzzle: Option<PuzzleView<'_>>,
    ) {
        self.answers.push(match puzzle {
            Some(puzzle) if puzzle.shape().size() == answer.shape().size() => {
                PuzzleView { marks: answer.marks, ..puzzle.with_cells(answer.grid.cells()) }
            }
            _ => answer,
        });
        if let Some(puzzle) = puzzle {
            self.puzzles.push(puzzle);
        }
        self.entries.push(Entry::Answer { origin, has_puzzle: puzzle.is_some() });
    }

    /// Verifies the answers, and presents everything in the order in which it came.
    pub(crate) fn present(&self, presenter: &mut Presenter<'_>, out: &mut Output<'_>) {
        let mut answers = self.answers.iter().zip(presenter.args.workers.verify(&self.answers));
        let mut puzzles = self.puzzles.iter();
        for entry in &self.entries {
            match entry {
                Entry::Warning(warning) => out.complain(Status::Positive, warning),
                Entry::Settled(origin, finding) => presenter.present(origin, finding, out),
                Entry::Answer { origin, has_puzzle } => {
                    let Some((answer, verdict)) = answers.next() else { break };
                    let puzzle = match has_puzzle.then(|| puzzles.next()).flatten() {
                        Some(puzzle) => matching(answer.grid, puzzle),
                        None => Err(Mismatch::Extra),
                    };
                    let checked = Checked { answer, verdict, puzzle: Some(puzzle) };
                    presenter.present(origin, &Finding::Checked(checked), out);
                }
            }
        }
    }
}
