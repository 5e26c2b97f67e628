//! `--grade`.

use sudoku_core::cli::internal::{Field, Reasoner, Rules, grade_deduced};
use sudoku_core::cli::{Status, with_advice};
use sudoku_core::{Difficulty, Grade};

use crate::fill::deduce;
use crate::task::Task;

pub(crate) fn grade(task: &mut Task<'_, '_>, reasoner: &mut Reasoner) {
    let (puzzle, place) = (task.record.puzzle, task.place);
    let deduced = deduce(task, Rules::Advanced, reasoner);
    let grade = grade_deduced(puzzle, deduced, task.args.timeout.budget(0));
    let technique = match (&grade, deduced.hardest) {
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
    task.write_stats(deduced.grid, None);
}
