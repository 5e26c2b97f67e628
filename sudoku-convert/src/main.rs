//! Converts, deduplicates and shuffles puzzles.

mod args;

use std::collections::HashSet;
use std::num::NonZeroU64;

use anyhow::Result;
use sudoku_core::cli::internal::{
    BatchSize, GridView, MAX_SIZE, PuzzleView, Record, canonical, shuffled,
};
use sudoku_core::cli::{Output, Place, Sink, fresh_seed, launch};
use sudoku_core::{Error, Format, Grid};

use crate::args::{Args, Sameness};

const BATCH: BatchSize = BatchSize::puzzles(2048);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    args.validate()?;
    sink.set_sheets(&args.sheets, args.to)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut converter = Converter { args: &args, seed, seen: HashSet::new(), shuffles: 0 };
    sink.each_batch(args.input.inputs(MAX_SIZE), BATCH, |input, out| {
        out.each_puzzle(input, |out, record, place| {
            if let Err(error) = converter.convert(record, place, out) {
                out.refuse(place, &error);
            }
        });
    });
    Ok(())
}

struct Converter<'a> {
    args: &'a Args,
    seed: u64,
    seen: HashSet<Grid>,
    shuffles: u64,
}

impl Converter<'_> {
    fn convert(
        &mut self,
        record: Record<'_>,
        place: Place<'_>,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let (args, format) = (self.args, record.format);
        let puzzle = record.puzzle.ordinary_for("converting")?;
        let grid = puzzle.grid();
        let to =
            args.to.unwrap_or(if format == Format::Grid { Format::Triples } else { Format::Grid });
        let by_class = args.dedupe == Some(Sameness::Equivalent);
        let least = (args.canonical || by_class).then(|| canonical(puzzle)).transpose()?;
        let written = least.as_ref().filter(|_| args.canonical).map_or(grid, GridView::of);
        if args.dedupe.is_some()
            && !self.seen.insert(least.clone().unwrap_or_else(|| grid.to_grid()))
        {
            return Ok(());
        }
        if !args.shuffle {
            out.write(
                Record::of(PuzzleView::bare(written), to).labelled(record.label),
                place,
                &[],
                to,
            );
            return Ok(());
        }
        (0..args.copies.map_or(1, NonZeroU64::get)).for_each(|_| {
            self.shuffles += 1;
            let copy = shuffled(puzzle, &[self.seed, self.shuffles]);
            out.write(Record::of(PuzzleView::of(&copy), to).labelled(record.label), place, &[], to);
        });
        Ok(())
    }
}
