//! Gives each finding its exit status, and the form of output that was asked for.

use sudoku_core::Solver;
use sudoku_core::cli::{Output, Status, with_advice};

use crate::args::Args;
use crate::finding::{Checked, Finding, Origin, Standing};
use crate::{report, verdict};

pub(crate) struct Presenter<'a> {
    pub(crate) args: &'a Args,
    /// The number of answers so far with each standing.
    counts: [u64; Standing::ALL.len()],
    has_warned_of_marks: bool,
}

impl<'a> Presenter<'a> {
    pub(crate) fn new(args: &'a Args) -> Self {
        Self { args, counts: [0; _], has_warned_of_marks: false }
    }

    #[inline(always)]
    pub(crate) fn present(
        &mut self,
        origin: &Origin<'_>,
        finding: &Finding<'_>,
        out: &mut Output<'_>,
    ) {
        let (args, standing) = (self.args, finding.standing());
        if let Some(format) = args.report
            && !args.quiet
            && self.counts == [0; _]
        {
            format.header(out, &report::COLUMNS);
        }
        self.counts[standing as usize] += 1;
        out.count_puzzle();

        let mut mistakes = None;
        match finding {
            Finding::Checked(checked) if args.mistakes => {
                mistakes = self.find_mistakes(origin, checked, out);
            }
            Finding::Malformed(input, error) => out.complain(Status::Error, input.describe(error)),
            _ => out.earn(standing.exit_status()),
        }
        match (args.report, args.to) {
            _ if args.quiet || args.summary => {}
            (Some(format), _) => {
                report::write_row(
                    args,
                    format,
                    origin,
                    finding,
                    mistakes.as_deref().unwrap_or_default(),
                    out,
                );
            }
            (_, Some(format)) => {
                report::write_record(args, format, origin, finding, mistakes.as_deref(), out);
            }
            (None, None) => {
                verdict::write(args, origin, finding, mistakes.as_deref().unwrap_or_default(), out);
                if args.print {
                    self.warn_of_lost_marks(origin, finding, out);
                }
            }
        }
    }

    /// Earns the status by the mistakes alone.
    fn find_mistakes(
        &self,
        Origin { file, index, .. }: &Origin<'_>,
        checked: &Checked<'_>,
        out: &mut Output<'_>,
    ) -> Option<Vec<usize>> {
        let Some(puzzle) = checked.comparable_puzzle() else {
            out.earn(Status::Negative);
            return None;
        };
        let solver = Solver::new().budget(self.args.timeout.budget(0));
        let found = solver.mistakes(&puzzle.into(), &checked.answer.grid.to_grid());
        match &found {
            Ok(cells) if cells.is_empty() => {}
            Ok(_) => out.earn(Status::Negative),
            Err(error) => {
                let why = with_advice(error);
                out.complain(Status::of(error), format_args!("{file}: answer {index}: {why}"));
            }
        }
        found.ok()
    }

    fn warn_of_lost_marks(
        &mut self,
        Origin { file, .. }: &Origin<'_>,
        finding: &Finding<'_>,
        out: &mut Output<'_>,
    ) {
        if let Finding::Checked(checked) = finding
            && !self.has_warned_of_marks
            && checked.answer.has_telling_marks()
        {
            self.has_warned_of_marks = true;
            out.complain(Status::Positive, format_args!("{file}: --print leaves out pencil marks"));
        }
    }

    pub(crate) fn finish(&self, out: &mut Output<'_>) {
        if self.args.summary && !self.args.quiet {
            for (standing, count) in Standing::ALL.into_iter().zip(self.counts) {
                if count > 0 {
                    out.line(format_args!("{}\t{count}", standing.name()));
                }
            }
        }
    }
}
