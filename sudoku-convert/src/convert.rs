//! What becomes of each puzzle.

use std::num::NonZeroU64;

use anyhow::Result;
use sudoku_cli::{Input, Output, Status, seed_or_random};
use sudoku_core::stream::{Field, Record};
use sudoku_core::{Error, Format};

use crate::args::Args;
use crate::seen::Seen;

pub(crate) struct Converter<'a> {
    args: &'a Args,
    seed: u64,
    seen: Option<Seen>,
}

impl<'a> Converter<'a> {
    pub(crate) fn new(args: &'a Args) -> Result<Self> {
        let seen = args.drops_puzzles().then(|| Seen::start(args)).transpose()?;
        Ok(Self { args, seed: seed_or_random(args.seed)?, seen })
    }

    pub(crate) fn convert(&self, input: &Input, out: &mut Output<'_>) {
        let (args, to) = (self.args, self.args.to.flatten());
        // A plain conversion has loops of its own, so that it pays for none of the rest.
        if self.seen.is_none() && !args.canonical && !args.shuffle {
            return match args.to {
                Some(Some(format)) => {
                    out.each_puzzle(input, |out, record| out.write(record, &[], format))
                }
                Some(None) => out.each_puzzle(input, |out, record| write(record, to, out)),
                None => out.each_puzzle(input, write_numbers),
            };
        }
        let mut is_new = self.seen.as_ref().map(|seen| seen.admit(input).into_iter());
        let mut index = input.puzzles_before;
        out.each_puzzle(input, |out, record| {
            let written = match is_new.as_mut().and_then(Iterator::next).unwrap_or(Ok(true)) {
                Ok(true) if args.canonical => {
                    write_canonical(record, record.output_format(to), out)
                }
                Ok(true) if args.shuffle => self.write_shuffled(record, index, to, out),
                Ok(true) => {
                    write(record, to, out);
                    Ok(())
                }
                dropped => dropped.map(drop),
            };
            written.unwrap_or_else(|error| out.refuse(record.line, &error));
            index += 1;
        });
    }

    /// Writes random equivalents of the puzzle that has `index` others before it.
    #[inline(never)]
    fn write_shuffled(
        &self,
        record: Record<'_>,
        index: u64,
        to: Option<Format>,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let (puzzle, copies) =
            (record.puzzle.to_puzzle(), self.args.copies.map_or(1, NonZeroU64::get));
        for number in (1..=copies).map(|copy| index.wrapping_mul(copies).wrapping_add(copy)) {
            let shuffled = puzzle.shuffled(self.seed, number)?;
            let record_of_copy = record.with_puzzle(shuffled.view());
            if to.map_or(record.fields.is_some(), Format::has_fields) {
                let fields = record.shuffled_fields(self.seed, number, out.symbols())?;
                write(record_of_copy.with_fields(&fields), to, out);
            } else {
                write(record_of_copy, to, out);
            }
        }
        Ok(())
    }
}

/// Writes a record as `to`, or else as it came: a line then keeps the solution that stood on it.
#[inline(always)]
fn write(record: Record<'_>, to: Option<Format>, out: &mut Output<'_>) {
    let format = record.output_format(to);
    if record.fields.is_some()
        && (to, format) == (None, Format::Line)
        && let Some(Ok(solution)) = record.grid_field("solution", out.symbols())
    {
        return out.write(record, &[("solution", Field::Puzzle(solution.view()))], format);
    }
    out.write(record, &[], format);
}

/// The conversion that needs no flag: `grid` to `triples`, and all else to `grid`.
#[inline(always)]
fn write_numbers(out: &mut Output<'_>, record: Record<'_>) {
    let format = if record.format == Format::Grid { Format::Triples } else { Format::Grid };
    if format.loses_marks_of(record.puzzle) {
        let message = "grid would lose this puzzle's pencil marks; \
                       pass --to marks to keep them, or --to grid for the filled cells alone";
        return out.report(record.line, Status::Error, message);
    }
    out.write(record, &[], format);
}

/// A record keeps its own puzzle, which its other fields are about, and gets a new field.
#[inline(never)]
fn write_canonical(record: Record<'_>, format: Format, out: &mut Output<'_>) -> Result<(), Error> {
    let least = record.puzzle.to_puzzle().canonical()?;
    match record.fields.is_some() && format.has_fields() {
        true => out.write(record, &[("canonical", Field::Puzzle(least.view()))], format),
        false => out.write(record.with_puzzle(least.view()), &[], format),
    }
    Ok(())
}
