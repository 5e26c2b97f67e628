//! Filling by the techniques of the grades.

use sudoku_core::cli::internal::{
    Batch, Classic, Controls, Deduced, GridView, PuzzleView, Reasoner, Rules, Step, Technique,
    finish_by_singles,
};

use crate::args::{Args, Method};
use crate::task::Task;

/// For each puzzle, its solution if that is all that is wanted and singles find it. Many at once
/// take far less time.
pub(crate) fn easy_solutions(args: &Args, puzzles: &Batch) -> Vec<Option<[u16; 81]>> {
    let has_singles = matches!(args.method(), Method::Logic(rules) if rules >= Rules::Singles);
    if !has_singles || args.explain || args.stats || args.steps.is_some() {
        return Vec::new();
    }
    let mut solutions = vec![None; puzzles.len()];
    finish_by_singles(puzzles, Technique::HiddenSingle, &mut |index, solution| {
        solutions[index] = Some(*solution)
    });
    solutions
}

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
    let stronger = match rules {
        Rules::Advanced if Classic::of(puzzle).is_ok() => "--rules all",
        Rules::Advanced => "sudoku-solve",
        _ => "--rules advanced",
    };
    if task.wants_marks() {
        let (cells, marks) = (grid.cells().to_vec(), reasoner.marks());
        let filled = PuzzleView { marks: Some(&marks), ..puzzle.with_cells(&cells) };
        task.write_filled(filled, None);
        advise(task, filled.grid, stronger);
    } else {
        task.write_filled(PuzzleView { grid, ..puzzle }, None);
        advise(task, grid, stronger);
    }
}

/// After steps that were said aloud, says what to try if the rules ran out.
#[inline]
pub(crate) fn advise(task: &mut Task<'_, '_>, result: GridView<'_>, stronger: &str) {
    let is_aloud = task.args.explain && !task.format.has_fields();
    let placed = || result.clues() - task.record.puzzle.grid.clues();
    if is_aloud && result.blanks() > 0 && task.args.steps != Some(placed()) {
        task.out.note(format_args!("These rules place nothing more; try {stronger}."));
    }
}
