use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;
use sudoku_cli::{
    FlagValue, Inputs, Jobs, PageArgs, TimeoutArg, chosen, describe, one_of, parse_count,
    writable_format,
};
use sudoku_core::{Difficulty, Error, Flaw, Format, Generator, ReadOptions, Symmetry};

use crate::board::BoardArgs;

/// The flags that ask something of a puzzle's clues.
const CLUE_FLAGS: [&str; 4] = ["difficulty", "rating", "technique", "clues"];

const EXAMPLES: &str = "\
Examples:
  sudoku-gen --to pretty
  sudoku-gen -n 1000 --difficulty hard --seed 7 --to line
  sudoku-gen -n 60 --variant killer --to pdf --answers > book.pdf";

const AFTER_LONG_HELP: &str = "\
Exit status: 1 for a puzzle in FILE that has no solution, or too many to reduce;
2 for a request that is known to be impossible; 3 at the timeout, or if clues may be spare
after --reduce.

Examples:
  sudoku-gen --to pretty
  sudoku-gen --size 16 | sudoku-fill | sudoku-check
  sudoku-gen -n 1000 --difficulty hard --seed 7 --to line
  sudoku-gen --variant killer,diagonal --difficulty any --to svg > killer.svg
  sudoku-gen -n 10 --technique x-wing --to line
  sudoku-gen --pattern heart.txt --to pretty
  sudoku-gen --complete draft.txt -n 3
  sudoku-gen -n 12 --symmetry rotate180 --to html --solutions key.html > sheet.html";

const LEVELS: [FlagValue<Level>; 6] = [
    ("trivial", Some(Difficulty::Trivial), "Always a row, column or box with one blank"),
    ("easy", Some(Difficulty::Easy), "Needs singles"),
    ("medium", Some(Difficulty::Medium), "Needs pointing, claiming or pairs"),
    ("hard", Some(Difficulty::Hard), "Needs triples, quads, fish or wings"),
    ("expert", Some(Difficulty::Expert), "Needs more than those"),
    ("any", None, "Whatever comes; up to 9×9, no clue is spare"),
];

const SYMMETRIES: [FlagValue<Symmetry>; 6] = [
    ("none", Symmetry::None, "Any pattern"),
    ("rotate180", Symmetry::Rotate180, "The same after a half turn"),
    ("rotate90", Symmetry::Rotate90, "The same after a quarter turn"),
    ("mirror", Symmetry::Mirror, "The same from left to right"),
    ("flip", Symmetry::Flip, "The same from top to bottom"),
    ("diagonal", Symmetry::Diagonal, "The same across the main diagonal"),
];

const FLAWS: [FlagValue<Flaw>; 4] = [
    ("row", Flaw::Row, "Two rows repeat a value; columns and boxes are right"),
    ("column", Flaw::Column, "Two columns repeat a value; rows and boxes are right"),
    ("box", Flaw::Box, "Some boxes repeat a value; rows and columns are right"),
    ("sums", Flaw::Sums, "Every row, column and box adds up, but some repeat a value"),
];

/// The value of `--difficulty`, where none stands for `any`.
type Level = Option<Difficulty>;

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = EXAMPLES, after_long_help = AFTER_LONG_HELP)]
pub(crate) struct Args {
    /// The number of puzzles
    ///
    /// With --complete or --reduce, that is for each one in FILE.
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = parse_count::<u64>)]
    count: u64,

    #[command(flatten)]
    pub(crate) board: BoardArgs,

    /// The grade, easy by default
    ///
    /// It is what sudoku-fill --grade will say. The default is any with a rating, a technique,
    /// --clues, --pattern or a file.
    #[arg(long, value_name = "GRADE", value_parser = one_of(LEVELS))]
    difficulty: Option<Level>,

    /// Make the same puzzles on every run
    ///
    /// That holds within one version. The default is random.
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// The output's format, grid by default
    ///
    /// With --complete or --reduce, the default is that of the puzzle in FILE.
    #[arg(long, value_name = "FORMAT", value_parser = writable_format())]
    pub(crate) to: Option<Format>,

    /// Write the answer key to FILE
    ///
    /// It has the same order and format.
    #[arg(long, value_name = "FILE")]
    pub(crate) solutions: Option<PathBuf>,

    /// Leave out the seed's first K puzzles, so that machines can share a run
    #[arg(long, value_name = "K", value_parser = parse_count::<u64>, default_value_t = 0)]
    #[arg(hide_short_help = true)]
    skip: u64,

    /// Say the seed on stderr
    #[arg(short, long, hide_short_help = true)]
    pub(crate) verbose: bool,

    /// What builds the grid and proves the solution unique
    #[arg(long, default_value = "auto", hide_short_help = true)]
    algorithm: Engine,

    /// What sudoku-fill --rate will give as ER, or a range such as 7.0-7.5, -3 or 9.5-
    #[arg(long, value_name = "ER", value_parser = parse_ratings, allow_hyphen_values = true)]
    #[arg(help_heading = "Clues", hide_short_help = true)]
    rating: Option<RangeInclusive<f64>>,

    /// What sudoku-fill --rate will name as the hardest technique
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Generator::techniques()))]
    #[arg(help_heading = "Clues", hide_short_help = true)]
    technique: Option<String>,

    /// The symmetry of the clues
    #[arg(long, default_value = "none", value_parser = one_of(SYMMETRIES))]
    #[arg(help_heading = "Clues", hide_short_help = true)]
    symmetry: Symmetry,

    /// The number of clues, or a range such as 22-24, -20 or 30-
    #[arg(long, value_name = "N", value_parser = parse_clues, allow_hyphen_values = true)]
    #[arg(help_heading = "Clues", hide_short_help = true)]
    clues: Option<RangeInclusive<usize>>,

    /// Put clues exactly where the drawing in FILE has anything but . or 0
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with_all = ["clues", "symmetry"])]
    #[arg(help_heading = "Clues", hide_short_help = true)]
    pattern: Option<PathBuf>,

    /// Add clues to each draft in FILE until it has one solution
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with = "size")]
    #[arg(help_heading = "Your own puzzles", hide_short_help = true)]
    pub(crate) complete: Option<PathBuf>,

    /// Take the spare clues out of each puzzle or full grid in FILE
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with = "size")]
    #[arg(help_heading = "Your own puzzles", hide_short_help = true)]
    pub(crate) reduce: Option<PathBuf>,

    /// The encoding of FILE, such as windows-1250
    #[arg(long, value_name = "LABEL", help_heading = "Your own puzzles", hide_short_help = true)]
    encoding: Option<String>,

    /// Read an f-puzzles file although it has a drawing that no rule accounts for
    #[arg(long, help_heading = "Your own puzzles", hide_short_help = true)]
    ignore_drawings: bool,

    /// Finished grids instead of puzzles
    #[arg(long, group = "kind", conflicts_with_all = CLUE_FLAGS)]
    #[arg(help_heading = "Full grids", hide_short_help = true)]
    full: bool,

    /// Finished grids that break one kind of rule, to test a verifier with
    #[arg(long, value_name = "KIND", value_parser = one_of(FLAWS), group = "kind")]
    #[arg(conflicts_with_all = CLUE_FLAGS, conflicts_with = "solutions")]
    #[arg(help_heading = "Full grids", hide_short_help = true)]
    flaw: Option<Flaw>,

    #[command(flatten)]
    pub(crate) pages: PageArgs,

    #[command(flatten)]
    timeout: TimeoutArg<60>,

    #[command(flatten)]
    pub(crate) jobs: Jobs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Engine {
    /// The fastest engine for the size
    Auto,
    /// Dancing links
    Dlx,
}

impl Args {
    /// The files that the run reads.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        [&self.pattern, &self.complete, &self.reduce].into_iter().flatten().cloned().collect()
    }

    /// How the file of `--complete` or `--reduce` is read.
    pub(crate) fn read_options(&self) -> Result<ReadOptions> {
        let options = ReadOptions::default().ignore_drawings(self.ignore_drawings);
        self.encoding
            .iter()
            .try_fold(options, |own, label| own.encoding(label))
            .context("--encoding")
    }

    /// The numbers of the puzzles in their series.
    pub(crate) fn numbers(&self) -> Result<Range<u64>> {
        let end = self.skip.checked_add(self.count);
        Ok(self.skip..end.context("--skip and --count are too large together")?)
    }

    /// The grade that is asked for.
    pub(crate) fn difficulty(&self) -> Option<Difficulty> {
        let is_plain = self.rating.is_none()
            && self.technique.is_none()
            && self.clues.is_none()
            && self.files().is_empty()
            && !self.full
            && self.flaw.is_none();
        self.difficulty.unwrap_or(is_plain.then_some(Difficulty::Easy))
    }

    /// The generator of new puzzles.
    pub(crate) fn generator(&self, seed: u64) -> Result<Generator> {
        let pattern = self.pattern.as_deref().map(read_pattern).transpose()?;
        let generator = self.board.generator(pattern.as_ref().map(|&(_, size)| size))?;
        let generator = self.configure(generator, seed)?;
        Ok(match (pattern, self.flaw) {
            (Some((drawing, _)), _) => generator.pattern(&drawing)?,
            (_, Some(flaw)) => generator.flaw(flaw)?,
            _ if self.full => generator.full(),
            _ => generator,
        })
    }

    /// Applies the flags that suit both new puzzles and those of a file.
    pub(crate) fn configure(&self, generator: Generator, seed: u64) -> Result<Generator, Error> {
        let mut generator = (generator.seed(seed).budget(self.timeout.budget()))
            .dancing_links(self.algorithm == Engine::Dlx);
        if !self.full && self.flaw.is_none() {
            generator = generator.symmetry(self.symmetry);
        }
        if let Some(difficulty) = self.difficulty() {
            generator = generator.difficulty(difficulty);
        }
        if let Some(range) = self.rating.clone() {
            generator = generator.rating(range);
        }
        if let Some(range) = self.clues.clone() {
            generator = generator.clues(range);
        }
        self.technique.iter().try_fold(generator, |generator, name| generator.technique(name))
    }
}

/// Whether a label says how hard its puzzle is.
pub(crate) fn is_grade_or_rating(label: &[u8]) -> bool {
    label.starts_with(b"ED=") || chosen(&LEVELS, &String::from_utf8_lossy(label)).is_some()
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>> {
    parse_range(text, 0..=usize::MAX, |end| parse_count(end).map_err(|usage| anyhow!(usage)))
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<f64>> {
    let in_tenths = |rating: &f64| *rating <= 25.5 && (rating * 10.0).round() / 10.0 == *rating;
    let parse = |end: &str| end.parse().ok().filter(in_tenths).context("give a rating such as 7.2");
    parse_range(text, 0.0..=f64::MAX, parse)
}

/// Reads one value, or `LOW-HIGH`, where an end that is left out is that of `widest`.
fn parse_range<T: Copy + PartialOrd>(
    text: &str,
    widest: RangeInclusive<T>,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<RangeInclusive<T>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    ensure!(!low.is_empty() || !high.is_empty(), "give at least one end of the range");
    let end = |text: &str, open: &T| if text.is_empty() { Ok(*open) } else { parse(text) };
    let range = end(low, widest.start())?..=end(high, widest.end())?;
    ensure!(!range.is_empty(), "the lower end of a range comes first");
    Ok(range)
}

/// A drawing of clues, and its size.
fn read_pattern(path: &Path) -> Result<(String, usize)> {
    /// Far more than a drawing of the largest board takes.
    const MAX_BYTES: usize = 1 << 20;
    let pattern = Inputs::read_text(path, &ReadOptions::default(), MAX_BYTES)
        .and_then(|drawing| Generator::size_of_pattern(&drawing).map(|size| (drawing, size)));
    pattern.map_err(|error| anyhow!(describe(&Inputs::name_of(path), &error)))
}
