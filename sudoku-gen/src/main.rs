//! Generates puzzles that have exactly one solution.

mod args;
mod board;
mod write;

use anyhow::Result;
use sudoku_cli::{OutputFile, Sink, launch, seed_or_random};
use sudoku_core::Format;
use sudoku_core::stream::BatchSize;

use crate::args::Args;

const FILE_BATCH: BatchSize = BatchSize::puzzles(8).or_one_large();

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let (seed, numbers) = (seed_or_random(args.seed)?, args.numbers()?);
    if let Some(file) = args.complete.as_ref().or(args.reduce.as_ref()) {
        let inputs = args.board.inputs(file, args.read_options()?)?;
        prepare(&args, args.to, seed, sink)?;
        sink.each_batch_parallel(args.jobs, inputs, FILE_BATCH, |input, out| {
            out.each_puzzle(input, |out, record| {
                let written = write::revisions(&args, seed, numbers.clone(), record, out);
                written.unwrap_or_else(|error| out.refuse(record.line, &error));
            });
        });
    } else {
        let (series, format) = (args.generator(seed)?.series()?, args.to.unwrap_or(Format::Grid));
        format.check_size(series.shape())?;
        prepare(&args, Some(format), seed, sink)?;
        sink.each_range_parallel(args.jobs, numbers, series.batch_size(), |numbers, out| {
            write::new_puzzles(&args, &series, numbers.clone(), format, out);
        });
    }
    Ok(())
}

/// Sets up the outputs, which are in `format` or else in that of the input.
fn prepare(args: &Args, format: Option<Format>, seed: u64, sink: &mut Sink) -> Result<()> {
    sink.set_pages(&args.pages, format)?;
    if let Some(path) = &args.solutions {
        sink.set_key(OutputFile::prepare(path, format, &args.files())?);
    }
    if args.verbose {
        sink.write(|out| out.note(format_args!("seed={seed}")));
    }
    Ok(())
}
