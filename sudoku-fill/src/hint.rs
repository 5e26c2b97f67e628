//! `--hint`.

use sudoku_cli::Status;
use sudoku_core::{Filler, Format, Hint, Puzzle};

use crate::task::Task;

/// The grid alone does not say which values were printed, so naming a cell could blame a clue.
const NO_SOLUTION: &str = "There is no solution. A hint cannot tell clues from your entries and marks; \
    to find a wrong entry, run: sudoku-check --against PUZZLE --mistakes PROGRESS";

pub(crate) fn hint(task: &mut Task<'_, '_>) {
    let puzzle = task.record.puzzle.to_puzzle();
    let hint = Filler::new().budget(task.args.timeout.budget()).hint(&puzzle);
    match &hint {
        Ok(hint @ Hint::Steps(_)) if task.format == Format::Svg => draw(task, hint, puzzle),
        Ok(_) if task.format == Format::Svg => draw(task, &Hint::Suspects(Vec::new()), puzzle),
        Ok(Hint::Steps(steps)) => steps.iter().for_each(|step| task.explain(step)),
        _ => {}
    }
    if task.format.has_fields() {
        task.write_fields(&[]);
    }
    match hint {
        Ok(Hint::Steps(steps)) if steps.is_empty() => {
            let is_full = task.record.puzzle.blanks() == 0;
            let reason = if is_full { "the grid is full" } else { "the rules force no cell" };
            task.report(Status::Positive, format_args!("no hint: {reason}"));
        }
        Ok(Hint::Steps(_)) => {}
        Ok(Hint::Suspects(_)) if task.format.has_fields() || task.format == Format::Svg => {
            task.report(Status::Negative, NO_SOLUTION);
        }
        Ok(Hint::Suspects(_)) => {
            task.out.line(NO_SOLUTION);
            task.out.raise_exit_status(Status::Negative);
        }
        Err(error) => task.refuse(&error),
    }
}

fn draw(task: &mut Task<'_, '_>, hint: &Hint, puzzle: Puzzle) {
    let symbols = task.out.symbols();
    let labelled = task.record.label_text().map(|label| puzzle.with_label(label));
    match labelled.and_then(|puzzle| hint.to_svg(&puzzle, symbols)) {
        Ok(picture) => task.out.write_with(|chunk| chunk.push_picture(task.record.line, &picture)),
        Err(error) => task.refuse(&error),
    }
}
