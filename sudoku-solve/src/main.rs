//! Solves puzzles, counts their solutions, and compares search strategies.

mod args;
mod compare;
mod draft;
mod ending;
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
    if !args.compare.is_empty() {
        args.check_list_is_attached()?;
        return compare::run(&args, inputs, sink);
    }
    let searcher = args.searcher()?;
    if args.possible || args.spare {
        draft::run(&args, inputs, sink);
    } else {
        solve::run(&args, searcher, inputs, sink);
    }
    Ok(())
}
