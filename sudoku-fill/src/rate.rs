//! `--rate` and `--rules all`: the stages of Sudoku Explainer's scale.

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::{
    Classic, Controls, Field, Limit, PuzzleView, Rater, Ratings, Reasoner, Record, Rules, Step,
    count_up_to,
};
use sudoku_core::{Error, Grade};

use crate::fill::advise;
use crate::task::Task;

/// Takes steps until the grid is full, the scale has none left, or `--steps` is reached.
fn take_steps(task: &mut Task<'_, '_>, rater: &mut Rater) -> Result<(), Limit> {
    let mut placements_left = task.args.steps.unwrap_or(usize::MAX);
    while placements_left > 0
        && let Some(deduction) = rater.step()?
    {
        placements_left -= usize::from(deduction.is_placement());
        if task.args.explain {
            task.explain(Step::new(&task.record.puzzle.topology(), &deduction));
        }
    }
    Ok(())
}

pub(crate) fn fill(
    task: &mut Task<'_, '_>,
    classic: Classic<'_>,
    rater: &mut Rater,
    reasoner: &mut Reasoner,
) {
    let (puzzle, budget) = (task.record.puzzle, task.args.timeout.budget(0));
    let solutions = match count_up_to(puzzle, 2, budget) {
        Ok(0) => {
            task.write_filled(puzzle, None);
            return match reasoner.fill(puzzle, Rules::Advanced, Controls::default()).contradiction {
                Some(contradiction) => task.contradict(puzzle.grid, contradiction),
                None => task.contradict(puzzle.grid, "a search finds no solution"),
            };
        }
        Ok(solutions) => solutions,
        Err(error) => {
            task.write_filled(puzzle, None);
            return task.out.refuse(task.place, &error);
        }
    };
    rater.load(classic, solutions == 1, budget);
    let ending = take_steps(task, rater);
    let marks = task.wants_marks().then(|| rater.marks());
    task.write_filled(PuzzleView { grid: rater.grid(), marks: marks.as_ref(), ..puzzle }, None);
    match ending {
        Ok(()) => advise(task, rater.grid(), "sudoku-solve"),
        Err(limit) => task.out.refuse(task.place, &limit.into()),
    }
}

/// Why a puzzle has no rating.
enum Unrated {
    NotUnique(Grade),
    Unknown(Error),
}

pub(crate) fn rate(task: &mut Task<'_, '_>, rater: &mut Rater) {
    let (puzzle, place) = (task.record.puzzle, task.place);
    let classic = match Classic::of(puzzle) {
        Ok(classic) => classic,
        Err(error) => return task.out.refuse(place, &error),
    };
    let rated = find_ratings(task, classic, rater);
    write(task, &rated);
    task.write_stats(if rated.is_ok() { rater.grid() } else { puzzle.grid }, None);
    match rated {
        Ok(_) => {}
        // A record has only nulls to show for it.
        Err(Unrated::NotUnique(grade)) if task.format.has_fields() => {
            task.out.report(place, Status::Negative, format_args!("no rating: it is {grade}"));
        }
        Err(Unrated::NotUnique(_)) => task.out.earn(Status::Negative),
        Err(Unrated::Unknown(error)) => task.out.refuse(place, &error),
    }
}

fn find_ratings(
    task: &mut Task<'_, '_>,
    classic: Classic<'_>,
    rater: &mut Rater,
) -> Result<Ratings, Unrated> {
    let budget = task.args.timeout.budget(0);
    match count_up_to(task.record.puzzle, 2, budget).map_err(Unrated::Unknown)? {
        0 => return Err(Unrated::NotUnique(Grade::Unsolvable)),
        1 => rater.load(classic, true, budget),
        _ => return Err(Unrated::NotUnique(Grade::Ambiguous)),
    }
    let ratings = take_steps(task, rater).and_then(|()| rater.ratings().ok_or(Limit::Effort));
    ratings.map_err(|limit| Unrated::Unknown(limit.into()))
}

fn write(task: &mut Task<'_, '_>, rated: &Result<Ratings, Unrated>) {
    let ratings = rated.as_ref().map(|ratings| [ratings.rating, ratings.pearl, ratings.diamond]);
    let hardest = rated.as_ref().ok().and_then(|ratings| Some(ratings.hardest?.name()));
    if task.format.has_fields() {
        let number =
            |index: usize| ratings.map_or(Field::Null, |all| Field::Number(all[index].into()));
        return task.write_fields(&[
            ("rating", number(0)),
            ("pearl", number(1)),
            ("diamond", number(2)),
            ("hardest", hardest.map_or(Field::Null, Field::Text)),
        ]);
    }
    let [rating, pearl, diamond] = [0, 1, 2].map(|index| match ratings {
        Ok(ratings) => ratings[index].to_string(),
        Err(Unrated::NotUnique(grade)) => grade.to_string(),
        Err(Unrated::Unknown(_)) => "unknown".to_owned(),
    });
    let place = task.place;
    if task.args.to.is_some() {
        let label = format!("ED={rating}/{pearl}/{diamond}");
        task.out.write(Record::labelled(task.record, &label), place, &[], task.format);
    } else {
        let hardest = hardest.unwrap_or("none");
        task.out.line(format_args!("{rating}\t{pearl}\t{diamond}\t{hardest}\t{place}"));
    }
}
