use std::num::NonZeroU64;

use anyhow::{Result, bail};
use sudoku_core::Format;
use sudoku_core::cli::{InputArgs, SheetArgs, writable_format};

const AFTER_HELP: &str = "\
Conversion never judges the cells: a puzzle with a clash converts like any other.

Exit status: 0, or 2 for bad input.

Examples:
  sudoku-convert --to pretty puzzle.txt
  sudoku-convert --to line --column quizzes table.csv
  sudoku-convert --to line --dedupe=equivalent collection.txt
  sudoku-convert --shuffle --copies 30 --to html --title 'Quiz 1' puzzle.txt > quiz.html";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The output's format [default: triples for a grid, otherwise grid]
    #[arg(long, value_name = "FORMAT", value_parser = writable_format())]
    pub(crate) to: Option<Format>,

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

    /// Write a random equivalent of each puzzle: as hard, with another look
    #[arg(long)]
    pub(crate) shuffle: bool,

    /// How many equivalents of each puzzle [default: 1]
    #[arg(long, value_name = "N", requires = "shuffle")]
    pub(crate) copies: Option<NonZeroU64>,

    /// Shuffle alike on every run of this version [default: random]
    #[arg(long, value_name = "N", requires = "shuffle")]
    pub(crate) seed: Option<u64>,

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
}
