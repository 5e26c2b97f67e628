//! Findings wait here in their order, until the answers among them have been verified together.

use sudoku_cli::{Input, Output, Status};
use sudoku_core::stream::{AnswerBatch, BatchSize, Item, PuzzleView, Record};

use crate::args::Args;
use crate::finding::{Finding, Origin};
use crate::present::Presenter;

enum Entry<'a> {
    Warning(String),
    Settled(Origin<'a>, Finding<'a>),
    /// The next of the answers. It is extra if the puzzles had run out.
    Answer {
        origin: Origin<'a>,
        is_extra: bool,
    },
}

#[derive(Default)]
pub(crate) struct Queue<'a> {
    entries: Vec<Entry<'a>>,
    answers: AnswerBatch,
}

impl<'a> Queue<'a> {
    /// Large, because every batch pays for a new set of threads.
    pub(crate) const BATCH: BatchSize = BatchSize::puzzles(16_384);

    /// The same queue, empty, for findings that borrow from something else. A new one for each
    /// batch would spend most of its time waiting for fresh memory.
    pub(crate) fn recycle<'b>(self) -> Queue<'b> {
        let Self { entries, mut answers } = self;
        answers.clear();
        Queue { entries: Vec::with_capacity(entries.capacity()), answers }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.entries.push(Entry::Warning(warning));
    }

    /// Adds a finding that needs no check.
    pub(crate) fn push(&mut self, origin: Origin<'a>, finding: Finding<'a>) {
        self.entries.push(Entry::Settled(origin, finding));
    }

    pub(crate) fn push_answer(
        &mut self,
        origin: Origin<'a>,
        answer: PuzzleView<'_>,
        puzzle: PuzzleView<'_>,
    ) {
        self.answers.push(answer, Some(puzzle));
        self.entries.push(Entry::Answer { origin, is_extra: false });
    }

    /// Adds what an earlier tool added to `record`, or else its own grid. The first answers the
    /// record's puzzle, unless the puzzles come from another file.
    #[inline(always)]
    pub(crate) fn push_grid_of(
        &mut self,
        record: Record<'a>,
        origin: Origin<'a>,
        puzzle: Option<PuzzleView<'_>>,
        args: &Args,
    ) {
        let takes_added = record.fields.is_some() && args.input.column.is_none();
        match takes_added.then(|| record.added_answer(args.input.symbols.as_ref())).flatten() {
            None => self.answers.push(record.puzzle, puzzle),
            Some(Ok(added)) => self.answers.push(added.view(), puzzle.or(Some(record.puzzle))),
            Some(Err(error)) => {
                return self.push(origin, Finding::malformed(&error, record.fields));
            }
        }
        let is_extra = puzzle.is_none() && args.against.is_some();
        self.entries.push(Entry::Answer { origin, is_extra });
    }

    /// Adds the messages of a batch, and lets `push` add each record. `index` counts the answers.
    pub(crate) fn push_each(
        &mut self,
        input: &'a Input,
        index: &mut u64,
        mut push: impl FnMut(&mut Self, Origin<'a>, Record<'a>),
    ) {
        for item in input.records.items() {
            *index += u64::from(!matches!(item, Item::Warning(_)));
            let origin = Origin { file: &input.name, index: *index, record: None };
            match item {
                Item::Warning(warning) => self.warn(input.describe(warning)),
                Item::Fault(error, fields) => self.push(origin, Finding::malformed(error, fields)),
                Item::Puzzle(record) => {
                    push(self, Origin { record: Some(record), ..origin }, record)
                }
            }
        }
    }

    /// Verifies the answers, and presents everything in the order in which it came.
    pub(crate) fn present(&self, presenter: &mut Presenter<'_>, out: &mut Output<'_>) {
        let mut answers = self.answers.check(presenter.args.workers);
        for entry in &self.entries {
            match entry {
                Entry::Warning(warning) => out.complain(Status::Positive, warning),
                Entry::Settled(origin, finding) => presenter.present(origin, finding, out),
                Entry::Answer { origin, is_extra } => {
                    let Some(checked) = answers.next() else { break };
                    let checked = if *is_extra { checked.extra() } else { checked };
                    presenter.present(origin, &Finding::Checked(checked), out);
                }
            }
        }
    }
}
