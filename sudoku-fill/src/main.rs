//! Fills the cells that rules force, gives hints, and grades and rates puzzles.

mod args;
mod fill;
mod grade;
mod hint;
mod propagate;
mod rate;
mod task;

use anyhow::{Result, ensure};
use sudoku_core::cli::internal::{BatchSize, Classic, MAX_SIZE, Rater, Reasoner, Rules};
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
    let is_slow = matches!(method, Method::Rate | Method::Hint | Method::Scale);
    let batch = if is_slow { SLOW_BATCH } else { BATCH };
    sink.each_batch_parallel(args.jobs, args.input.inputs(MAX_SIZE), batch, |input, out| {
        let (reasoner, rater) = (&mut Reasoner::default(), &mut Rater::default());
        let mut solutions = fill::easy_solutions(&args, input.records.puzzles()).into_iter();
        let mut grades = grade::quick_grades(&args, input.records.puzzles()).into_iter();
        out.each_puzzle(input, |out, record, place| {
            let task = &mut Task::new(&args, record, place, out);
            if let Some(Some(solution)) = solutions.next() {
                return task.write_filled(record.puzzle.with_cells(&solution), None);
            }
            if let Some(Some((grade, hardest))) = grades.next() {
                return grade::write(task, Ok(grade), hardest);
            }
            match method {
                Method::Grade => grade::grade(task, reasoner),
                Method::Rate => rate::rate(task, rater),
                Method::Hint => hint::hint(task, rater, reasoner),
                Method::Logic(rules) => fill::fill(task, rules, reasoner),
                Method::Scale => match Classic::of(record.puzzle) {
                    Ok(classic) => rate::fill(task, classic, rater, reasoner),
                    Err(_) => fill::fill(task, Rules::Advanced, reasoner),
                },
                Method::Propagation(inference) => propagate::propagate(task, inference),
            }
        });
    });
    Ok(())
}
