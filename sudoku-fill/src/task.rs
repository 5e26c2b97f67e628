//! One puzzle, and how what is found about it gets written.

use std::fmt::Display;
use std::time::Instant;

use serde::Serialize;
use sudoku_core::Format;
use sudoku_core::cli::internal::{Field, GridView, MAX_MARKED_SIZE, PuzzleView, Record, clashes};
use sudoku_core::cli::{Output, Place, Status};

use crate::args::Args;

/// One puzzle, and where its results go.
pub(crate) struct Task<'a, 'o> {
    pub(crate) args: &'a Args,
    pub(crate) record: Record<'a>,
    pub(crate) place: Place<'a>,
    pub(crate) format: Format,
    pub(crate) out: &'a mut Output<'o>,
    started: Option<Instant>,
    /// The steps so far as JSON, if they go in a record.
    steps: Option<Vec<String>>,
}

impl<'a, 'o> Task<'a, 'o> {
    #[inline]
    pub(crate) fn new(
        args: &'a Args,
        record: Record<'a>,
        place: Place<'a>,
        out: &'a mut Output<'o>,
    ) -> Self {
        let format = record.reply_format(args.to);
        let steps = ((args.explain || args.hint) && format.has_fields()).then(Vec::new);
        Self { args, record, place, format, out, started: args.stats.then(Instant::now), steps }
    }

    /// Says a step, or keeps it for the record.
    pub(crate) fn explain(&mut self, step: impl Display + Serialize) {
        match &mut self.steps {
            Some(steps) => steps.extend(serde_json::to_string(&step)),
            None if self.args.hint => self.out.line(step),
            None => self.out.note(step),
        }
    }

    /// Whether the result should carry the candidates that are left.
    pub(crate) fn wants_marks(&self) -> bool {
        self.record.puzzle.marks.is_some()
            || matches!(self.format, Format::Marks | Format::Sukaku)
                && self.record.puzzle.shape().size() <= MAX_MARKED_SIZE
    }

    /// Writes the puzzle as far as it is filled.
    #[inline]
    pub(crate) fn write_filled(&mut self, filled: PuzzleView<'_>, checks: Option<u64>) {
        if self.format.has_fields() {
            self.write_fields(&[("filled", Field::Puzzle(filled))]);
        } else {
            self.out.answer(self.record, self.place, ("filled", filled), self.args.to);
        }
        self.write_stats(filled.grid, checks);
    }

    /// Writes the record with further fields, and with its steps if they were asked for.
    pub(crate) fn write_fields(&mut self, fields: &[(&str, Field<'_>)]) {
        let steps = self.steps.take().map(|steps| format!("[{}]", steps.join(",")));
        let steps = steps.as_deref().map(|steps| ("steps", Field::Json(steps)));
        let fields = [fields, steps.as_slice()].concat();
        self.out.write(self.record, self.place, &fields, self.format);
    }

    #[inline]
    pub(crate) fn write_stats(&mut self, result: GridView<'_>, checks: Option<u64>) {
        let Some(started) = self.started else { return };
        let (filled, remaining) =
            (self.record.puzzle.grid.blanks() - result.blanks(), result.blanks());
        let checks = checks.map(|checks| format!(" checks={checks}")).unwrap_or_default();
        let seconds = started.elapsed().as_secs_f64();
        self.out.note(format_args!(
            "filled={filled} remaining={remaining}{checks} seconds={seconds:.6}"
        ));
    }

    /// Names a clash in `grid` if it has one, as that is the easiest fault to see.
    pub(crate) fn contradict(&mut self, grid: GridView<'_>, otherwise: impl Display) {
        let reason = clashes(self.record.puzzle.with_cells(grid.cells()))
            .next()
            .map_or_else(|| otherwise.to_string(), |clash| clash.to_string());
        self.out.report(self.place, Status::Negative, format_args!("contradiction: {reason}"));
    }
}
