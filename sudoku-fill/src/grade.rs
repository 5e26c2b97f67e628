//! `--grade`.

use sudoku_core::cli::internal::{
    Batch, Field, Reasoner, Rules, Technique, grade_classics, grade_deduced,
};
use sudoku_core::cli::{Status, with_advice};
use sudoku_core::{Difficulty, Error, Grade};

use crate::args::Args;
use crate::fill::deduce;
use crate::task::Task;

/// The grades that are quicker to find for a whole batch, if nothing else is wanted.
pub(crate) fn quick_grades(
    args: &Args,
    puzzles: &Batch,
) -> Vec<Option<(Grade, Option<Technique>)>> {
    let is_enough = args.grade && !args.explain && !args.stats;
    if is_enough { grade_classics(puzzles, args.timeout.budget(0)) } else { Vec::new() }
}

pub(crate) fn grade(task: &mut Task<'_, '_>, reasoner: &mut Reasoner) {
    let deduced = deduce(task, Rules::Advanced, reasoner);
    let grade = grade_deduced(task.record.puzzle, deduced, task.args.timeout.budget(0));
    write(task, grade, deduced.hardest);
    task.write_stats(deduced.grid, None);
}

pub(crate) fn write(
    task: &mut Task<'_, '_>,
    grade: Result<Grade, Error>,
    hardest: Option<Technique>,
) {
    let (puzzle, place) = (task.record.puzzle, task.place);
    let technique = match (&grade, hardest) {
        (Ok(Grade::Unique(Difficulty::Expert)), _) => Some("search"),
        (Ok(Grade::Unique(_)), Some(technique)) => Some(technique.name()),
        _ => None,
    };
    let name = grade.as_ref().map_or_else(|_| "unknown".to_owned(), Grade::to_string);
    let clues = puzzle.grid.clues();
    if task.format.has_fields() {
        task.write_fields(&[
            ("grade", Field::Text(&name)),
            ("technique", technique.map_or(Field::Null, Field::Text)),
            ("clues", Field::Count(Some(clues as u64))),
        ]);
    } else {
        task.out.line(format_args!("{name}\t{}\t{clues}\t{place}", technique.unwrap_or("none")));
    }
    match grade {
        Ok(Grade::Unique(_)) => {}
        Ok(_) => task.out.earn(Status::Negative),
        Err(error) => {
            let message = format_args!("the grade needs a search: {}", with_advice(&error));
            task.out.report(place, Status::of(&error), message);
        }
    }
}
