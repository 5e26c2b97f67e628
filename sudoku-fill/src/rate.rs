//! `--rate`.

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::Field;
use sudoku_core::{Error, ErrorKind, Ratings};

use crate::task::Task;

pub(crate) fn rate(task: &mut Task<'_, '_>) {
    let (puzzle, place) = (task.record.puzzle.into(), task.place);
    let rated = task.with_filler(|mut filler| filler.rate(&puzzle));
    if let Err(error) = &rated
        && error.kind() == ErrorKind::Unsupported
    {
        return task.out.refuse(place, error);
    }
    write(task, rated.as_ref().map_err(word_for));
    task.write_stats(task.placements, None);
    match rated {
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::GaveUp => task.out.refuse(place, &error),
        // A record has only nulls to show for it.
        Err(error) if task.format.has_fields() => {
            let message = format_args!("no rating: it is {}", word_for(&error));
            task.out.report(place, Status::Negative, message);
        }
        Err(_) => task.out.earn(Status::Negative),
    }
}

/// What stands in each rating's place.
fn word_for(error: &Error) -> &'static str {
    match error.kind() {
        ErrorKind::Unsolvable => "unsolvable",
        ErrorKind::Ambiguous => "ambiguous",
        _ => "unknown",
    }
}

fn write(task: &mut Task<'_, '_>, rated: Result<&Ratings, &str>) {
    let ratings = rated.map(|ratings| [ratings.rating, ratings.pearl, ratings.diamond]);
    let hardest = rated.ok().and_then(|ratings| ratings.hardest);
    if task.format.has_fields() {
        let number = |index: usize| ratings.map_or(Field::Null, |all| Field::Number(all[index]));
        return task.write_fields(&[
            ("rating", number(0)),
            ("pearl", number(1)),
            ("diamond", number(2)),
            ("hardest", hardest.map_or(Field::Null, Field::Text)),
        ]);
    }
    let [rating, pearl, diamond] = [0, 1, 2]
        .map(|index| ratings.map_or_else(str::to_owned, |all| format!("{:.1}", all[index])));
    let place = task.place;
    if task.args.to.is_some() {
        let label = format!("ED={rating}/{pearl}/{diamond}");
        task.out.write(task.record.labelled(&label), place, &[], task.format);
    } else {
        let hardest = hardest.unwrap_or("none");
        task.out.line(format_args!("{rating}\t{pearl}\t{diamond}\t{hardest}\t{place}"));
    }
}
