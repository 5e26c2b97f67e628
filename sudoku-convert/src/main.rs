//! Converts, deduplicates and shuffles puzzles.

mod args;
mod identity;
mod seen;

use std::num::NonZeroU64;

use anyhow::Result;
use itertools::Itertools;
use sudoku_core::cli::internal::{BatchSize, Field, MAX_SIZE, PuzzleView, Record};
use sudoku_core::cli::{Input, Output, Place, Sink, fresh_seed, launch};
use sudoku_core::{Error, Puzzle};

use crate::args::Args;
use crate::identity::Identity;
use crate::seen::Seen;

const BATCH: BatchSize = BatchSize::puzzles(2048);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    args.validate()?;
    sink.set_sheets(&args.sheets, args.fixed_format())?;
    let seen = args.drops_puzzles().then(|| Seen::start(&args)).transpose()?;
    let converter = Converter { args: &args, seed: args.seed.unwrap_or_else(fresh_seed), seen };
    let inputs = args.input.inputs(MAX_SIZE);
    sink.each_batch_parallel(args.jobs(), inputs, BATCH, |input, out| {
        converter.convert(input, out)
    });
    Ok(())
}

struct Converter<'a> {
    args: &'a Args,
    seed: u64,
    seen: Option<Seen>,
}

impl Converter<'_> {
    fn convert(&self, input: &Input, out: &mut Output<'_>) {
        let is_transformed = self.args.canonical || self.args.shuffle;
        // A plain conversion has a loop of its own, so that it pays for none of the rest.
        if self.seen.is_none() && !is_transformed {
            return out.each_puzzle(input, |out, record, place| {
                out.write(record, place, &[], self.args.format_for(&record));
            });
        }
        let mut verdicts = self.seen.as_ref().map(|seen| {
            let puzzles = input.records.puzzles().iter();
            let identities =
                puzzles.map(|puzzle| Identity::of(puzzle, self.args.sameness())).collect_vec();
            seen.admit(input.number, identities).into_iter()
        });
        let mut index = input.puzzles_before;
        out.each_puzzle(input, |out, record, place| {
            match verdicts.as_mut().and_then(Iterator::next) {
                Some(Ok(false)) => {}
                Some(Err(error)) => out.refuse(place, &error),
                _ if is_transformed => {
                    let written = self.transform(&record, place, index, out);
                    written.unwrap_or_else(|error| out.refuse(place, &error));
                }
                _ => out.write(record, place, &[], self.args.format_for(&record)),
            }
            index += 1;
        });
    }

    /// Writes the least or some random equivalents of the puzzle with `index` others before it.
    #[inline(never)]
    fn transform(
        &self,
        record: &Record<'_>,
        place: Place<'_>,
        index: u64,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        record.puzzle.ordinary_for(if self.args.canonical {
            "--canonical"
        } else {
            "--shuffle"
        })?;
        let puzzle = Puzzle::from(record.puzzle);
        if self.args.canonical {
            self.write_equivalent(record, place, ("canonical", &puzzle.canonical()?), out);
        } else {
            let copies = self.args.copies.map_or(1, NonZeroU64::get);
            for copy in 1..=copies {
                let shuffled =
                    puzzle.shuffled(self.seed, index.wrapping_mul(copies).wrapping_add(copy))?;
                self.write_equivalent(record, place, ("shuffled", &shuffled), out);
            }
        }
        Ok(())
    }

    /// A record keeps its own puzzle, which its other fields are about, and gets a new field.
    fn write_equivalent(
        &self,
        &record: &Record<'_>,
        place: Place<'_>,
        (name, equivalent): (&str, &Puzzle),
        out: &mut Output<'_>,
    ) {
        let format = self.args.format_for(&record);
        let equivalent = PuzzleView::from(equivalent);
        match record.has_fields() && format.has_fields() {
            true => out.write(record, place, &[(name, Field::Puzzle(equivalent))], format),
            false => {
                out.write(Record::of(equivalent, format).labelled(record.label), place, &[], format)
            }
        }
    }
}
