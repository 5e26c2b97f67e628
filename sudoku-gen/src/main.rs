//! Generates puzzles that have exactly one solution.

mod args;
mod board;

use std::ops::Range;

use anyhow::{Context, Result};
use clap::ValueEnum;
use sudoku_core::Format;
use sudoku_core::cli::internal::{
    BatchSize, Generated, MAX_MINIMAL_SIZE, Record, Request, Revision, Series, check_writable,
};
use sudoku_core::cli::{Output, OutputFile, Place, Sink, Status, fresh_seed, launch};

use crate::args::{Args, Level};

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let request = args.request()?;
    let end =
        args.skip.checked_add(args.count).context("--skip and --count are too large together")?;
    let run = Run {
        seed: args.seed.unwrap_or_else(fresh_seed),
        indices: args.skip..end,
        label: request.difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default(),
        request,
        args: &args,
    };
    match args.revision() {
        None => {
            let series = Series::new(run.request.clone(), run.seed, args.timeout.budget(0))?;
            check_writable(run.request.shape, run.format())?;
            run.prepare(sink)?;
            let (indices, step) = (run.indices.clone(), series.batch_size());
            sink.each_range_parallel(args.jobs, indices, step, |indices, out| {
                run.generate(&series, indices.clone(), out);
            });
        }
        Some((revision, file)) => {
            let inputs = args.board.inputs(file.clone())?;
            run.prepare(sink)?;
            let size = BatchSize::puzzles(8).or_one_large();
            sink.each_batch_parallel(args.jobs, inputs, size, |input, out| {
                out.each_puzzle(input, |out, record, place| {
                    run.revise(revision, record, place, out)
                });
            });
        }
    }
    Ok(())
}

/// What the flags come to.
struct Run<'a> {
    args: &'a Args,
    request: Request,
    seed: u64,
    indices: Range<u64>,
    label: String,
}

impl Run<'_> {
    /// The format of new puzzles.
    fn format(&self) -> Format {
        self.args.to.unwrap_or(Format::Grid)
    }

    fn prepare(&self, sink: &mut Sink) -> Result<()> {
        sink.set_sheets(&self.args.sheets, self.args.to)?;
        if let Some(path) = &self.args.solutions {
            let format =
                if self.args.revision().is_some() { self.args.to } else { Some(self.format()) };
            sink.set_key(OutputFile::prepare(path, format, &self.args.files())?);
        }
        if self.args.verbose {
            sink.write(|out| out.note(format_args!("seed={}", self.seed)));
        }
        Ok(())
    }

    fn generate(&self, series: &Series, indices: Range<u64>, out: &mut Output<'_>) {
        let format = self.format();
        for (index, generated) in indices.clone().zip(series.puzzles(indices)) {
            let place = Place::numbered(index + 1);
            let mut generated = match generated {
                Ok(generated) => generated,
                Err(limit) => {
                    // Going on would leave a gap in the series, and would likely fail again.
                    out.refuse(place, &limit.into());
                    return out.end_run();
                }
            };
            if let Some(flaw) = self.args.flaw {
                flaw.plant(&mut generated.puzzle, &[self.seed, index]);
            }
            out.count_puzzle();
            self.write_key(&generated, (self.label.as_bytes(), format), place, out);
            out.write(
                Record::of(generated.view(), format).labelled(&self.label),
                place,
                &[],
                format,
            );
        }
    }

    fn revise(
        &self,
        revision: Revision,
        record: Record<'_>,
        place: Place<'_>,
        out: &mut Output<'_>,
    ) {
        let (request, budget) = (self.request.clone(), self.args.timeout.budget(0));
        let series = match Series::revising(request, revision, record.puzzle, self.seed, budget) {
            Ok(series) => series,
            Err(error) => return out.refuse(place, &error),
        };
        if record.puzzle.shape().size() > MAX_MINIMAL_SIZE {
            let warning = format_args!("above size {MAX_MINIMAL_SIZE}, some clues may be spare");
            out.report(place, Status::Positive, warning);
        }
        // A title still holds, but a grade or a rating was that of other clues.
        let is_title = self.label.is_empty() && !is_verdict(&String::from_utf8_lossy(record.label));
        let label = if is_title { record.label } else { self.label.as_bytes() };
        let field = if revision == Revision::Complete { "completed" } else { "reduced" };
        for revised in series.puzzles(self.indices.clone()) {
            match revised {
                Ok(revised) => {
                    self.write_key(
                        &revised,
                        (label, record.reply_format(self.args.to)),
                        place,
                        out,
                    );
                    out.answer(
                        record.labelled(label),
                        place,
                        (field, revised.view()),
                        self.args.to,
                    );
                }
                Err(limit) => out.refuse(place, &limit.into()),
            }
        }
    }

    /// Writes the solution of a puzzle that goes out with this label and format.
    fn write_key(
        &self,
        generated: &Generated,
        (label, format): (&[u8], Format),
        place: Place<'_>,
        out: &mut Output<'_>,
    ) {
        if self.args.solutions.is_some() {
            let record = Record::of(generated.solution_view(), format).labelled(label);
            out.write_key(record, place, format);
        }
    }
}

/// Whether a label says how hard its puzzle is.
fn is_verdict(label: &str) -> bool {
    Level::from_str(label, false).is_ok() || label.starts_with("ED=")
}
