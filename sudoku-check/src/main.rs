//! Checks whether grids are complete and valid.

mod against;
mod args;
mod finding;
mod report;
mod verdict;

use anyhow::Result;
use sudoku_core::cli::internal::{BatchSize, Item, MAX_SIZE};
use sudoku_core::cli::{Input, Output, Sink, Status, launch};

use crate::against::Puzzles;
use crate::args::Args;
use crate::finding::Finding;

/// Large, because every batch pays for a new set of threads.
const BATCH: BatchSize = BatchSize::puzzles(16_384);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let puzzles = args.against.as_ref().map(|path| Puzzles::open(path, &args.input)).transpose()?;
    if let Some(format) = args.report.filter(|_| !args.quiet) {
        sink.write(|out| format.header(out, &report::COLUMNS));
    }
    let mut checker = Checker { args: &args, puzzles, index: 0, has_answers: false };
    sink.each_batch(args.input.inputs(MAX_SIZE), BATCH, |input, out| {
        if let Err(error) = checker.check(input, out) {
            out.complain(Status::Error, error);
            out.end_run();
        }
    });
    Ok(())
}

struct Checker<'a> {
    args: &'a Args,
    puzzles: Option<Puzzles<'a>>,
    /// The number of answers so far in this file, malformed ones included.
    index: u64,
    has_answers: bool,
}

impl Checker<'_> {
    fn check(&mut self, input: &Input, out: &mut Output<'_>) -> Result<()> {
        let mut verdicts = self.args.workers.verify(input.records.puzzles()).into_iter();
        for item in input.records.items() {
            if let Item::Warning(warning) = item {
                out.complain(Status::Positive, input.describe(warning));
                continue;
            }
            self.index += 1;
            let pairing = self.puzzles.as_mut().map(Puzzles::next).transpose()?;
            if let Item::Fault(error) = item {
                out.complain(Status::Error, input.describe(error));
                present(self.args, input, self.index, &Finding::Malformed(error), out);
            } else if let (Item::Puzzle(record), Some(verdict)) = (item, verdicts.next()) {
                self.has_answers = true;
                present(
                    self.args,
                    input,
                    self.index,
                    &Finding::of(record.puzzle.grid, verdict, pairing),
                    out,
                );
                out.count_puzzle();
            }
        }
        if input.is_last { self.finish_file(input, out) } else { Ok(()) }
    }

    fn finish_file(&mut self, input: &Input, out: &mut Output<'_>) -> Result<()> {
        if let Some(puzzles) = &mut self.puzzles {
            // A file with no answer at all has had its error.
            while self.has_answers && puzzles.skip_unanswered()? {
                self.index += 1;
                present(self.args, input, self.index, &Finding::Missing, out);
            }
            puzzles.rewind();
        }
        (self.index, self.has_answers) = (0, false);
        Ok(())
    }
}

#[inline]
fn present(args: &Args, input: &Input, index: u64, finding: &Finding<'_>, out: &mut Output<'_>) {
    out.earn(finding.status());
    match args.report {
        _ if args.quiet => {}
        Some(format) => report::write(format, &input.name, index, finding, args.explain, out),
        None => verdict::write(args, &input.name, index, finding, out),
    }
}
