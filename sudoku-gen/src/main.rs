//! Generates puzzles that have exactly one solution.

mod args;

use anyhow::{Context, Error, Result};
use sudoku_core::cli::internal::{Generated, Generator, GridView, check_writable};
use sudoku_core::cli::{Output, Sink, Status, fresh_seed, launch};

use crate::args::Args;

fn main() {
    launch(run)
}

fn run(args: Args, sink: &mut Sink) -> Result<()> {
    let (request, seed) = (args.request()?, args.seed.unwrap_or_else(fresh_seed));
    let generator = Generator::new(request, seed, args.timeout.budget(0))?;
    let end =
        args.skip.checked_add(args.count).context("--skip and --count are too large together")?;
    check_writable(request.shape, args.to)?;
    let label = request.difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default();

    sink.set_sheets(args.sheets.sheets(Some(args.to)).map_err(Error::msg)?);
    if let Some(path) = &args.solutions {
        sink.create_key(path);
    }
    if args.verbose {
        sink.write(|out| out.note(format_args!("seed={seed}")));
    }
    sink.each_range_parallel(args.jobs, args.skip..end, generator.batch_size(), |indices, out| {
        for (index, generated) in indices.clone().zip(generator.puzzles(indices.clone())) {
            if let Err(error) = generated
                .map_err(Into::into)
                .and_then(|generated| write(&args, &generated, &label, out))
            {
                // Going on would leave a gap in the series, and would likely fail again.
                out.complain(Status::of(&error), format_args!("puzzle {}: {error}", index + 1));
                out.end_run();
            }
        }
    });
    Ok(())
}

fn write(
    args: &Args,
    generated: &Generated,
    label: &str,
    out: &mut Output<'_>,
) -> Result<(), sudoku_core::Error> {
    out.count_puzzle();
    if args.solutions.is_some() {
        out.key(GridView::of(&generated.solution), label, args.to)?;
    }
    out.puzzle(GridView::of(&generated.puzzle), label, args.to)
}
