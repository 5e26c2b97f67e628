//! Filling by logic.

use sudoku_core::stream::{Batch, PuzzleView};
use sudoku_core::{Format, Puzzle, Rules};

use crate::args::{Args, Method};
use crate::task::Task;

/// For each puzzle, its solution if that is all that is wanted and singles find it. Many at once
/// take far less time.
pub(crate) fn easy_solutions(args: &Args, puzzles: &Batch) -> Vec<Option<[u16; 81]>> {
    let has_singles = matches!(args.method(), Method::Logic(rules) if rules >= Rules::Singles);
    if !has_singles || args.explain || args.stats || args.steps.is_some() {
        return Vec::new();
    }
    puzzles.solve_by_singles()
}

pub(crate) fn fill(task: &mut Task<'_, '_>, rules: Rules) {
    let (mut puzzle, most) = (Puzzle::from(task.record.puzzle), task.args.steps);
    let shows_marks = matches!(task.format, Format::Marks | Format::Sukaku);
    let ending = task.with_filler(|filler| {
        let filler = filler.rules(rules).marks(shows_marks);
        match most {
            Some(most) => filler.placements(most),
            None => filler,
        }
        .fill(&mut puzzle)
    });
    task.write_filled(puzzle.view(), None);
    match ending {
        Ok(()) => advise(task, puzzle.view(), rules),
        Err(error) => task.refuse(&error),
    }
}

/// After steps that were said aloud, says what to try if the rules ran out.
fn advise(task: &mut Task<'_, '_>, result: PuzzleView<'_>, rules: Rules) {
    let is_aloud = task.args.explain && !task.format.has_fields();
    let placed = || result.filled() - task.record.puzzle.filled();
    if !is_aloud || result.blanks() == 0 || task.args.steps == Some(placed()) {
        return;
    }
    let stronger = match rules {
        Rules::Advanced if result.is_classic() => "--rules all",
        Rules::Advanced | Rules::All => "sudoku-solve",
        _ => "--rules advanced",
    };
    task.out.note(format_args!("These rules place nothing more; try {stronger}."));
}
