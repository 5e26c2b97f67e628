//! Checks whether grids are complete and valid, and whether they answer their puzzles.

mod against;
mod args;
mod assign;
mod finding;
mod free_text;
mod present;
mod queue;
mod report;
mod score;
mod verdict;

use anyhow::Result;
use sudoku_core::cli::internal::{Item, MAX_SIZE};
use sudoku_core::cli::{Sink, Status, launch};

use crate::args::Args;
use crate::finding::{Checked, Finding, Origin};
use crate::present::Presenter;
use crate::queue::Queue;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let mut presenter = Presenter::new(&args);
    match (&args.against, &args.answer) {
        (Some(path), _) if args.last || args.every => {
            free_text::check_files(path, &mut presenter, sink)?;
        }
        (Some(path), _) => against::check(path, &mut presenter, sink)?,
        (None, Some(field)) => free_text::check_field(field, &mut presenter, sink),
        (None, None) => check_grids(&mut presenter, sink),
    }
    sink.write(|out| presenter.finish(out));
    Ok(())
}

/// Checks each grid by its own rules.
fn check_grids(presenter: &mut Presenter<'_>, sink: &mut Sink) {
    let (args, mut index) = (presenter.args, 0);
    sink.each_batch(args.input.inputs(MAX_SIZE), Queue::BATCH, |input, out| {
        let mut verdicts = args.workers.verify(input.records.puzzles()).into_iter();
        let mut next_origin = |record| {
            index += 1;
            Origin { file: &input.name, index, record }
        };
        for item in input.records.items() {
            match item {
                Item::Warning(warning) => out.complain(Status::Positive, input.describe(warning)),
                Item::Fault(error, _) => {
                    presenter.present(&next_origin(None), &Finding::Malformed(input, error), out);
                }
                Item::Puzzle(record) => {
                    let Some(verdict) = verdicts.next() else { break };
                    let checked = Checked { answer: record.puzzle, verdict, puzzle: None };
                    presenter.present(&next_origin(Some(record)), &Finding::Checked(checked), out);
                }
            }
        }
        if input.is_last {
            index = 0;
        }
    });
}
