//! Solutions and counts.

use std::cell::RefCell;

use itertools::Itertools;
use sudoku_core::cli::internal::{BatchSize, Event, Record, Solver, Tally, clashes};
use sudoku_core::cli::{Input, Inputs, Output, Place, Sink, Status, with_advice};

use crate::args::Args;
use crate::measure::{Measured, result};
use crate::strategy::{Name, spelled};

/// Enough puzzles to keep the vector engine's lanes full, and few enough to stay in the cache.
const FAST_BATCH: BatchSize = BatchSize::puzzles(2048).or_one_large();

pub(crate) fn run(args: &Args, solver: Solver, inputs: Inputs, sink: &mut Sink) {
    let run = Run { args, solver };
    // Counters and times belong to one puzzle, so they rule out solving many at once.
    if args.algorithm == Name::Auto && !args.stats {
        sink.each_batch_parallel(args.jobs, inputs, FAST_BATCH, |input, out| {
            run.together(input, out)
        });
    } else {
        sink.each_batch_parallel(args.jobs, inputs, BatchSize::puzzles(1), |input, out| {
            out.each_puzzle(input, |out, record, place| run.alone(record, place, out));
        });
    }
}

struct Run<'a> {
    args: &'a Args,
    solver: Solver,
}

impl Run<'_> {
    fn together(&self, input: &Input, out: &mut Output<'_>) {
        let args = self.args;
        let puzzles = input.records.puzzles().iter().collect_vec();
        let mut solutions = input.records.puzzles().clone();
        let mut keep = |index, cells: &[u16]| solutions.overwrite(index, cells);
        // For `--all`, this only picks out the puzzles that have several solutions to list.
        let wanted = if args.all { args.wanted().min(2) } else { args.wanted() };
        let tallies = self.solver.survey(&puzzles, wanted, (!args.count).then_some(&mut keep as _));

        let mut index = 0;
        out.each_puzzle(input, |out, record, place| {
            let (tally, solution) = (tallies[index], solutions.get(index));
            index += 1;
            if args.all && tally.solutions > 1 {
                return self.alone(record, place, out);
            }
            if args.all && tally.solutions == 1 {
                out.answer(record, place, ("solution", solution), args.to);
            }
            self.conclude(record, place, tally, solution.grid.cells(), out);
        });
    }

    fn alone(&self, record: Record<'_>, place: Place<'_>, out: &mut Output<'_>) {
        let (args, shared_out, mut solution) = (self.args, RefCell::new(out), Vec::new());
        let mut visit = |cells: &[u16]| match args.all {
            true => shared_out.borrow_mut().answer(
                record,
                place,
                ("solution", record.puzzle.with_cells(cells)),
                args.to,
            ),
            false => cells.clone_into(&mut solution),
        };
        let mut trace = |event, cell, value| {
            let verb = match event {
                Event::Assign => "assign",
                Event::Prune => "prune",
                Event::Backtrack => "backtrack",
            };
            shared_out
                .borrow_mut()
                .note(format_args!("{verb} {}={value}", record.puzzle.grid.cell_name(cell)));
        };
        let observer = args.trace.then_some(&mut trace as _);
        let measured =
            Measured::of(|| self.solver.search(record.puzzle, args.wanted(), observer, &mut visit));

        let out = shared_out.into_inner();
        self.conclude(record, place, measured.tally, &solution, out);
        if args.stats {
            let (result, _) = result(measured.tally, args.unique);
            out.note(format_args!(
                "algorithm={} result={result} {measured}",
                spelled(&args.algorithm)
            ));
        }
    }

    /// Writes the count, the solution, or else the puzzle as it was, with the reason.
    #[inline(always)]
    fn conclude(
        &self,
        record: Record<'_>,
        place: Place<'_>,
        tally: Tally,
        solution: &[u16],
        out: &mut Output<'_>,
    ) {
        let args = self.args;
        let (_, status) = result(tally, args.unique);
        if args.count {
            let is_partial = tally.gave_up.is_some() || tally.solutions == args.wanted();
            out.line(format_args!("{}{}", tally.solutions, if is_partial { "+" } else { "" }));
        } else if !args.all || tally.solutions == 0 {
            let cells =
                if status == Status::Positive { solution } else { record.puzzle.grid.cells() };
            out.answer(record, place, ("solution", record.puzzle.with_cells(cells)), args.to);
        }
        if status != Status::Positive {
            out.report(place, status, reason(record, tally));
        }
    }
}

#[cold]
fn reason(record: Record<'_>, tally: Tally) -> String {
    match (tally.gave_up, tally.solutions) {
        (Some(limit), _) => with_advice(&limit.into()),
        (None, 0) => match clashes(record.puzzle).next() {
            Some(clash) => format!("no solution: {clash}"),
            None => "no solution".into(),
        },
        (None, _) => "not unique: it has several solutions".into(),
    }
}
