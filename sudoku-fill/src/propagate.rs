//! Filling by a textbook's propagation.

use std::fmt::Display;

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::{self, Inference, Propagated, forced_step};

use crate::task::Task;

pub(crate) fn propagate(task: &mut Task<'_, '_>, inference: Inference) {
    let puzzle = task.record.puzzle;
    let propagated = match internal::propagate(puzzle, inference, &task.args.timeout.budget(0)) {
        Ok(propagated) => propagated,
        Err(error) => return task.out.refuse(task.place, &error),
    };
    if let Some(clash) = puzzle.clashes().next() {
        task.write_filled(puzzle, Some(0));
        return contradict(task, clash);
    }
    match propagated {
        (Propagated::Forced(forced), checks) => set_forced(task, &forced, checks),
        (Propagated::WipeOut(cell), checks) => {
            task.write_filled(puzzle, Some(checks));
            let cell = puzzle.grid.cell_name(cell);
            contradict(task, format_args!("no value fits {cell}"));
        }
        (Propagated::GaveUp(limit), checks) => {
            task.write_filled(puzzle, Some(checks));
            task.out.refuse(task.place, &limit.into());
        }
    }
}

fn set_forced(task: &mut Task<'_, '_>, forced: &[(usize, u16)], checks: u64) {
    let puzzle = task.record.puzzle;
    let mut cells = puzzle.grid.cells().to_vec();
    for &(cell, value) in forced.iter().take(task.args.steps.unwrap_or(usize::MAX)) {
        cells[cell] = value;
        if task.args.explain {
            task.explain(&forced_step(puzzle, cell, value));
        }
    }
    // Short of full arc consistency, two peers can be left with the same one value.
    let filled = puzzle.with_cells(&cells);
    let clash = filled.clashes().next();
    task.write_filled(if clash.is_some() { puzzle } else { filled }, Some(checks));
    if let Some(clash) = clash {
        contradict(task, format_args!("once the forced values are set, {clash}"));
    }
}

fn contradict(task: &mut Task<'_, '_>, reason: impl Display) {
    task.out.report(task.place, Status::Negative, format_args!("contradiction: {reason}"));
}
