//! Fills the cells that rules force, gives hints, and grades and rates puzzles.

mod args;
mod fill;
mod grade;
mod hint;
mod propagate;
mod rate;
mod task;

use anyhow::{Result, ensure};
use sudoku_core::Rules;
use sudoku_core::cli::internal::{BatchSize, MAX_SIZE};
use sudoku_core::cli::{Sink, launch};

use crate::args::{Args, Method};
use crate::task::Task;

const BATCH: BatchSize = BatchSize::puzzles(512).or_one_large();
/// One puzzle can take the scale a second, and then the threads must share even a short file.
const SLOW_BATCH: BatchSize = BatchSize::puzzles(4);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let method = args.method();
    let has_fields = args.to.is_none_or(|format| format.has_fields());
    ensure!(
        has_fields || !(args.grade || args.hint),
        "--grade and --hint write lines, or records with --to jsonl or --to table"
    );
    let is_slow = matches!(method, Method::Rate | Method::Hint | Method::Logic(Rules::All));
    let batch = if is_slow { SLOW_BATCH } else { BATCH };
    sink.each_batch_parallel(args.jobs, args.input.inputs(MAX_SIZE), batch, |input, out| {
        let mut solutions = fill::easy_solutions(&args, input.records.puzzles()).into_iter();
        let mut grades = grade::quick_grades(&args, input.records.puzzles()).into_iter();
        out.each_puzzle(input, |out, record, place| {
            let task = &mut Task::new(&args, record, place, out);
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
    });
    Ok(())
}
