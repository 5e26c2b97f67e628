//! `--hint`.

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::{PuzzleView, listed};
use sudoku_core::{Filler, Hint};

use crate::task::Task;

pub(crate) fn hint(task: &mut Task<'_, '_>) {
    let (puzzle, place) = (task.record.puzzle, task.place);
    let hint = Filler::new().budget(task.args.timeout.budget(0)).hint(&puzzle.into());
    if let Ok(Hint::Steps(steps)) = &hint {
        steps.iter().for_each(|step| task.explain(step));
    }
    if task.format.has_fields() {
        task.write_fields(&[]);
    }
    match hint {
        Ok(Hint::Steps(steps)) if steps.is_empty() => {
            let reason = if puzzle.grid.blanks() == 0 {
                "the grid is full"
            } else {
                "the rules force no cell"
            };
            task.out.report(place, Status::Positive, format_args!("no hint: {reason}"));
        }
        Ok(Hint::Steps(_)) => {}
        Ok(Hint::Suspects(cells)) if task.format.has_fields() => {
            task.out.report(place, Status::Negative, no_solution(puzzle, &cells));
        }
        Ok(Hint::Suspects(cells)) => {
            task.out.line(no_solution(puzzle, &cells));
            task.out.earn(Status::Negative);
        }
        Err(error) => task.out.refuse(place, &error),
    }
}

fn no_solution(puzzle: PuzzleView<'_>, suspects: &[usize]) -> String {
    let mend = |&cell: &usize| match (puzzle.grid.cells()[cell], puzzle.grid.cell_name(cell)) {
        (0, name) => format!("the pencil marks of {name}"),
        (value, name) => format!("the {value} in {name}"),
    };
    match suspects {
        [] => "There is no solution, and removing one entry is not enough to mend that.".to_owned(),
        _ => format!(
            "There is no solution. Removing {} would mend that.",
            listed(suspects.iter().map(mend), "or")
        ),
    }
}
