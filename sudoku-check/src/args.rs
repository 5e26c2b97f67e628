use std::path::PathBuf;

use clap::ArgGroup;
use sudoku_cli::{FlagValue, InputArgs, TimeoutArg, format_parser, one_of, report_format};
use sudoku_core::stream::{ReportFormat, Workers};
use sudoku_core::{Checker, Format};

const WORKERS: [FlagValue<Workers>; 2] = [
    (
        "classic",
        Workers::Classic,
        "One for all rows, one for all columns, one for each box (11 for 9×9)",
    ),
    ("per-unit", Workers::PerUnit, "One for each row, column and box (27 for 9×9)"),
];

const EXAMPLES: &str = "\
Examples:
  sudoku-gen | sudoku-fill | sudoku-check
  sudoku-check --explain answer.txt
  sudoku-check --against puzzle.txt --mistakes progress.txt";

const AFTER_LONG_HELP: &str = "\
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
#[command(version, about, after_help = EXAMPLES, after_long_help = AFTER_LONG_HELP)]
#[command(group = ArgGroup::new("output").args(["print", "report", "to", "summary"]))]
#[command(group = ArgGroup::new("puzzles").args(["against", "answer"]))]
pub(crate) struct Args {
    /// Name every clash, also in an incomplete grid
    #[arg(long)]
    pub(crate) explain: bool,

    /// Print each grid after its verdict
    #[arg(long)]
    pub(crate) print: bool,

    /// Write a row for each grid instead
    ///
    /// It has file, index, status, blanks, conflicts and message.
    #[arg(long, value_name = "FORMAT", value_parser = report_format())]
    pub(crate) report: Option<ReportFormat>,

    /// Write each grid as a record instead, with status, blanks, conflicts, score and message
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Format::has_fields))]
    #[arg(hide_short_help = true)]
    pub(crate) to: Option<Format>,

    /// Write only how many grids have each status
    #[arg(long, hide_short_help = true)]
    pub(crate) summary: bool,

    /// Start each line with the file's name, as with several files
    #[arg(short = 'H', long, hide_short_help = true)]
    pub(crate) with_filename: bool,

    /// Write nothing; the exit status tells
    #[arg(short, long)]
    pub(crate) quiet: bool,

    /// How a grid is divided among threads
    #[arg(long, value_name = "LAYOUT", default_value = "classic", value_parser = one_of(WORKERS))]
    #[arg(hide_short_help = true)]
    pub(crate) workers: Workers,

    /// Hold each answer to its puzzle in this file
    ///
    /// It must keep the givens, the marks and the rules.
    #[arg(long, value_name = "PUZZLES", help_heading = "Answers")]
    pub(crate) against: Option<PathBuf>,

    /// Take each FILE for free text, whose last grid of the puzzle's size is the answer
    #[arg(long, requires = "puzzles", help_heading = "Answers", hide_short_help = true)]
    pub(crate) last: bool,

    /// As --last, but every grid is an answer
    #[arg(long, requires = "against", conflicts_with = "last", help_heading = "Answers")]
    #[arg(hide_short_help = true)]
    pub(crate) every: bool,

    /// Take this field of each record for free text that answers the record's own puzzle
    #[arg(long, value_name = "FIELD", help_heading = "Answers", hide_short_help = true)]
    pub(crate) answer: Option<String>,

    /// Name each entry that no solution of the puzzle has
    #[arg(long, requires = "puzzles", help_heading = "Answers")]
    pub(crate) mistakes: bool,

    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    pub(crate) timeout: TimeoutArg<60>,
}

impl Args {
    pub(crate) fn checker(&self) -> Checker {
        let checker = Checker::new().budget(self.timeout.budget()).every_clash(self.explain);
        checker.symbols(self.input.symbols.clone())
    }

    /// Whether each file is free text.
    pub(crate) fn reads_texts(&self) -> bool {
        self.against.is_some() && (self.last || self.every)
    }

    pub(crate) fn names_files(&self) -> bool {
        self.with_filename || self.input.files.len() > 1
    }
}
