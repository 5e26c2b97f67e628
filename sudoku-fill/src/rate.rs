//! `--rate`.

use sudoku_cli::Status;
use sudoku_core::stream::{Field, Record};
use sudoku_core::{Error, ErrorKind, Format, Ratings};

use crate::task::Task;

pub(crate) fn rate(task: &mut Task<'_, '_>) {
    let puzzle = task.record.puzzle.into();
    let rated = task.with_filler(|mut filler| filler.rate(&puzzle));
    if let Err(error) = &rated
        && error.kind() == ErrorKind::Unsupported
    {
        return task.refuse(error);
    }
    write(task, rated.as_ref().map_err(word_for));
    task.write_stats(task.placements, None);
    match rated {
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::GaveUp => task.refuse(&error),
        // A record has only nulls to show for it.
        Err(error) if task.format.has_fields() => {
            let message = format_args!("no rating: it is {}", word_for(&error));
            task.report(Status::Negative, message);
        }
        Err(_) => task.out.raise_exit_status(Status::Negative),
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
    if task.args.to.is_some() {
        return write_labelled(task, &format!("ED={rating}/{pearl}/{diamond}"));
    }
    let (hardest, place) = (hardest.unwrap_or("none"), task.out.place(task.record.line));
    task.out.line(format_args!("{rating}\t{pearl}\t{diamond}\t{hardest}\t{place}"));
}

/// Writes the puzzle with its rating before the label that it had, unless that starts with it.
fn write_labelled(task: &mut Task<'_, '_>, rating: &str) {
    let (record, format, rating) = (task.record, task.format, rating.as_bytes());
    let old = match format {
        Format::Line | Format::Sukaku => record.line_label(task.out.symbols()),
        _ => record.label.into(),
    };
    let label = [rating, old.strip_prefix(rating).unwrap_or(&old).trim_ascii()].join(&b' ');
    let rated = Record::of(record.puzzle, format).labelled(label.trim_ascii());
    task.out.write(rated.on_line(record.line), &[], format);
}
