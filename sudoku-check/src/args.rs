use std::path::PathBuf;

use sudoku_core::cli::internal::Workers;
use sudoku_core::cli::{InputArgs, ReportFormat};

const AFTER_HELP: &str = "\
Exit status: 0 if every grid is complete and valid, 1 if not, 2 for bad input.

Examples:
  sudoku-check answer.txt
  sudoku-gen | sudoku-fill | sudoku-check
  sudoku-check --explain answer.txt
  sudoku-check --against puzzles.txt --report csv answers/*";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Name every clash, also in an incomplete grid
    #[arg(long)]
    pub(crate) explain: bool,

    /// Print each grid after its verdict
    #[arg(long, conflicts_with = "report")]
    pub(crate) print: bool,

    /// Also check that each answer keeps the givens of its puzzle in this file
    #[arg(long, value_name = "PUZZLES")]
    pub(crate) against: Option<PathBuf>,

    /// Write a row for each grid instead: file, index, status, blanks, conflicts, message
    #[arg(long, value_name = "FORMAT")]
    pub(crate) report: Option<ReportFormat>,

    /// Start each line with the file's name, as with several files
    #[arg(short = 'H', long)]
    pub(crate) with_filename: bool,

    /// Write nothing; the exit status tells
    #[arg(short, long)]
    pub(crate) quiet: bool,

    /// How a grid is divided among threads
    #[arg(long, value_name = "LAYOUT", default_value = "classic")]
    pub(crate) workers: Workers,

    #[command(flatten)]
    pub(crate) input: InputArgs,
}
