//! One puzzle, and how what is found about it gets written.

use std::fmt::Display;
use std::time::Instant;

use sudoku_cli::{Output, Status};
use sudoku_core::stream::{Field, PuzzleView, Record};
use sudoku_core::{Error, Filler, Format, Step};

use crate::args::Args;

/// One puzzle, and where its results go.
pub(crate) struct Task<'a, 'o> {
    pub(crate) args: &'a Args,
    pub(crate) record: Record<'a>,
    pub(crate) format: Format,
    pub(crate) out: &'a mut Output<'o>,
    /// How many of the steps that were watched have filled a cell.
    pub(crate) placements: usize,
    started: Option<Instant>,
    /// The steps so far as JSON, if they go in a record.
    steps: Option<Vec<String>>,
}

impl<'a, 'o> Task<'a, 'o> {
    #[inline]
    pub(crate) fn new(args: &'a Args, record: Record<'a>, out: &'a mut Output<'o>) -> Self {
        let format = record.output_format(args.to);
        let steps = ((args.explain || args.hint) && format.has_fields()).then(Vec::new);
        Self {
            args,
            record,
            format,
            out,
            placements: 0,
            started: args.stats.then(Instant::now),
            steps,
        }
    }

    /// Calls `work` with a filler that has the timeout, and whose steps are watched if need be.
    pub(crate) fn with_filler<T>(&mut self, work: impl FnOnce(Filler<'_>) -> T) -> T {
        let (args, filler) = (self.args, Filler::new().budget(self.args.timeout.budget()));
        // Without a filled grid to count in, the statistics need the steps.
        if !args.explain && !(args.stats && (args.grade || args.rate)) {
            return work(filler);
        }
        work(filler.explain(&mut |step| {
            self.placements += usize::from(step.placement().is_some());
            if args.explain {
                self.explain(&step);
            }
        }))
    }

    /// Says a step, or keeps it for the record.
    pub(crate) fn explain(&mut self, step: &Step) {
        match &mut self.steps {
            Some(steps) => steps.extend(serde_json::to_string(step)),
            None if self.args.hint => self.out.line(step),
            None => self.out.note(step),
        }
    }

    /// Writes the puzzle as far as it is filled.
    #[inline]
    pub(crate) fn write_filled(&mut self, filled: PuzzleView<'_>, checks: Option<u64>) {
        if self.format.has_fields() {
            self.write_fields(&[("filled", Field::Puzzle(filled))]);
        } else {
            self.out.answer(self.record, ("filled", filled), self.args.to);
        }
        if self.args.stats {
            self.write_stats(filled.filled() - self.record.puzzle.filled(), checks);
        }
    }

    /// Writes the record with further fields, and with its steps if they were asked for.
    pub(crate) fn write_fields(&mut self, fields: &[(&str, Field<'_>)]) {
        let steps = self.steps.take().map(|steps| format!("[{}]", steps.join(",")));
        let steps = steps.as_deref().map(|steps| ("steps", Field::Json(steps)));
        let fields = [fields, steps.as_slice()].concat();
        self.out.write(self.record, &fields, self.format);
    }

    pub(crate) fn report(&mut self, status: Status, message: impl Display) {
        self.out.report(self.record.line, status, message);
    }

    pub(crate) fn refuse(&mut self, error: &Error) {
        self.out.refuse(self.record.line, error);
    }

    pub(crate) fn write_stats(&mut self, filled: usize, checks: Option<u64>) {
        let Some(started) = self.started else { return };
        let remaining = self.record.puzzle.blanks() - filled;
        let checks = checks.map(|checks| format!(" checks={checks}")).unwrap_or_default();
        let seconds = started.elapsed().as_secs_f64();
        self.out.note(format_args!(
            "filled={filled} remaining={remaining}{checks} seconds={seconds:.6}"
        ));
    }
}
