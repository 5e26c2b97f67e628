//! Solutions and counts.

use std::cell::RefCell;

use sudoku_cli::{Input, Inputs, Output, Sink};
use sudoku_core::stream::{Batch, BatchSize, Field, Record};
use sudoku_core::textbook::{Event, Tally};
use sudoku_core::{Format, Solver};

use crate::args::Args;
use crate::ending::Ending;
use crate::measure::Measured;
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
            run.one_by_one(input, out);
        });
    }
}

struct Run<'a> {
    args: &'a Args,
    solver: Solver,
}

/// What the search of one puzzle found.
#[derive(Clone, Copy)]
struct Found<'a> {
    tally: Tally,
    /// The first solution, if there is one and it is to be written.
    solution: &'a [u16],
    /// The counters and the time, if they are to be written.
    measured: Option<&'a Measured>,
}

impl Run<'_> {
    fn together(&self, input: &Input, out: &mut Output<'_>) {
        let (args, puzzles, mut solved) = (self.args, input.records.puzzles(), Batch::default());
        // For `--all`, this only picks out the puzzles that have several solutions to list.
        let wanted = if args.all { args.wanted().min(2) } else { args.wanted() };
        let has_fields = args.to.map_or(input.records.has_fields(), Format::has_fields);
        let shows_solutions = !args.count || has_fields;
        let kept = shows_solutions.then_some(&mut solved);
        let Ok(tallies) = self.solver.count_batch(puzzles, wanted, kept) else {
            return self.one_by_one(input, out);
        };
        let (solutions, mut index) = (if shows_solutions { &solved } else { puzzles }, 0);

        // A plain run has a loop of its own, so that it pays for none of the rest.
        let is_plain = wanted == 1 && !args.all && !args.count && !has_fields;
        if is_plain && tallies.iter().all(|tally| tally.solutions == 1) {
            return out.each_puzzle(input, |out, record| {
                let record = record.with_puzzle(solutions.get(index));
                out.write(record, &[], record.output_format(args.to));
                index += 1;
            });
        }
        out.each_puzzle(input, |out, record| {
            let (tally, solution) = (tallies[index], solutions.get(index).cells());
            index += 1;
            match tally.solutions {
                2.. if args.all => return self.alone(record, out),
                // Which of several solutions a count keeps depends on the rest of the batch.
                2.. if args.count && args.record_format(record).is_some() => {
                    let mut first = solution.to_vec();
                    let keep = &mut |cells: &[u16]| first.copy_from_slice(cells);
                    // The batch has shown that the solver accepts this puzzle.
                    let _ = self.solver.search(record.puzzle, 1, None, keep);
                    return self.conclude(
                        record,
                        Found { tally, solution: &first, measured: None },
                        out,
                    );
                }
                1 if args.all => self.list(record, solution, out),
                _ => {}
            }
            self.conclude(record, Found { tally, solution, measured: None }, out);
        });
    }

    fn one_by_one(&self, input: &Input, out: &mut Output<'_>) {
        out.each_puzzle(input, |out, record| self.alone(record, out));
    }

    fn alone(&self, record: Record<'_>, out: &mut Output<'_>) {
        let (args, shared_out, mut solution) = (self.args, RefCell::new(out), Vec::new());
        let mut visit = |cells: &[u16]| {
            if args.all {
                self.list(record, cells, &mut shared_out.borrow_mut());
            } else if solution.is_empty() {
                solution.extend(cells);
            }
        };
        let mut trace = |event, cell, value| {
            let verb = match event {
                Event::Assign => "assign",
                Event::Prune => "prune",
                Event::Backtrack => "backtrack",
            };
            let cell = record.puzzle.shape().cell_name(cell);
            shared_out.borrow_mut().note(format_args!("{verb} {cell}={value}"));
        };
        let observer = args.trace.then_some(&mut trace as _);
        let searched =
            Measured::of(|| self.solver.search(record.puzzle, args.wanted(), observer, &mut visit));

        let out = shared_out.into_inner();
        let measured @ Measured { tally, .. } = match searched {
            Ok(measured) => measured,
            Err(error) => return out.refuse(record.line, &error),
        };
        // The records of `--all` are written before the counters are known.
        let in_record = (args.stats && !args.all).then_some(&measured);
        self.conclude(record, Found { tally, solution: &solution, measured: in_record }, out);
        if args.stats {
            let (algorithm, result) =
                (spelled(&args.algorithm), Ending::of(tally, args.unique).name());
            out.note(format_args!("algorithm={algorithm} result={result} {measured}"));
        }
    }

    /// Writes one of the solutions of `--all`.
    fn list(&self, record: Record<'_>, solution: &[u16], out: &mut Output<'_>) {
        let tally = Tally { solutions: 1, gave_up: None };
        self.write(record, Found { tally, solution, measured: None }, out);
    }

    /// Writes the result, unless the solutions have been listed, and the reason for a failure.
    #[inline(always)]
    fn conclude(&self, record: Record<'_>, found: Found<'_>, out: &mut Output<'_>) {
        if !self.args.all || found.tally.solutions == 0 {
            self.write(record, found, out);
        }
        Ending::of(found.tally, self.args.unique).report(record, out);
    }

    /// Writes a record, the count, the solution, or else the puzzle as it was.
    #[inline(always)]
    fn write(&self, record: Record<'_>, found: Found<'_>, out: &mut Output<'_>) {
        let (args, Found { tally, solution, .. }) = (self.args, found);
        if let Some(format) = args.record_format(record) {
            self.write_fields(record, found, format, out);
        } else if args.count {
            match (tally.solutions, self.is_capped(tally)) {
                // The usual count needs no formatting.
                (1, false) => out.text(|bytes| bytes.extend(b"1\n")),
                (count, false) => out.line(count),
                (count, true) => out.line(format_args!("{count}+")),
            }
        } else {
            let is_solved = Ending::of(tally, args.unique) == Ending::Solved;
            let cells = if is_solved { solution } else { record.puzzle.cells() };
            let result = record.with_puzzle(record.puzzle.with_cells(cells));
            out.write(result, &[], result.output_format(args.to));
        }
    }

    fn write_fields(
        &self,
        record: Record<'_>,
        Found { tally, solution, measured }: Found<'_>,
        format: Format,
        out: &mut Output<'_>,
    ) {
        let ending = Ending::of(tally, self.args.unique);
        let solution = match ending {
            Ending::Solved => Field::Puzzle(record.puzzle.with_cells(solution)),
            _ => Field::Null,
        };
        let mut fields = vec![ending.field(), ("solution", solution)];
        if self.args.count {
            let capped = if self.is_capped(tally) { "true" } else { "false" };
            fields.extend([
                ("count", Field::Count(Some(tally.solutions))),
                ("capped", Field::Json(capped)),
            ]);
        }
        fields.extend(measured.into_iter().flat_map(Measured::fields));
        out.write(record, &fields, format);
    }

    /// Whether there may be more solutions than were counted.
    fn is_capped(&self, tally: Tally) -> bool {
        tally.gave_up.is_some() || tally.solutions == self.args.wanted()
    }
}
