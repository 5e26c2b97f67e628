use anyhow::{Result, ensure};
use sudoku_cli::{InputArgs, Jobs, TimeoutArg, writable_format};
use sudoku_core::textbook::Inference;
use sudoku_core::{Format, Rules};

const EXAMPLES: &str = "\
Examples:
  sudoku-gen | sudoku-fill | sudoku-check
  sudoku-fill --rules advanced --explain puzzle.txt
  sudoku-fill --hint puzzle.txt";

const AFTER_LONG_HELP: &str = "\
It never guesses, and relies on a solution being unique only once it has proven that.

Exit status: 0 even if blanks are left, 1 for a contradiction or a puzzle that is not unique
and so has no grade or rating, 2 for bad input, 3 at the timeout.

Examples:
  sudoku-gen | sudoku-fill | sudoku-check
  sudoku-fill --rules advanced --explain puzzle.txt
  sudoku-fill --hint puzzle.txt
  sudoku-fill --rules pairs --to marks puzzle.txt    # the candidates that are left
  sudoku-fill --grade puzzles.txt | cut -f1 | sort | uniq -c
  sudoku-fill --rate --to table puzzles.txt
  sudoku-fill --rules mac --stats puzzle.txt";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = EXAMPLES, after_long_help = AFTER_LONG_HELP)]
pub(crate) struct Args {
    /// The rules to apply
    #[arg(long, default_value = "singles")]
    pub(crate) rules: RuleSet,

    /// Say each step
    ///
    /// It goes to stderr, or in the field `steps` of a record.
    #[arg(long)]
    pub(crate) explain: bool,

    /// Write only the steps that the next placement needs
    ///
    /// With --to svg, they are drawn on the board.
    #[arg(long, conflicts_with_all = ["rules", "steps", "grade", "rate", "explain", "stats"])]
    pub(crate) hint: bool,

    /// Write each puzzle's grade instead
    ///
    /// A line has the grade, the hardest technique, the number of clues, and FILE:LINE.
    #[arg(long, conflicts_with_all = ["rules", "steps"])]
    pub(crate) grade: bool,

    /// Write each 9×9's Sudoku Explainer rating instead
    ///
    /// A line has ER, EP, ED, the hardest technique, and FILE:LINE.
    #[arg(long, conflicts_with_all = ["rules", "steps", "grade"])]
    pub(crate) rate: bool,

    /// Stop after N placements
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub(crate) steps: Option<usize>,

    /// Write filled, remaining, checks and seconds on stderr
    #[arg(long, hide_short_help = true)]
    pub(crate) stats: bool,

    /// The output's format [default: the input's]
    #[arg(long, value_name = "FORMAT", value_parser = writable_format())]
    pub(crate) to: Option<Format>,

    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    pub(crate) timeout: TimeoutArg<600>,

    #[command(flatten)]
    pub(crate) jobs: Jobs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum RuleSet {
    /// A row, column or box with one blank, repeatedly
    OneMissing,
    /// Also naked and hidden singles, and a cage's last cell
    Singles,
    /// Also pointing, claiming, naked and hidden pairs, and cage combinations
    Pairs,
    /// Also triples, quads, fish, XY-wing, XYZ-wing, innies, outies and leftovers
    Advanced,
    /// Every stage of Sudoku Explainer's scale, on an ordinary 9×9; elsewhere as advanced
    All,
    /// Forward checking from the givens, once
    Fc,
    /// Forward checking, then one directional arc-consistency pass
    Pla,
    /// Full arc consistency
    Mac,
}

#[derive(Clone, Copy)]
pub(crate) enum Method {
    Grade,
    Rate,
    Hint,
    Logic(Rules),
    Propagation(Inference),
}

impl Args {
    pub(crate) fn validate(&self) -> Result<()> {
        let is_lines_or_records = self.to.is_none_or(|to| to == Format::Line || to.has_fields());
        ensure!(
            is_lines_or_records || !self.grade,
            "--grade writes no puzzle, so --to must be line, jsonl or table"
        );
        ensure!(
            is_lines_or_records || !self.hint || self.to == Some(Format::Svg),
            "--hint writes no puzzle, so --to must be line, jsonl, table or svg"
        );
        Ok(())
    }

    pub(crate) fn method(&self) -> Method {
        match self.rules {
            _ if self.grade => Method::Grade,
            _ if self.rate => Method::Rate,
            _ if self.hint => Method::Hint,
            RuleSet::OneMissing => Method::Logic(Rules::OneMissing),
            RuleSet::Singles => Method::Logic(Rules::Singles),
            RuleSet::Pairs => Method::Logic(Rules::Pairs),
            RuleSet::Advanced => Method::Logic(Rules::Advanced),
            RuleSet::All => Method::Logic(Rules::All),
            RuleSet::Fc => Method::Propagation(Inference::ForwardChecking),
            RuleSet::Pla => Method::Propagation(Inference::PartialLookAhead),
            RuleSet::Mac => Method::Propagation(Inference::ArcConsistency),
        }
    }
}
