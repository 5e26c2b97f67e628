//! Solves puzzles, counts their solutions, and compares search strategies.

mod args;
mod chart;
mod compare;
mod measure;
mod solve;
mod strategy;

use anyhow::Result;
use sudoku_core::cli::internal::MAX_SEARCH_SIZE;
use sudoku_core::cli::{Sink, launch};

use crate::args::Args;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let inputs = args.input.inputs(MAX_SEARCH_SIZE);
    if args.compare.is_empty() {
        solve::run(&args, args.solver()?, inputs, sink);
    } else {
        args.check_list_is_attached()?;
        compare::run(&args, inputs, sink)?;
    }
    Ok(())
}
