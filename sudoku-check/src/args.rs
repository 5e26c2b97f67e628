use std::path::PathBuf;

use clap::ArgGroup;
use sudoku_core::Format;
use sudoku_core::cli::internal::Workers;
use sudoku_core::cli::{InputArgs, ReportFormat, TimeoutArg, record_format};

const AFTER_HELP: &str = "\
Exit status: 0 if every grid is complete and valid, 1 if not, 2 for bad input.
With --mistakes: 0 if there is none, 1 if there is one, 3 at the timeout.

Examples:
  sudoku-check answer.txt
  sudoku-gen | sudoku-fill | sudoku-check
  sudoku-check --explain answer.txt
  sudoku-check --against puzzles.txt --report csv answers/*
  sudoku-check --against puzzle.txt --mistakes progress.txt
  sudoku-check --against puzzle.txt --last reply.md
  sudoku-check --answer response --summary replies.jsonl";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
#[command(group = ArgGroup::new("output").args(["print", "report", "to", "summary"]))]
#[command(group = ArgGroup::new("puzzles").args(["against", "answer"]))]
pub(crate) struct Args {
    /// Name every clash, also in an incomplete grid
    #[arg(long)]
    pub(crate) explain: bool,

    /// Print each grid after its verdict
    #[arg(long)]
    pub(crate) print: bool,

    /// Write a row for each grid instead: file, index, status, blanks, conflicts, message
    #[arg(long, value_name = "FORMAT")]
    pub(crate) report: Option<ReportFormat>,

    /// Write each grid as a record instead, with status, blanks, conflicts, score and message
    #[arg(long, value_name = "FORMAT", value_parser = record_format())]
    pub(crate) to: Option<Format>,

    /// Write only how many grids have each status
    #[arg(long)]
    pub(crate) summary: bool,

    /// Start each line with the file's name, as with several files
    #[arg(short = 'H', long)]
    pub(crate) with_filename: bool,

    /// Write nothing; the exit status tells
    #[arg(short, long)]
    pub(crate) quiet: bool,

    /// How a grid is divided among threads
    #[arg(long, value_name = "LAYOUT", default_value = "classic")]
    pub(crate) workers: Workers,

    /// Hold each answer to the givens, marks and rules of its puzzle in this file
    #[arg(long, value_name = "PUZZLES", help_heading = "Answers")]
    pub(crate) against: Option<PathBuf>,

    /// Take each FILE for free text, whose last grid of the puzzle's size is the answer
    #[arg(long, requires = "puzzles", help_heading = "Answers")]
    pub(crate) last: bool,

    /// As --last, but every grid is an answer
    #[arg(long, requires = "against", conflicts_with = "last", help_heading = "Answers")]
    pub(crate) every: bool,

    /// Take this field of each record for free text that answers the record's own puzzle
    #[arg(long, value_name = "FIELD", help_heading = "Answers")]
    pub(crate) answer: Option<String>,

    /// Name each entry that no solution of the puzzle has
    #[arg(long, requires = "puzzles", help_heading = "Answers")]
    pub(crate) mistakes: bool,

    #[command(flatten, next_help_heading = "Answers")]
    pub(crate) timeout: TimeoutArg<60>,

    #[command(flatten, next_help_heading = None)]
    pub(crate) input: InputArgs,
}

impl Args {
    pub(crate) fn names_files(&self) -> bool {
        self.with_filename || self.input.files.len() > 1
    }
}
