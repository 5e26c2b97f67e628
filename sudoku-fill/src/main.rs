//! Fills the cells that rules force, and grades puzzles by the rules that they need.

mod args;
mod task;

use std::time::Instant;

use anyhow::Result;
use sudoku_core::cli::internal::{BatchSize, MAX_SIZE, Reasoner};
use sudoku_core::cli::{Sink, launch};

use crate::args::{Args, Method};
use crate::task::Task;

const BATCH: BatchSize = BatchSize::puzzles(512).or_one_large();

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    sink.each_batch_parallel(args.jobs, args.input.inputs(MAX_SIZE), BATCH, |input, out| {
        let mut reasoner = Reasoner::default();
        out.each_puzzle(input, |out, record, place| {
            let mut task =
                Task { args: &args, record, place, started: args.stats.then(Instant::now), out };
            match args.method() {
                Method::Logic(rules) => task.deduce(rules, &mut reasoner),
                Method::Propagation(inference) => task.propagate(inference),
            }
        });
    });
    Ok(())
}
