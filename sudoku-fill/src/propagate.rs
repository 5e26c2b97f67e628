//! Filling by a textbook's propagation.

use sudoku_cli::Status;
use sudoku_core::Step;
use sudoku_core::textbook::{self, Inference, Propagation};

use crate::task::Task;

pub(crate) fn propagate(task: &mut Task<'_, '_>, inference: Inference) {
    let puzzle = task.record.puzzle;
    match textbook::propagate(&puzzle.into(), inference, task.args.timeout.budget()) {
        Ok(Propagation { steps: Ok(steps), checks, .. }) => place(task, &steps, checks),
        Ok(Propagation { steps: Err(error), checks, .. }) => {
            task.write_filled(puzzle, Some(checks));
            task.refuse(&error);
        }
        Err(error) => task.refuse(&error),
    }
}

fn place(task: &mut Task<'_, '_>, steps: &[Step], checks: u64) {
    let puzzle = task.record.puzzle;
    let mut cells = puzzle.cells().to_vec();
    for step in steps.iter().take(task.args.steps.unwrap_or(usize::MAX)) {
        if let Some((row, column, value)) = step.placement() {
            cells[row * puzzle.shape().size() + column] = value;
        }
        if task.args.explain {
            task.explain(step);
        }
    }
    // Short of full arc consistency, two peers can be left with the same one value.
    let filled = puzzle.with_cells(&cells);
    let clash = filled.clashes().next();
    task.write_filled(if clash.is_some() { puzzle } else { filled }, Some(checks));
    if let Some(clash) = clash {
        let message = format_args!("contradiction: once the forced values are set, {clash}");
        task.report(Status::Negative, message);
    }
}
