//! Gives each finding its exit status, and the form of output that was asked for.

use sudoku_cli::{Output, Status, describe};
use sudoku_core::stream::Checked;
use sudoku_core::{AnswerStatus, Assessment, Checker, Error, Format, Solver};

use crate::args::Args;
use crate::finding::{Finding, Origin};
use crate::{report, verdict};

pub(crate) struct Presenter<'a> {
    pub(crate) args: &'a Args,
    checker: Checker,
    /// The number of answers so far with each status.
    counts: [u64; AnswerStatus::ALL.len()],
    has_warned_of_marks: bool,
}

impl<'a> Presenter<'a> {
    pub(crate) fn new(args: &'a Args) -> Self {
        Self { args, checker: args.checker(), counts: [0; _], has_warned_of_marks: false }
    }

    #[inline(always)]
    pub(crate) fn present(
        &mut self,
        origin: &Origin<'_>,
        finding: &Finding<'_>,
        out: &mut Output<'_>,
    ) {
        let args = self.args;
        self.counts[finding.status() as usize] += 1;
        out.count_puzzle();

        let mut mistakes = None;
        match finding {
            Finding::Checked(checked) if args.mistakes => {
                mistakes = self.find_mistakes(origin, checked, out);
            }
            Finding::Malformed(error, _) => {
                out.complain(Status::Error, describe(origin.file, error))
            }
            _ => out.raise_exit_status(finding.exit_status()),
        }
        let cells = mistakes.as_deref();
        match (args.report, args.to) {
            _ if args.quiet || args.summary => {}
            (Some(format), _) => {
                let assessment = self.assess(origin, finding, out);
                report::write_row(
                    format,
                    origin,
                    finding,
                    assessment,
                    cells.unwrap_or_default(),
                    out,
                );
            }
            (_, Some(format)) => {
                let assessment = self.assess(origin, finding, out);
                report::write_record(args, format, origin, finding, &assessment, cells, out);
            }
            (None, None) => {
                verdict::write(args, origin, finding, cells.unwrap_or_default(), out);
                if args.print {
                    self.warn_of_lost_marks(origin, finding, out);
                }
            }
        }
    }

    fn assess(
        &self,
        origin: &Origin<'_>,
        finding: &Finding<'_>,
        out: &mut Output<'_>,
    ) -> Assessment {
        let assessment = finding.assess(&self.checker, origin);
        // With `--mistakes`, the same search has had its message.
        if let Some(error) = assessment.search_error.as_ref().filter(|_| !self.args.mistakes) {
            complain_of_search(origin, error, out);
        }
        assessment
    }

    /// Sets the exit status by the mistakes alone.
    fn find_mistakes(
        &self,
        origin: &Origin<'_>,
        checked: &Checked<'_>,
        out: &mut Output<'_>,
    ) -> Option<Vec<usize>> {
        let Some(puzzle) = checked.puzzle() else {
            out.raise_exit_status(Status::Negative);
            return None;
        };
        let solver = Solver::new().budget(self.args.timeout.budget());
        let found = solver.mistakes(&puzzle.into(), checked.answer().to_puzzle().grid());
        match &found {
            Ok(cells) if cells.is_empty() => {}
            Ok(_) => out.raise_exit_status(Status::Negative),
            Err(error) => complain_of_search(origin, error, out),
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
            && Format::Grid.loses_marks_of(checked.answer())
        {
            self.has_warned_of_marks = true;
            out.complain(Status::Positive, format_args!("{file}: --print leaves out pencil marks"));
        }
    }

    pub(crate) fn finish(&self, out: &mut Output<'_>) {
        if self.args.summary && !self.args.quiet {
            for (status, count) in AnswerStatus::ALL.into_iter().zip(self.counts) {
                if count > 0 {
                    out.line(format_args!("{}\t{count}", status.name()));
                }
            }
        }
    }
}

fn complain_of_search(
    Origin { file, index, .. }: &Origin<'_>,
    error: &Error,
    out: &mut Output<'_>,
) {
    out.complain(
        Status::of(error),
        format_args!("{file}: answer {index}: {}", error.with_advice()),
    );
}
