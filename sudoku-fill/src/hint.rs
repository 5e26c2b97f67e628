//! `--hint`.

use sudoku_core::Error;
use sudoku_core::cli::Status;
use sudoku_core::cli::internal::{
    Classic, Controls, Deduction, MAX_SEARCH_SIZE, PuzzleView, Rater, Reasoner, Rules, Step,
    count_up_to, listed, needed_steps, suspect_cells,
};

use crate::task::Task;

enum Hint {
    /// They end with a placement, unless there are none.
    Steps(Vec<Deduction>),
    /// There is no solution, but there would be without the entry or the marks of any one of these.
    Suspects(Vec<usize>),
}

pub(crate) fn hint(task: &mut Task<'_, '_>, rater: &mut Rater, reasoner: &mut Reasoner) {
    let (puzzle, place, topology) = (task.record.puzzle, task.place, task.record.puzzle.topology());
    let hint = find_hint(task, rater, reasoner);
    if let Ok(Hint::Steps(steps)) = &hint {
        steps.iter().for_each(|step| task.explain(Step::new(&topology, step)));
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

fn find_hint(
    task: &Task<'_, '_>,
    rater: &mut Rater,
    reasoner: &mut Reasoner,
) -> Result<Hint, Error> {
    let (puzzle, budget) = (task.record.puzzle, task.args.timeout.budget(0));
    let classic = Classic::of(puzzle);
    let solutions = match puzzle.shape().size() {
        ..=MAX_SEARCH_SIZE => count_up_to(puzzle, if classic.is_ok() { 2 } else { 1 }, budget)?,
        // A board too large to search has a solution, as far as the rules can tell.
        _ => reasoner
            .fill(puzzle, Rules::Advanced, Controls::default())
            .contradiction
            .is_none()
            .into(),
    };
    if solutions == 0 {
        return Ok(Hint::Suspects(suspect_cells(puzzle, budget)?));
    }
    let mut steps = Vec::new();
    if let Ok(classic) = classic {
        rater.load(classic, solutions == 1, budget);
        while !steps.last().is_some_and(Deduction::is_placement)
            && let Some(step) = rater.step()?
        {
            steps.push(step);
        }
    } else {
        let observer = &mut |step: Step<'_>| steps.push(step.deduction().clone());
        let controls =
            Controls { max_placements: Some(1), observer: Some(observer), ..Controls::default() };
        reasoner.fill(puzzle, Rules::Advanced, controls);
    }
    Ok(Hint::Steps(needed_steps(&puzzle.topology(), steps)))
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
