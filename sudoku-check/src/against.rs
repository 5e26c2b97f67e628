//! The puzzles that answers are checked against, read in step with each file of answers.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use sudoku_core::cli::internal::{BatchSize, GridView, Item};
use sudoku_core::cli::{Input, InputArgs, Inputs};

/// A file of puzzles that fits in one batch is read once; a longer one, once for each answer file.
const BATCH: BatchSize = BatchSize::puzzles(65_536);

/// What an answer is meant to solve.
#[derive(Clone, Copy)]
pub(crate) enum Pairing<'a> {
    Puzzle(GridView<'a>),
    /// There are more answers than puzzles.
    Extra,
}

pub(crate) struct Puzzles<'a> {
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
    pub(crate) fn open(path: &'a Path, args: &'a InputArgs) -> Result<Self> {
        let is_stdin = |path: &Path| path.as_os_str() == "-";
        let answers_on_stdin =
            args.files.is_empty() || args.files.iter().any(|file| is_stdin(file));
        ensure!(
            !(is_stdin(path) && answers_on_stdin),
            "puzzles and answers cannot both be on standard input"
        );
        let inputs = args.companion(path.into());
        let mut puzzles = Self {
            path,
            args,
            inputs,
            batch: Input::default(),
            position: 0,
            needs_reopening: false,
            is_single: false,
        };
        puzzles.read_batch()?;
        puzzles.is_single = puzzles.batch.is_last && puzzles.batch.records.puzzles().len() == 1;
        Ok(puzzles)
    }

    pub(crate) fn next(&mut self) -> Result<Pairing<'_>> {
        let has_next = self.is_single || self.advance()?;
        let index = if self.is_single { 0 } else { self.position.saturating_sub(1) };
        Ok(if has_next {
            Pairing::Puzzle(self.batch.records.puzzles().get(index).grid)
        } else {
            Pairing::Extra
        })
    }

    /// Passes over a puzzle that has had no answer, if there is one.
    pub(crate) fn skip_unanswered(&mut self) -> Result<bool> {
        Ok(!self.is_single && self.advance()?)
    }

    pub(crate) fn rewind(&mut self) {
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
            self.inputs = self.args.companion(self.path.into());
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

    /// With a malformed puzzle, no answer could be judged fairly.
    fn read_batch(&mut self) -> Result<()> {
        self.inputs.read(&mut self.batch, BATCH.despite_pauses());
        self.position = 0;
        for item in self.batch.records.items() {
            if let Item::Fault(error) = item {
                bail!(self.batch.describe(error));
            }
        }
        Ok(())
    }
}
