//! `--against`: the puzzles, read in step with each file of answers.

use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use sudoku_cli::{Input, InputArgs, Inputs, Sink, Status};
use sudoku_core::stream::{BatchSize, Item, PuzzleView};
use sudoku_core::{ReadOptions, Shape};

use crate::args::Args;
use crate::finding::{Finding, Origin};
use crate::present::Presenter;
use crate::queue::Queue;

/// A file of puzzles that fits in one batch is read once; a longer one, once for each answer file.
pub(crate) const PUZZLE_BATCH: BatchSize = BatchSize::puzzles(65_536).wait_until_full();

pub(crate) fn check(
    path: &Path,
    inputs: Inputs,
    presenter: &mut Presenter<'_>,
    sink: &mut Sink,
) -> Result<()> {
    let args = presenter.args;
    let puzzles = Puzzles::open(path, &args.input)?;
    // An answer need not repeat the words that give its puzzle a size without square boxes.
    let shapes = puzzles.batch.records.puzzles().iter().map(PuzzleView::shape).dedup().unique();
    let shapes = shapes.filter(|shape| Shape::square(shape.size()).is_err());
    let inputs = inputs.with_options(|options| shapes.fold(options, ReadOptions::boxes));

    let mut pairing = Pairing { args, puzzles, index: 0, has_answers: false };
    let mut spare = Queue::default();
    sink.each_batch(inputs, Queue::BATCH, |input, out| {
        let mut queue = std::mem::take(&mut spare).recycle();
        let paired = pairing.pair(input, &mut queue);
        queue.present(presenter, out);
        spare = queue.recycle();
        if let Err(error) = paired {
            out.complain(Status::Error, error);
            out.end_run();
        }
    });
    Ok(())
}

struct Pairing<'a> {
    args: &'a Args,
    puzzles: Puzzles<'a>,
    /// The number of answers so far in this file, malformed ones included.
    index: u64,
    has_answers: bool,
}

impl Pairing<'_> {
    fn pair<'i>(&mut self, input: &'i Input, queue: &mut Queue<'i>) -> Result<()> {
        for item in input.records.items() {
            match item {
                Item::Warning(warning) => queue.warn(input.describe(warning)),
                Item::Fault(error, fields) => {
                    self.puzzles.next()?;
                    queue.push(self.next_origin(input), Finding::malformed(error, fields));
                }
                Item::Puzzle(record) => {
                    self.has_answers = true;
                    let origin = Origin { record: Some(record), ..self.next_origin(input) };
                    queue.push_grid_of(record, origin, self.puzzles.next()?, self.args);
                }
            }
        }
        if input.is_last {
            // A file with no answer at all has had its error.
            while self.has_answers && self.puzzles.skip_unanswered()? {
                queue.push(self.next_origin(input), Finding::Missing);
            }
            self.puzzles.rewind();
            (self.index, self.has_answers) = (0, false);
        }
        Ok(())
    }

    fn next_origin<'i>(&mut self, input: &'i Input) -> Origin<'i> {
        self.index += 1;
        Origin { file: &input.name, index: self.index, record: None }
    }
}

struct Puzzles<'a> {
    path: &'a Path,
    args: &'a InputArgs,
    inputs: Inputs,
    batch: Input,
    /// The next puzzle of the batch.
    position: usize,
    needs_reopening: bool,
    /// One puzzle serves all answers.
    is_single: bool,
}

impl<'a> Puzzles<'a> {
    fn open(path: &'a Path, args: &'a InputArgs) -> Result<Self> {
        let mut puzzles = Self {
            path,
            args,
            inputs: args.companion(path)?.refusing_stdout()?,
            batch: Input::default(),
            position: 0,
            needs_reopening: false,
            is_single: false,
        };
        puzzles.read_batch()?;
        puzzles.is_single = puzzles.batch.is_last && puzzles.batch.records.puzzles().len() == 1;
        Ok(puzzles)
    }

    /// The puzzle of the next answer, unless there are more answers than puzzles.
    fn next(&mut self) -> Result<Option<PuzzleView<'_>>> {
        let has_next = self.is_single || self.advance()?;
        let index = if self.is_single { 0 } else { self.position.saturating_sub(1) };
        Ok(has_next.then(|| self.batch.records.puzzles().get(index)))
    }

    /// Passes over a puzzle that has had no answer, if there is one.
    fn skip_unanswered(&mut self) -> Result<bool> {
        Ok(!self.is_single && self.advance()?)
    }

    fn rewind(&mut self) {
        self.position = 0;
        self.needs_reopening = self.batch.number > 0;
    }

    fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.needs_reopening) {
            ensure!(
                self.path.is_file(),
                "{}: too many puzzles to read again from a pipe; put them in a file",
                self.batch.name
            );
            self.inputs = self.args.companion(self.path)?.without_warnings();
            self.read_batch()?;
        }
        while self.position == self.batch.records.puzzles().len() {
            if self.batch.is_last {
                return Ok(false);
            }
            self.read_batch()?;
        }
        self.position += 1;
        Ok(true)
    }

    fn read_batch(&mut self) -> Result<()> {
        self.position = 0;
        self.inputs.read_whole(&mut self.batch, PUZZLE_BATCH).map(drop)
    }
}
