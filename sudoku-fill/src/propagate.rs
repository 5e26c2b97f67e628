//! Filling by a textbook's propagation.

use sudoku_core::cli::internal::{self, Deduction, Inference, Propagated, Step, clashes};

use crate::task::Task;

pub(crate) fn propagate(task: &mut Task<'_, '_>, inference: Inference) {
    let puzzle = task.record.puzzle;
    let propagated = match internal::propagate(puzzle, inference, &task.args.timeout.budget(0)) {
        Ok(propagated) => propagated,
        Err(error) => return task.out.refuse(task.place, &error),
    };
    if let Some(clash) = clashes(puzzle).next() {
        task.write_filled(puzzle, Some(0));
        return task.contradict(puzzle.grid, clash);
    }
    match propagated {
        (Propagated::Forced(forced), checks) => set_forced(task, &forced, checks),
        (Propagated::WipeOut(cell), checks) => {
            task.write_filled(puzzle, Some(checks));
            let cell = puzzle.grid.cell_name(cell);
            task.contradict(puzzle.grid, format_args!("no value fits {cell}"));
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
            task.explain(Step::new(&puzzle.topology(), &Deduction::by_propagation(cell, value)));
        }
    }
    // Short of full arc consistency, two peers can be left with the same one value.
    let filled = puzzle.with_cells(&cells);
    let clash = clashes(filled).next();
    task.write_filled(if clash.is_some() { puzzle } else { filled }, Some(checks));
    if let Some(clash) = clash {
        task.contradict(puzzle.grid, format_args!("once the forced values are set, {clash}"));
    }
}
