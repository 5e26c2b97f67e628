//! `--grade`.

use itertools::Itertools;
use sudoku_cli::Status;
use sudoku_core::stream::{Batch, Field};
use sudoku_core::{Difficulty, Error, Filler, Grade, Grading, Puzzle};

use crate::args::Args;
use crate::task::Task;

/// The grades of a whole batch, which is quicker, if nothing else is wanted.
pub(crate) fn quick_grades(args: &Args, puzzles: &Batch) -> Vec<Result<Grading, Error>> {
    if !args.grade || args.explain || args.stats {
        return Vec::new();
    }
    let puzzles = puzzles.iter().map(Puzzle::from).collect_vec();
    Filler::new().budget(args.timeout.budget()).grade_all(&puzzles)
}

pub(crate) fn grade(task: &mut Task<'_, '_>) {
    let puzzle = task.record.puzzle.into();
    let grading = task.with_filler(|mut filler| filler.grade(&puzzle));
    write(task, grading);
    task.write_stats(task.placements, None);
}

pub(crate) fn write(task: &mut Task<'_, '_>, grading: Result<Grading, Error>) {
    let (place, clues) = (task.out.place(task.record.line), task.record.puzzle.filled());
    let (name, technique) = match grading {
        Ok(Grading { grade: grade @ Grade::Unique(Difficulty::Expert), .. }) => {
            (grade.to_string(), Some("search"))
        }
        Ok(Grading { grade, hardest, .. }) => (grade.to_string(), hardest),
        Err(_) => ("unknown".to_owned(), None),
    };
    if task.format.has_fields() {
        task.write_fields(&[
            ("grade", Field::Text(&name)),
            ("technique", technique.map_or(Field::Null, Field::Text)),
            ("clues", Field::Count(Some(clues as u64))),
        ]);
    } else {
        task.out.line(format_args!("{name}\t{}\t{clues}\t{place}", technique.unwrap_or("none")));
    }
    match grading.map(|grading| grading.grade) {
        Ok(Grade::Unique(_)) => {}
        Ok(_) => task.out.raise_exit_status(Status::Negative),
        Err(error) => {
            let message = format_args!("the grade needs a search: {}", error.with_advice());
            task.report(Status::of(&error), message);
        }
    }
}
