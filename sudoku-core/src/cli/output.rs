//! Where a worker puts its results. They reach the sink in chunks, in the order written.

use std::fmt::Display;
use std::io::Write;

use super::input::{Input, Place};
use super::launch::tool;
use super::status::Status;
use crate::format::Format;
use crate::format::read::{Item, Record};
use crate::format::write::{Spacing, render};
use crate::model::GridView;
use crate::support::Error;

/// Where a stretch of a chunk goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Text,
    Puzzle(Spacing),
    /// The file of solutions.
    Key(Spacing),
    Stderr,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub(super) bytes: Vec<u8>,
    /// Each stretch, and where it ends.
    pub(super) stretches: Vec<(Target, usize)>,
    pub(super) status: Status,
    pub(super) puzzles: u64,
    /// Whether the run ends here.
    pub(super) is_final: bool,
}

/// The results of one batch.
pub struct Output<'a> {
    chunk: &'a mut Chunk,
    /// Takes the chunk's contents, and leaves it empty.
    deliver: &'a mut dyn FnMut(&mut Chunk),
}

impl<'a> Output<'a> {
    /// One puzzle can have a million solutions, so output cannot wait for the end of a batch.
    const CHUNK_BYTES: usize = 128 << 10;

    pub(super) fn collect(
        chunk: &mut Chunk,
        deliver: &mut dyn FnMut(&mut Chunk),
        work: impl FnOnce(&mut Output<'_>),
    ) {
        work(&mut Output { chunk, deliver });
        deliver(chunk);
    }

    /// Calls `work` for each puzzle of a batch, and reports what stands between them.
    pub fn each_puzzle<'i>(
        &mut self,
        input: &'i Input,
        mut work: impl FnMut(&mut Self, Record<'i>, Place<'i>),
    ) {
        for item in input.records.items() {
            match item {
                Item::Puzzle(record) => {
                    work(self, record, Place { file: &input.name, line: record.line });
                    self.count_puzzle();
                }
                Item::Fault(error) => self.complain(Status::Error, input.describe(error)),
                Item::Warning(warning) => self.complain(Status::Positive, input.describe(warning)),
            }
        }
    }

    /// Adds a puzzle to the progress shown.
    pub fn count_puzzle(&mut self) {
        self.chunk.puzzles += 1;
    }

    /// Writes `grid` as the result for `record`: with its label, and by default in its format.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: Record<'_>,
        place: Place<'_>,
        grid: GridView<'_>,
        to: Option<Format>,
    ) {
        if let Err(error) = self.puzzle(grid, record.label, to.unwrap_or(record.format)) {
            self.report(place, Status::Error, error);
        }
    }

    /// Writes a puzzle to stdout.
    #[inline(always)]
    pub fn puzzle(&mut self, grid: GridView<'_>, label: &str, format: Format) -> Result<(), Error> {
        render(&mut self.chunk.bytes, grid, label, format)
            .map(|spacing| self.send_to(Target::Puzzle(spacing)))
    }

    /// Writes a solution to the sink's key file.
    pub fn key(&mut self, grid: GridView<'_>, label: &str, format: Format) -> Result<(), Error> {
        render(&mut self.chunk.bytes, grid, label, format)
            .map(|spacing| self.send_to(Target::Key(spacing)))
    }

    /// Lets `write` append to stdout.
    #[inline(always)]
    pub fn text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.chunk.bytes);
        self.send_to(Target::Text);
    }

    /// Writes a line to stdout.
    pub fn line(&mut self, line: impl Display) {
        self.line_to(Target::Text, line);
    }

    /// Writes a line to stderr.
    pub fn note(&mut self, line: impl Display) {
        self.line_to(Target::Stderr, line);
    }

    /// Earns a status, and gives the reason on stderr.
    pub fn complain(&mut self, status: Status, message: impl Display) {
        self.earn(status);
        self.note(format_args!("{}: {message}", tool()));
    }

    /// The same, about one puzzle.
    pub fn report(&mut self, place: Place<'_>, status: Status, message: impl Display) {
        self.complain(status, format_args!("{place}: {message}"));
    }

    /// Raises the exit status to at least `status`.
    #[inline]
    pub fn earn(&mut self, status: Status) {
        self.chunk.status = self.chunk.status.max(status);
    }

    /// Ends the run once all that comes before has been written.
    pub fn end_run(&mut self) {
        self.chunk.is_final = true;
        (self.deliver)(self.chunk);
    }

    fn line_to(&mut self, target: Target, line: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.chunk.bytes, "{line}");
        self.send_to(target);
    }

    /// Assigns the bytes just added.
    #[inline]
    fn send_to(&mut self, target: Target) {
        let end = self.chunk.bytes.len();
        let needs_no_lead_in =
            matches!(target, Target::Text | Target::Stderr | Target::Puzzle(Spacing::OneLine));
        match self.chunk.stretches.last_mut() {
            Some((last, last_end)) if needs_no_lead_in && *last == target => *last_end = end,
            _ => self.chunk.stretches.push((target, end)),
        }
        if end >= Self::CHUNK_BYTES {
            (self.deliver)(self.chunk);
        }
    }
}
