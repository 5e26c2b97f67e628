//! Converts, deduplicates and shuffles puzzles.

mod args;

use std::collections::HashSet;
use std::num::NonZeroU64;

use anyhow::Result;
use sudoku_core::cli::internal::{BatchSize, GridView, MAX_SIZE, Record, canonical, shuffled};
use sudoku_core::cli::{Output, Sink, Status, fresh_seed, launch};
use sudoku_core::{Error, Format, Grid};

use crate::args::{Args, Sameness};

const BATCH: BatchSize = BatchSize::puzzles(2048);

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    args.validate()?;
    sink.set_sheets(args.sheets.sheets(args.to).map_err(anyhow::Error::msg)?);
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut converter = Converter { args: &args, seed, seen: HashSet::new(), shuffles: 0 };
    sink.each_batch(args.input.inputs(MAX_SIZE), BATCH, |input, out| {
        out.each_puzzle(input, |out, record, place| {
            if let Err(error) = converter.convert(record, out) {
                out.report(place, Status::Error, error);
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
        Record { grid, label, format, .. }: Record<'_>,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let args = self.args;
        let to =
            args.to.unwrap_or(if format == Format::Grid { Format::Triples } else { Format::Grid });
        let by_class = args.dedupe == Some(Sameness::Equivalent);
        let least = (args.canonical || by_class).then(|| canonical(grid)).transpose()?;
        let written = least.as_ref().filter(|_| args.canonical).map_or(grid, GridView::of);
        if args.dedupe.is_some()
            && !self.seen.insert(least.clone().unwrap_or_else(|| grid.to_grid()))
        {
            return Ok(());
        }
        if !args.shuffle {
            return out.puzzle(written, label, to);
        }
        (0..args.copies.map_or(1, NonZeroU64::get)).try_for_each(|_| {
            self.shuffles += 1;
            out.puzzle(GridView::of(&shuffled(grid, &[self.seed, self.shuffles])), label, to)
        })
    }
}
