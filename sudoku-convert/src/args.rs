use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::TypedValueParser;
use sudoku_cli::{InputArgs, Jobs, PageArgs, one_of, parse_count, writable_formats};
use sudoku_core::Format;

const EXAMPLES: &str = "\
Examples:
  sudoku-convert --to pretty puzzle.txt
  sudoku-convert --dedupe=equivalent --exclude test.jsonl all.jsonl
  sudoku-convert --shuffle --copies 30 --to pdf puzzle.txt > quiz.pdf";

const AFTER_LONG_HELP: &str = "\
Conversion never judges the cells: a puzzle with a clash converts like any other.

Exit status: 0, or 2 for bad input.

Examples:
  sudoku-convert --to pretty puzzle.txt
  sudoku-convert --to line --column quizzes table.csv
  sudoku-convert --dedupe=equivalent collection.txt
  sudoku-convert --dedupe=equivalent --exclude test.jsonl all.jsonl > train.jsonl
  sudoku-convert --shuffle --copies 30 --to html --title 'Quiz 1' puzzle.txt > quiz.html";

/// The value of `--to`, where none stands for `same`.
type Target = Option<Format>;

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = EXAMPLES, after_long_help = AFTER_LONG_HELP)]
pub(crate) struct Args {
    /// The output's format; same keeps the input's
    ///
    /// [default: same with --dedupe, --exclude, --shuffle or --canonical; otherwise triples for a
    /// grid, and grid for all else]
    #[arg(long, value_name = "FORMAT", value_parser = target_parser())]
    pub(crate) to: Option<Target>,

    /// Keep only the first of each set of puzzles that are the same
    #[arg(long, value_name = "WHICH")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "equal")]
    pub(crate) dedupe: Option<Sameness>,

    /// Leave out the puzzles that are in FILE
    ///
    /// With --dedupe=equivalent, their equivalents too.
    #[arg(long, value_name = "FILE")]
    pub(crate) exclude: Vec<PathBuf>,

    /// Write a random equivalent of each puzzle
    ///
    /// It is as hard, and has another look.
    #[arg(long)]
    pub(crate) shuffle: bool,

    /// How many equivalents of each puzzle [default: 1]
    #[arg(long, value_name = "N", requires = "shuffle", value_parser = parse_count::<NonZeroU64>)]
    pub(crate) copies: Option<NonZeroU64>,

    /// Shuffle alike on every run of this version [default: random]
    #[arg(long, value_name = "N", requires = "shuffle", hide_short_help = true)]
    pub(crate) seed: Option<u64>,

    /// Write the least equivalent of each puzzle (4×4 and 9×9)
    #[arg(long, conflicts_with = "shuffle", hide_short_help = true)]
    pub(crate) canonical: bool,

    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    pub(crate) pages: PageArgs,

    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Sameness {
    Equal,
    Equivalent,
}

impl Args {
    /// A space after `--dedupe` turns its value into the name of a file.
    pub(crate) fn validate(&self) -> Result<()> {
        if self.dedupe.is_some() && self.input.absent_files().any(|name| name == "equivalent") {
            bail!("there is no file equivalent; write --dedupe=equivalent");
        }
        Ok(())
    }

    pub(crate) fn drops_puzzles(&self) -> bool {
        self.dedupe.is_some() || !self.exclude.is_empty()
    }

    /// Only one thread can read, so more do not help a plain conversion.
    pub(crate) fn jobs(&self) -> Jobs {
        let has_work = self.canonical || self.shuffle || self.dedupe == Some(Sameness::Equivalent);
        if has_work { self.jobs } else { self.jobs.or_one() }
    }
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let formats = writable_formats().map(|format| (format.name(), Some(format), ""));
    one_of(formats.chain([("same", None, "")]))
}
