use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, bail};
use sudoku_core::Format;
use sudoku_core::cli::internal::Record;
use sudoku_core::cli::{Conversion, InputArgs, Jobs, SheetArgs, conversion, parse_count};

const AFTER_HELP: &str = "\
Conversion never judges the cells: a puzzle with a clash converts like any other.

Exit status: 0, or 2 for bad input.

Examples:
  sudoku-convert --to pretty puzzle.txt
  sudoku-convert --to line --column quizzes table.csv
  sudoku-convert --to line --dedupe=equivalent collection.txt
  sudoku-convert --to same --dedupe=equivalent --exclude test.jsonl all.jsonl > train.jsonl
  sudoku-convert --shuffle --copies 30 --to html --title 'Quiz 1' puzzle.txt > quiz.html";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The output's format, or same to keep the input's [default: triples for a grid, otherwise grid]
    #[arg(long, value_name = "FORMAT", value_parser = conversion())]
    to: Option<Conversion>,

    /// Write the least equivalent of each puzzle (4×4 and 9×9)
    #[arg(long, conflicts_with = "shuffle")]
    pub(crate) canonical: bool,

    /// Keep only the first of each set of equal, or equivalent, puzzles
    #[arg(
        long,
        value_name = "WHICH",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "equal"
    )]
    pub(crate) dedupe: Option<Sameness>,

    /// Leave out the puzzles that are in FILE, or with --dedupe=equivalent their equivalents
    #[arg(long, value_name = "FILE")]
    pub(crate) exclude: Vec<PathBuf>,

    /// Write a random equivalent of each puzzle: as hard, with another look
    #[arg(long)]
    pub(crate) shuffle: bool,

    /// How many equivalents of each puzzle [default: 1]
    #[arg(long, value_name = "N", requires = "shuffle", value_parser = parse_count::<NonZeroU64>)]
    pub(crate) copies: Option<NonZeroU64>,

    /// Shuffle alike on every run of this version [default: random]
    #[arg(long, value_name = "N", requires = "shuffle")]
    pub(crate) seed: Option<u64>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    pub(crate) sheets: SheetArgs,

    #[command(flatten)]
    pub(crate) input: InputArgs,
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

    pub(crate) fn sameness(&self) -> Sameness {
        self.dedupe.unwrap_or(Sameness::Equal)
    }

    /// Only one thread can read, so more do not help a plain conversion.
    pub(crate) fn jobs(&self) -> Jobs {
        let has_work = self.canonical || self.shuffle || self.sameness() == Sameness::Equivalent;
        if has_work { self.jobs } else { self.jobs.or_one() }
    }

    /// The format of the output, if it is the same for every puzzle.
    pub(crate) fn fixed_format(&self) -> Option<Format> {
        match self.to? {
            Conversion::To(format) => Some(format),
            Conversion::Same => None,
        }
    }

    #[inline(always)]
    pub(crate) fn format_for(&self, record: &Record<'_>) -> Format {
        match self.to {
            Some(Conversion::To(format)) => format,
            Some(Conversion::Same) => record.format,
            None if self.drops_puzzles() && record.reply_format(None).has_fields() => record.format,
            None if record.format == Format::Grid => Format::Triples,
            None => Format::Grid,
        }
    }
}
