//! `--possible` and `--spare`: help with a setter's draft.

use itertools::Itertools;
use sudoku_core::Format;
use sudoku_core::cli::internal::{
    BatchSize, Field, PuzzleView, Record, Solver, Tally, check_writable,
};
use sudoku_core::cli::{Inputs, Output, Place, Sink, Status};

use crate::args::Args;
use crate::ending::Ending;

/// A puzzle takes tens or hundreds of searches.
const BATCH: BatchSize = BatchSize::puzzles(16).or_one_large();

pub(crate) fn run(args: &Args, solver: Solver, inputs: Inputs, sink: &mut Sink) {
    let answer = if args.possible { possible } else { spare };
    sink.each_batch_parallel(args.jobs, inputs, BATCH, |input, out| {
        out.each_puzzle(input, |out, record, place| answer(solver, args.to, record, place, out));
    });
}

fn possible(
    solver: Solver,
    to: Option<Format>,
    record: Record<'_>,
    place: Place<'_>,
    out: &mut Output<'_>,
) {
    if let Err(error) = check_writable(record.puzzle.shape(), Format::Marks) {
        // The error's advice, to write another format, would not help here.
        return out.report(place, Status::Error, error);
    }
    let found = solver.possible_values(record.puzzle);
    let marks = found.as_ref().ok().filter(|marks| !marks.masks().contains(&0));
    let ending = Ending::of(
        Tally { solutions: marks.is_some().into(), gave_up: found.as_ref().err().copied() },
        false,
    );
    let puzzle = marks.map(|marks| PuzzleView { marks: Some(marks), ..record.puzzle });
    match record.reply_format(to) {
        format if format.has_fields() => {
            let fields = [ending.field(), ("possible", puzzle.map_or(Field::Null, Field::Puzzle))];
            out.write(record, place, &fields, format);
        }
        _ => {
            let answer = ("possible", puzzle.unwrap_or(record.puzzle));
            out.answer(record, place, answer, to.or(Some(Format::Marks)));
        }
    }
    ending.report(record, place, out);
}

fn spare(
    solver: Solver,
    to: Option<Format>,
    record: Record<'_>,
    place: Place<'_>,
    out: &mut Output<'_>,
) {
    let (ending, cells) = match Ending::of(solver.count(&[record.puzzle], 2, None)[0], true) {
        Ending::Solved => match solver.spare_clues(record.puzzle) {
            Ok(cells) => (Ending::Solved, Some(cells)),
            Err(limit) => (Ending::GaveUp(limit), None),
        },
        failure => (failure, None),
    };
    let names =
        cells.map(|cells| cells.iter().map(|&cell| record.puzzle.grid.cell_name(cell)).join(" "));
    match (record.reply_format(to), names.as_deref()) {
        (format, names) if format.has_fields() => {
            out.write(
                record,
                place,
                &[ending.field(), ("spare", names.map_or(Field::Null, Field::Text))],
                format,
            );
        }
        _ if matches!(ending, Ending::GaveUp(_)) => out.line("unknown"),
        (_, None | Some("")) => out.line("none"),
        (_, Some(names)) => out.line(names),
    }
    ending.report(record, place, out);
}
