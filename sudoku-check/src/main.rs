//! Checks whether grids are complete and valid, and whether they answer their puzzles.

mod against;
mod args;
mod finding;
mod free_text;
mod grids;
mod present;
mod queue;
mod report;
mod verdict;

use anyhow::Result;
use sudoku_cli::{Sink, launch};

use crate::args::Args;
use crate::present::Presenter;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let (inputs, presenter) = (args.input.inputs()?, &mut Presenter::new(&args));
    match (&args.against, &args.answer) {
        (Some(path), _) if args.reads_texts() => free_text::check_files(path, presenter, sink)?,
        (Some(path), _) => against::check(path, inputs, presenter, sink)?,
        (None, Some(field)) => free_text::check_field(field, inputs, presenter, sink),
        (None, None) => grids::check(inputs, presenter, sink),
    }
    sink.write(|out| presenter.finish(out));
    Ok(())
}
