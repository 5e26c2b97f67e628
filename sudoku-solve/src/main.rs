//! Solves puzzles, counts their solutions, and compares search strategies.

mod args;
mod compare;
mod draft;
mod ending;
mod measure;
mod solve;
mod strategy;

use anyhow::Result;
use sudoku_cli::{Sink, launch};
use sudoku_core::Solver;

use crate::args::Args;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let inputs = args.input.inputs()?.with_options(|options| options.max_size(Solver::MAX_SIZE));
    if !args.compare.is_empty() {
        args.check_list_is_attached()?;
        return compare::run(&args, inputs, sink);
    }
    let solver = args.solver()?.threads(args.jobs.count());
    if args.possible || args.spare {
        draft::run(&args, solver, inputs, sink);
    } else {
        solve::run(&args, solver, inputs, sink);
    }
    Ok(())
}
