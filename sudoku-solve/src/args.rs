use std::path::PathBuf;

use anyhow::{Error, Result, bail, ensure};
use sudoku_cli::{
    InputArgs, Jobs, TimeoutArg, one_of, parse_count, report_format, writable_format,
};
use sudoku_core::stream::{Record, ReportFormat};
use sudoku_core::textbook::{Order, Select};
use sudoku_core::{Format, Solver};

use crate::strategy::{Choice, Column, Name, ORDERS, SELECTS};

const EXAMPLES: &str = "\
Examples:
  sudoku-solve puzzles.txt
  sudoku-solve --algorithm fc --stats puzzle.txt    # with its number of checks
  sudoku-solve --compare=bt,fc,fc+mrv,dlx puzzles.txt";

const AFTER_LONG_HELP: &str = "\
Exit status: 0 if every puzzle is solved, 1 if one has no solution, 2 for bad input, 3 at a limit.

Examples:
  sudoku-solve puzzles.txt
  sudoku-solve --algorithm fc --stats puzzle.txt    # with its number of consistency checks
  sudoku-solve --count --limit 10K puzzle.txt
  sudoku-solve --count --to table puzzles.txt
  sudoku-solve --possible draft.txt
  sudoku-solve --compare=bt,fc,fc+mrv,dlx --chart checks.svg puzzles.txt
  sudoku-solve --compare --summary --metric backtracks puzzles.txt";

const DEFAULT_COLUMNS: &str = "bt,fc,pla,mac,fc+mrv,fc+mrv-degree+lcv,mac+mrv-degree+lcv,dlx";
const DEFAULT_LIMIT: u64 = 1_000_000;
const DEFAULT_COMPARE_CHECKS: u64 = 10_000_000;

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = EXAMPLES, after_long_help = AFTER_LONG_HELP)]
#[command(group = clap::ArgGroup::new("many").args(["count", "all"]))]
#[command(group = clap::ArgGroup::new("draft")
    .args(["possible", "spare"])
    .conflicts_with_all(["algorithm", "many", "unique", "stats", "compare"]))]
pub(crate) struct Args {
    /// The way to search
    #[arg(long, default_value = "auto")]
    pub(crate) algorithm: Name,

    /// Write the work done on stderr
    ///
    /// A line has algorithm, result, checks, nodes, backtracks and seconds.
    #[arg(long)]
    pub(crate) stats: bool,

    /// Write the number of solutions instead
    ///
    /// It is LIMIT+ if the search stopped at the limit.
    #[arg(long)]
    pub(crate) count: bool,

    /// Write every solution, up to the limit
    #[arg(long)]
    pub(crate) all: bool,

    /// The limit for --count and --all; 0 is none [default: 1M]
    #[arg(long, value_name = "N", requires = "many", value_parser = parse_count::<u64>)]
    #[arg(hide_short_help = true)]
    limit: Option<u64>,

    /// Treat several solutions as a failure
    #[arg(long)]
    pub(crate) unique: bool,

    /// The output's format [default: the input's]
    #[arg(long, value_name = "FORMAT", value_parser = writable_format())]
    pub(crate) to: Option<Format>,

    /// Write the puzzle as pencil marks instead, with the values that some solution has
    #[arg(long, help_heading = "Setting a puzzle", hide_short_help = true)]
    pub(crate) possible: bool,

    /// List the clues of which any one can go instead, or write none
    #[arg(long, help_heading = "Setting a puzzle", hide_short_help = true)]
    pub(crate) spare: bool,

    /// The variable order of bt, fc, pla and mac [default: static]
    #[arg(long, help_heading = "Named algorithms", hide_short_help = true)]
    #[arg(value_parser = one_of(SELECTS))]
    select: Option<Select>,

    /// The value order of bt, fc, pla and mac [default: natural]
    #[arg(long, help_heading = "Named algorithms", hide_short_help = true)]
    #[arg(value_parser = one_of(ORDERS))]
    order: Option<Order>,

    /// Give up on a puzzle after N checks; 0 is no limit [default: 0, or 10M with --compare]
    #[arg(long, value_name = "N", help_heading = "Named algorithms", hide_short_help = true)]
    #[arg(value_parser = parse_count::<u64>)]
    max_checks: Option<u64>,

    /// Write each assignment, pruning and backtrack on stderr
    #[arg(long, help_heading = "Named algorithms", hide_short_help = true)]
    pub(crate) trace: bool,

    /// The seed of min-conflicts
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        help_heading = "Named algorithms",
        hide_short_help = true
    )]
    seed: u64,

    /// Write a table of strategies instead, such as --compare=bt,fc+mrv,mac+mrv-degree+lcv,dlx
    #[arg(
        long,
        value_name = "LIST",
        num_args = 0..=1,
        require_equals = true,
        value_delimiter = ',',
        default_missing_value = DEFAULT_COLUMNS,
        conflicts_with_all = ["algorithm", "select", "order", "many", "unique", "stats", "trace", "to"],
        help_heading = "Comparing", hide_short_help = true
    )]
    pub(crate) compare: Vec<Column>,

    /// What the table and the chart show
    #[arg(
        long,
        default_value = "checks",
        requires = "compare",
        help_heading = "Comparing",
        hide_short_help = true
    )]
    pub(crate) metric: Metric,

    /// Write a row for each size instead: the median, and the number of capped runs
    #[arg(long, requires = "compare", help_heading = "Comparing", hide_short_help = true)]
    pub(crate) summary: bool,

    /// Write exact figures instead of the table, a row for each puzzle and strategy
    #[arg(
        long,
        value_name = "FORMAT",
        requires = "compare",
        help_heading = "Comparing",
        hide_short_help = true
    )]
    #[arg(value_parser = report_format())]
    pub(crate) report: Option<ReportFormat>,

    /// Also draw the figures
    #[arg(
        long,
        value_name = "FILE.svg",
        requires = "compare",
        help_heading = "Comparing",
        hide_short_help = true
    )]
    pub(crate) chart: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    pub(crate) timeout: TimeoutArg<600>,

    #[command(flatten)]
    pub(crate) jobs: Jobs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Metric {
    Checks,
    Nodes,
    Backtracks,
    Seconds,
}

impl Args {
    /// The solver for a run without `--compare`.
    pub(crate) fn solver(&self) -> Result<Solver> {
        let is_named = self.algorithm != Name::Auto;
        ensure!(
            is_named || self.max_checks.is_none(),
            "--max-checks needs a named --algorithm, such as fc, or --compare"
        );
        ensure!(is_named || !self.trace, "--trace needs a named --algorithm, such as fc");
        ensure!(
            self.algorithm != Name::MinConflicts || !(self.count || self.all || self.unique),
            "min-conflicts finds one solution at most, so it cannot serve --count, --all or --unique"
        );
        ensure!(!self.unique || self.wanted() > 1, "--unique needs a --limit of 2 or more");
        ensure!(
            !(self.count || self.spare)
                || self.to.is_none_or(|to| to == Format::Line || to.has_fields()),
            "--count and --spare write no puzzle, so --to must be line, jsonl or table"
        );
        let choice = Choice::new(self.algorithm, self.select, self.order).map_err(Error::msg)?;
        Ok(self.solver_for(choice))
    }

    /// After `--compare` and a space, a list is taken for a file.
    pub(crate) fn check_list_is_attached(&self) -> Result<()> {
        let is_list = |name: &&str| name.split(',').all(|part| part.parse::<Column>().is_ok());
        match self.input.absent_files().find(is_list) {
            Some(list) => {
                bail!("there is no file {list}; for the strategies, write --compare={list}")
            }
            None => Ok(()),
        }
    }

    pub(crate) fn solver_for(&self, choice: Choice) -> Solver {
        let default_checks = if self.compare.is_empty() { 0 } else { DEFAULT_COMPARE_CHECKS };
        let budget = match self.max_checks.unwrap_or(default_checks) {
            0 => self.timeout.budget(),
            checks => self.timeout.budget().with_max_checks(checks),
        };
        Solver::new().algorithm(choice.algorithm(self.seed)).budget(budget)
    }

    /// Whether the result for `record` is a record too, and in which format. A table's counts are
    /// plain lines.
    #[inline]
    pub(crate) fn record_format(&self, record: Record<'_>) -> Option<Format> {
        let is_plain_count = self.count && self.to.is_none() && record.format == Format::Table;
        Some(self.to.unwrap_or(record.format)).filter(|to| to.has_fields() && !is_plain_count)
    }

    /// The number of solutions at which a search stops.
    pub(crate) fn wanted(&self) -> u64 {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            _ if !self.count && !self.all => 1 + u64::from(self.unique),
            0 => u64::MAX,
            limit => limit,
        }
    }
}
