//! Fills the cells that rules force, gives hints, and grades and rates puzzles.

mod args;
mod fill;
mod grade;
mod hint;
mod propagate;
mod rate;
mod task;

use anyhow::Result;
use sudoku_cli::{Input, Output, Sink, launch};
use sudoku_core::Rules;
use sudoku_core::stream::BatchSize;

use crate::args::{Args, Method};
use crate::task::Task;

const BATCH: BatchSize = BatchSize::puzzles(512).or_one_large();
/// Rating one puzzle can take a second, and then the threads must share even a short file.
const SLOW_BATCH: BatchSize = BatchSize::puzzles(4);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    args.validate()?;
    let is_slow = matches!(args.method(), Method::Rate | Method::Hint | Method::Logic(Rules::All));
    let batch = if is_slow { SLOW_BATCH } else { BATCH };
    sink.each_batch_parallel(args.jobs, args.input.inputs()?, batch, |input, out| {
        work(&args, input, out)
    });
    Ok(())
}

fn work(args: &Args, input: &Input, out: &mut Output<'_>) {
    let (method, puzzles) = (args.method(), input.records.puzzles());
    let mut solutions = fill::easy_solutions(args, puzzles).into_iter();
    let mut grades = grade::quick_grades(args, puzzles).into_iter();
    out.each_puzzle(input, |out, record| {
        let task = &mut Task::new(args, record, out);
        if let Some(Some(solution)) = solutions.next() {
            return task.write_filled(record.puzzle.with_cells(&solution), None);
        }
        match method {
            Method::Grade => match grades.next() {
                Some(grading) => grade::write(task, grading),
                None => grade::grade(task),
            },
            Method::Rate => rate::rate(task),
            Method::Hint => hint::hint(task),
            Method::Logic(rules) => fill::fill(task, rules),
            Method::Propagation(inference) => propagate::propagate(task, inference),
        }
    });
}
