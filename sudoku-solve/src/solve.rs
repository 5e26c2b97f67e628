//! Solutions and counts.

use std::cell::RefCell;

use itertools::Itertools;
use sudoku_core::Format;
use sudoku_core::cli::internal::{BatchSize, Event, Field, Record, Searcher, Tally};
use sudoku_core::cli::{Input, Inputs, Output, Place, Sink};

use crate::args::Args;
use crate::ending::Ending;
use crate::measure::Measured;
use crate::strategy::{Name, spelled};

/// Enough puzzles to keep the vector engine's lanes full, and few enough to stay in the cache.
const FAST_BATCH: BatchSize = BatchSize::puzzles(2048).or_one_large();

pub(crate) fn run(args: &Args, searcher: Searcher, inputs: Inputs, sink: &mut Sink) {
    let run = Run { args, searcher };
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
    searcher: Searcher,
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
        let args = self.args;
        let puzzles = input.records.puzzles().iter().collect_vec();
        let mut solutions = input.records.puzzles().clone();
        let mut keep = |index, cells: &[u16]| solutions.overwrite(index, cells);
        // For `--all`, this only picks out the puzzles that have several solutions to list.
        let wanted = if args.all { args.wanted().min(2) } else { args.wanted() };
        let has_fields = args.to.map_or(input.records.has_fields(), Format::has_fields);
        let shows_solutions = !args.count || has_fields;
        let tallies =
            self.searcher.count(&puzzles, wanted, shows_solutions.then_some(&mut keep as _));

        let mut index = 0;
        // A plain run has a loop of its own, so that it pays for none of the rest.
        let is_plain = wanted == 1 && !args.all && !args.count && !has_fields;
        if is_plain && tallies.iter().all(|tally| tally.solutions == 1) {
            return out.each_puzzle(input, |out, mut record, place| {
                let format = record.reply_format(args.to);
                (record.puzzle, index) = (solutions.get(index), index + 1);
                out.write(record, place, &[], format);
            });
        }
        out.each_puzzle(input, |out, record, place| {
            let (tally, solution) = (tallies[index], solutions.get(index).grid.cells());
            index += 1;
            match tally.solutions {
                2.. if args.all => return self.alone(record, place, out),
                // Which of several solutions a count keeps depends on the rest of the batch.
                2.. if args.count && record.reply_format(args.to).has_fields() => {
                    let mut first = solution.to_vec();
                    self.searcher
                        .search(record.puzzle, 1, None, &mut |cells| first.copy_from_slice(cells));
                    return self.conclude(
                        record,
                        place,
                        Found { tally, solution: &first, measured: None },
                        out,
                    );
                }
                1 if args.all => self.list(record, place, solution, out),
                _ => {}
            }
            self.conclude(record, place, Found { tally, solution, measured: None }, out);
        });
    }

    fn alone(&self, record: Record<'_>, place: Place<'_>, out: &mut Output<'_>) {
        if let Err(error) = self.searcher.check(record.puzzle) {
            return out.refuse(place, &error);
        }
        let (args, shared_out, mut solution) = (self.args, RefCell::new(out), Vec::new());
        let mut visit = |cells: &[u16]| {
            if args.all {
                self.list(record, place, cells, &mut shared_out.borrow_mut());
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
            let cell = record.puzzle.grid.cell_name(cell);
            shared_out.borrow_mut().note(format_args!("{verb} {cell}={value}"));
        };
        let observer = args.trace.then_some(&mut trace as _);
        let measured = Measured::of(|| {
            self.searcher.search(record.puzzle, args.wanted(), observer, &mut visit)
        });

        let (out, tally) = (shared_out.into_inner(), measured.tally);
        // The records of `--all` are written before the counters are known.
        let in_record = (args.stats && !args.all).then_some(&measured);
        self.conclude(
            record,
            place,
            Found { tally, solution: &solution, measured: in_record },
            out,
        );
        if args.stats {
            let (algorithm, result) =
                (spelled(&args.algorithm), Ending::of(tally, args.unique).name());
            out.note(format_args!("algorithm={algorithm} result={result} {measured}"));
        }
    }

    /// Writes one of the solutions of `--all`.
    fn list(&self, record: Record<'_>, place: Place<'_>, solution: &[u16], out: &mut Output<'_>) {
        let tally = Tally { solutions: 1, gave_up: None };
        self.write(record, place, Found { tally, solution, measured: None }, out);
    }

    /// Writes the result, unless the solutions have been listed, and the reason for a failure.
    #[inline(always)]
    fn conclude(
        &self,
        record: Record<'_>,
        place: Place<'_>,
        found: Found<'_>,
        out: &mut Output<'_>,
    ) {
        if !self.args.all || found.tally.solutions == 0 {
            self.write(record, place, found, out);
        }
        Ending::of(found.tally, self.args.unique).report(record, place, out);
    }

    /// Writes a record, the count, the solution, or else the puzzle as it was.
    #[inline(always)]
    fn write(&self, record: Record<'_>, place: Place<'_>, found: Found<'_>, out: &mut Output<'_>) {
        let (args, Found { tally, solution, .. }) = (self.args, found);
        let format = record.reply_format(args.to);
        if format.has_fields() {
            self.write_fields(record, place, found, format, out);
        } else if args.count {
            out.line(format_args!(
                "{}{}",
                tally.solutions,
                if self.is_capped(tally) { "+" } else { "" }
            ));
        } else {
            let is_solved = Ending::of(tally, args.unique) == Ending::Solved;
            let cells = if is_solved { solution } else { record.puzzle.grid.cells() };
            out.answer(record, place, ("solution", record.puzzle.with_cells(cells)), Some(format));
        }
    }

    fn write_fields(
        &self,
        record: Record<'_>,
        place: Place<'_>,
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
        if let Some(measured) = measured {
            fields.extend(measured.counts().map(|(name, count)| (name, Field::Count(count))));
            fields.push(("seconds", Field::Seconds(measured.seconds)));
        }
        out.write(record, place, &fields, format);
    }

    /// Whether there may be more solutions than were counted.
    fn is_capped(&self, tally: Tally) -> bool {
        tally.gave_up.is_some() || tally.solutions == self.args.wanted()
    }
}
