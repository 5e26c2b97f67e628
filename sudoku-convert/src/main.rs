//! Converts, deduplicates and shuffles puzzles.

mod args;
mod convert;
mod seen;

use anyhow::Result;
use sudoku_cli::{Sink, launch};
use sudoku_core::stream::BatchSize;

use crate::args::Args;
use crate::convert::Converter;

const BATCH: BatchSize = BatchSize::puzzles(2048);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    args.validate()?;
    sink.set_pages(&args.pages, args.to.flatten())?;
    let (inputs, converter) = (args.input.inputs()?, Converter::new(&args)?);
    sink.each_batch_parallel(args.jobs(), inputs, BATCH, |input, out| {
        converter.convert(input, out)
    });
    Ok(())
}
