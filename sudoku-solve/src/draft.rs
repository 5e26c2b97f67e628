//! `--possible` and `--spare`: help with a setter's draft.

use itertools::Itertools;
use sudoku_cli::{Inputs, Output, Sink};
use sudoku_core::stream::{BatchSize, Field, Record};
use sudoku_core::{Error, Format, Solver};

use crate::args::Args;
use crate::ending::Ending;

/// A puzzle takes tens or hundreds of searches.
const BATCH: BatchSize = BatchSize::puzzles(16).or_one_large();

pub(crate) fn run(args: &Args, solver: Solver, inputs: Inputs, sink: &mut Sink) {
    let answer = if args.possible { possible } else { spare };
    sink.each_batch_parallel(args.jobs, inputs, BATCH, |input, out| {
        out.each_puzzle(input, |out, record| match answer(solver, args.to, record, out) {
            Ok(ending) => ending.report(record, out),
            Err(error) => out.refuse(record.line, &error),
        });
    });
}

fn possible(
    solver: Solver,
    to: Option<Format>,
    record: Record<'_>,
    out: &mut Output<'_>,
) -> Result<Ending, Error> {
    let (ending, marked) = Ending::split(solver.possible(&record.puzzle.into()))?;
    let marked = marked.as_ref().map(Into::into);
    match record.output_format(to) {
        format if format.has_fields() => {
            let fields = [ending.field(), ("possible", marked.map_or(Field::Null, Field::Puzzle))];
            out.write(record, &fields, format);
        }
        _ => {
            let answer = ("possible", marked.unwrap_or(record.puzzle));
            out.answer(record, answer, to.or(Some(Format::Marks)));
        }
    }
    Ok(ending)
}

fn spare(
    solver: Solver,
    to: Option<Format>,
    record: Record<'_>,
    out: &mut Output<'_>,
) -> Result<Ending, Error> {
    let (ending, cells) = Ending::split(solver.spare_clues(&record.puzzle.into()))?;
    let names = cells
        .map(|cells| cells.iter().map(|&cell| record.puzzle.shape().cell_name(cell)).join(" "));
    match (record.output_format(to), names.as_deref()) {
        (format, names) if format.has_fields() => {
            let fields = [ending.field(), ("spare", names.map_or(Field::Null, Field::Text))];
            out.write(record, &fields, format);
        }
        _ if matches!(ending, Ending::GaveUp(_)) => out.line("unknown"),
        (_, None | Some("")) => out.line("none"),
        (_, Some(names)) => out.line(names),
    }
    Ok(ending)
}
