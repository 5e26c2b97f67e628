//! Generates puzzles that have exactly one solution.

mod args;

use anyhow::{Context, Result};
use sudoku_core::cli::internal::{
    Generated, Generator, PuzzleView, Record, Variant, check_writable,
};
use sudoku_core::cli::{Output, OutputFile, Place, Sink, fresh_seed, launch};

use crate::args::Args;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let (shape, variant) = args.board()?;
    let (request, seed) = (args.request(shape)?, args.seed.unwrap_or_else(fresh_seed));
    args.flaw.map(|flaw| flaw.check(shape)).transpose()?;
    let generator = Generator::new(request, seed, args.timeout.budget(0))?;
    let end =
        args.skip.checked_add(args.count).context("--skip and --count are too large together")?;
    check_writable(request.shape, args.to)?;
    let label = request.difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default();

    sink.set_sheets(&args.sheets, Some(args.to))?;
    if let Some(path) = &args.solutions {
        sink.set_key(OutputFile::prepare(path, args.to, &[])?);
    }
    if args.verbose {
        sink.write(|out| out.note(format_args!("seed={seed}")));
    }
    sink.each_range_parallel(args.jobs, args.skip..end, generator.batch_size(), |indices, out| {
        for (index, generated) in indices.clone().zip(generator.puzzles(indices.clone())) {
            let place = Place::numbered(index + 1);
            match generated {
                Ok(mut generated) => {
                    if let Some(flaw) = args.flaw {
                        flaw.plant(&mut generated.puzzle, &[seed, index]);
                    }
                    write(&args, &generated, variant.as_ref(), &label, place, out);
                }
                Err(limit) => {
                    // Going on would leave a gap in the series, and would likely fail again.
                    out.refuse(place, &limit.into());
                    out.end_run();
                }
            }
        }
    });
    Ok(())
}

fn write(
    args: &Args,
    generated: &Generated,
    variant: Option<&Variant>,
    label: &str,
    place: Place<'_>,
    out: &mut Output<'_>,
) {
    let record =
        |grid| Record::of(PuzzleView { variant, ..PuzzleView::of(grid) }, args.to).labelled(label);
    out.count_puzzle();
    if args.solutions.is_some() {
        out.write_key(record(&generated.solution), place, args.to);
    }
    out.write(record(&generated.puzzle), place, &[], args.to);
}
