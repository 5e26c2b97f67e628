//! Writes the puzzles of a series, and their solutions.

use std::ops::Range;

use sudoku_cli::{Output, Status};
use sudoku_core::stream::{Field, PuzzleSeries, PuzzleView, Record};
use sudoku_core::{Error, Format, Generator, Grid};

use crate::args::{Args, is_grade_or_rating};

pub(crate) fn new_puzzles(
    args: &Args,
    series: &PuzzleSeries,
    numbers: Range<u64>,
    format: Format,
    out: &mut Output<'_>,
) {
    let label = grade_label(args);
    for (number, made) in numbers.clone().zip(series.puzzles(numbers)) {
        let (puzzle, solution) = match made {
            Ok(made) => made,
            Err(error) => {
                // Going on would leave a gap in the series, and would likely fail again.
                out.refuse(number + 1, &error);
                return out.end_run();
            }
        };
        let record = Record::of(puzzle.view(), format).labelled(&label).on_line(number + 1);
        out.count_puzzle();
        write_key(args, record, &solution, format, out);
        out.write(record, &[], format);
    }
}

/// Writes what `--complete` or `--reduce` makes of the puzzle of `record`.
pub(crate) fn revisions(
    args: &Args,
    seed: u64,
    numbers: Range<u64>,
    record: Record<'_>,
    out: &mut Output<'_>,
) -> Result<(), Error> {
    let start = if args.complete.is_some() { Generator::completing } else { Generator::reducing };
    let series = args.configure(start(&record.puzzle.to_puzzle()), seed)?.series()?;
    // A title still holds, but a grade or a rating was that of other clues.
    let label = grade_label(args);
    let is_relabelled = !label.is_empty() || is_grade_or_rating(record.label);
    let record = if is_relabelled { record.labelled(&label) } else { record };
    for made in series.puzzles(numbers) {
        let (puzzle, solution) = made?;
        let revised = record.with_puzzle(puzzle.view());
        let format = revised.output_format(args.to);
        write_key(args, revised, &solution, format, out);
        if !format.has_fields() {
            out.write(revised, &[], format);
            continue;
        }
        let mut added = Vec::new();
        if is_relabelled && record.fields.is_some() {
            added.push(("label", if label.is_empty() { Field::Null } else { Field::Text(&label) }));
        }
        // The draft may have had several solutions, and the record another of them.
        if args.complete.is_some() && record.field("solution").is_some() {
            added.push(("solution", Field::Puzzle(PuzzleView::of(&solution))));
        }
        out.write(revised.with_fields(&record.fields_with(puzzle.view(), None)), &added, format);
    }
    if args.reduce.is_some() && series.shape().size() > Generator::MAX_MINIMAL_SIZE {
        let limit = Generator::MAX_MINIMAL_SIZE;
        let message =
            format_args!("above size {limit} the search is cut short, so clues may be spare");
        out.report(record.line, Status::GaveUp, message);
    }
    Ok(())
}

fn grade_label(args: &Args) -> String {
    args.difficulty().map(|difficulty| difficulty.to_string()).unwrap_or_default()
}

/// Writes the solution of a puzzle that goes out as `record`, if there is a key.
#[inline]
fn write_key(
    args: &Args,
    record: Record<'_>,
    solution: &Grid,
    format: Format,
    out: &mut Output<'_>,
) {
    if args.solutions.is_some() {
        let solved = record.puzzle.without_marks().with_cells(solution.cells());
        out.write_key(
            Record::of(solved, format).labelled(record.label).on_line(record.line),
            format,
        );
    }
}
