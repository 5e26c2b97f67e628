//! Filling by the techniques of the grades.

use sudoku_core::cli::internal::{Controls, Deduced, PuzzleView, Reasoner, Rules, Step};

use crate::task::Task;

/// Applies the rules, and says each step if that was asked for.
pub(crate) fn deduce<'r>(
    task: &mut Task<'_, '_>,
    rules: Rules,
    reasoner: &'r mut Reasoner,
) -> Deduced<'r> {
    let (puzzle, args) = (task.record.puzzle, task.args);
    let mut explain = |step: Step<'_>| task.explain(step);
    let observer = args.explain.then_some(&mut explain as _);
    reasoner.fill(
        puzzle,
        rules,
        Controls { max_placements: args.steps, observer, ..Controls::default() },
    )
}

pub(crate) fn fill(task: &mut Task<'_, '_>, rules: Rules, reasoner: &mut Reasoner) {
    let puzzle = task.record.puzzle;
    let Deduced { grid, contradiction, .. } = deduce(task, rules, reasoner);
    if let Some(contradiction) = contradiction {
        // `one-missing` keeps its placements, so that a check can say "complete, not valid".
        let result =
            if rules == Rules::OneMissing { PuzzleView { grid, ..puzzle } } else { puzzle };
        task.write_filled(result, None);
        return task.contradict(result.grid, contradiction);
    }
    let (blanks, placed) = (grid.blanks(), grid.clues() - puzzle.grid.clues());
    if task.wants_marks() {
        let (cells, marks) = (grid.cells().to_vec(), reasoner.marks());
        task.write_filled(PuzzleView { marks: Some(&marks), ..puzzle.with_cells(&cells) }, None);
    } else {
        task.write_filled(PuzzleView { grid, ..puzzle }, None);
    }
    if task.args.explain
        && !task.format.has_fields()
        && blanks > 0
        && task.args.steps != Some(placed)
    {
        let stronger = if rules == Rules::Advanced { "sudoku-solve" } else { "--rules advanced" };
        task.out.note(format_args!("These rules place nothing more; try {stronger}."));
    }
}
