//! Fills the cells that rules force, and grades puzzles by the rules that they need.

mod args;
mod fill;
mod grade;
mod propagate;
mod task;

use anyhow::{Result, ensure};
use sudoku_core::cli::internal::{BatchSize, MAX_SIZE, Reasoner};
use sudoku_core::cli::{Sink, launch};

use crate::args::{Args, Method};
use crate::task::Task;

const BATCH: BatchSize = BatchSize::puzzles(512).or_one_large();

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let has_fields = args.to.is_none_or(|format| format.has_fields());
    ensure!(
        !args.grade || has_fields,
        "--grade writes lines, or records with --to jsonl or --to table"
    );
    sink.each_batch_parallel(args.jobs, args.input.inputs(MAX_SIZE), BATCH, |input, out| {
        let mut reasoner = Reasoner::default();
        out.each_puzzle(input, |out, record, place| {
            let task = &mut Task::new(&args, record, place, out);
            match args.method() {
                Method::Grade => grade::grade(task, &mut reasoner),
                Method::Logic(rules) => fill::fill(task, rules, &mut reasoner),
                Method::Propagation(inference) => propagate::propagate(task, inference),
            }
        });
    });
    Ok(())
}
