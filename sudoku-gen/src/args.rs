use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_core::cli::internal::{CluePattern, Flaw, Rating, Request, Revision, Technique};
use sudoku_core::cli::{Inputs, Jobs, SheetArgs, TimeoutArg, parse_count, writable_format};
use sudoku_core::{Difficulty, Format, Shape, Symmetry};

use crate::board::BoardArgs;

/// The flags that ask something of a puzzle's clues.
const WISHES: [&str; 4] = ["difficulty", "rating", "technique", "clues"];

const AFTER_HELP: &str = "\
Exit status: 1 for a puzzle in FILE that has no solution, or too many to reduce;
2 for a request that is known to be impossible; 3 at the timeout.

Examples:
  sudoku-gen --to pretty
  sudoku-gen --size 16 | sudoku-fill | sudoku-check
  sudoku-gen -n 1000 --difficulty hard --seed 7 --to line
  sudoku-gen --variant killer,diagonal --difficulty any --to svg > killer.svg
  sudoku-gen -n 10 --technique x-wing --to line
  sudoku-gen --pattern heart.txt --to pretty
  sudoku-gen --complete draft.txt -n 3
  sudoku-gen -n 12 --symmetry rotate180 --to html --solutions key.html > sheet.html";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The number of puzzles; with --complete or --reduce, for each one in FILE
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = parse_count::<u64>)]
    pub(crate) count: u64,

    #[command(flatten)]
    pub(crate) board: BoardArgs,

    /// What sudoku-fill --grade will say [default: easy; any with a rating, a technique,
    /// --clues, --pattern or a file]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Level>,

    /// What sudoku-fill --rate will give as ER, or a range such as 7.0-7.5, -3 or 9.5-
    #[arg(long, value_name = "ER", value_parser = parse_ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Rating>>,

    /// What sudoku-fill --rate will name as the hardest technique
    #[arg(long, value_name = "NAME", value_parser = technique_parser())]
    technique: Option<Technique>,

    /// The symmetry of the clues
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,

    /// The number of clues, or a range such as 22-24, -20 or 30-
    #[arg(long, value_name = "N", value_parser = parse_clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,

    /// Put clues exactly where the drawing in FILE has anything but . or 0
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<PathBuf>,

    /// Add clues to each draft in FILE until it has one solution
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with = "size")]
    complete: Option<PathBuf>,

    /// Take the spare clues out of each puzzle or full grid in FILE
    #[arg(long, value_name = "FILE", group = "kind", conflicts_with = "size")]
    reduce: Option<PathBuf>,

    /// Finished grids instead of puzzles
    #[arg(long, group = "kind", conflicts_with_all = WISHES)]
    full: bool,

    /// Finished grids that break one kind of rule, to test a verifier with
    #[arg(
        long,
        value_name = "KIND",
        group = "kind",
        conflicts_with_all = WISHES,
        conflicts_with = "solutions"
    )]
    pub(crate) flaw: Option<Flaw>,

    /// Write the answer key to FILE, in the same order and format
    #[arg(long, value_name = "FILE")]
    pub(crate) solutions: Option<PathBuf>,

    /// Make the same puzzles on every run of this version [default: random]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// Leave out the seed's first K puzzles, so that machines can share a run
    #[arg(long, value_name = "K", value_parser = parse_count::<u64>, default_value_t = 0)]
    pub(crate) skip: u64,

    /// Say the seed on stderr
    #[arg(short, long)]
    pub(crate) verbose: bool,

    /// What builds the grid and proves the solution unique
    #[arg(long, default_value = "auto")]
    algorithm: Engine,

    /// The output's format [default: grid, or that of the puzzle in FILE]
    #[arg(long, value_name = "FORMAT", value_parser = writable_format())]
    pub(crate) to: Option<Format>,

    #[command(flatten)]
    pub(crate) timeout: TimeoutArg<60>,

    #[command(flatten)]
    pub(crate) jobs: Jobs,

    #[command(flatten)]
    pub(crate) sheets: SheetArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Level {
    /// Always a row, column or box with one blank
    Trivial,
    /// Needs singles
    Easy,
    /// Needs pointing, claiming or pairs
    Medium,
    /// Needs triples, quads, fish or wings
    Hard,
    /// Needs more than those
    Expert,
    /// Whatever comes; up to 9×9, no clue is spare
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Engine {
    /// The fastest engine for the size
    Auto,
    /// Dancing links
    Dlx,
}

impl Args {
    /// What to do with the puzzles of a file, and that file.
    pub(crate) fn revision(&self) -> Option<(Revision, &PathBuf)> {
        let complete = self.complete.as_ref().map(|file| (Revision::Complete, file));
        complete.or(self.reduce.as_ref().map(|file| (Revision::Reduce, file)))
    }

    /// The files that the run reads.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        [&self.pattern, &self.complete, &self.reduce].into_iter().flatten().cloned().collect()
    }

    pub(crate) fn request(&self) -> Result<Request> {
        let pattern = self.pattern.as_deref().map(read_pattern).transpose()?;
        let board = match self.revision() {
            Some(_) => Request::new(Shape::CLASSIC, None),
            None => self.board.request(pattern.as_ref().map(CluePattern::size))?,
        };
        let request = Request { uses_dlx: self.algorithm == Engine::Dlx, ..board };
        if let Some(flaw) = self.flaw {
            ensure!(request.is_ordinary(), "--flaw makes only ordinary grids, without --variant");
            flaw.check(request.shape)?;
        }
        if self.full || self.flaw.is_some() {
            let cells = request.shape.size().pow(2);
            return Ok(request.with_clues(cells));
        }
        let has_other_wishes = self.rating.is_some()
            || self.technique.is_some()
            || self.clues.is_some()
            || !self.files().is_empty();
        let usual = if has_other_wishes { Level::Any } else { Level::Easy };
        Ok(Request {
            difficulty: self.difficulty.unwrap_or(usual).difficulty(),
            rating: self.rating.clone(),
            technique: self.technique,
            symmetry: self.symmetry,
            clues: self.clues.clone().unwrap_or(request.clues),
            pattern,
            ..request
        })
    }
}

impl Level {
    fn difficulty(self) -> Option<Difficulty> {
        match self {
            Self::Trivial => Some(Difficulty::Trivial),
            Self::Easy => Some(Difficulty::Easy),
            Self::Medium => Some(Difficulty::Medium),
            Self::Hard => Some(Difficulty::Hard),
            Self::Expert => Some(Difficulty::Expert),
            Self::Any => None,
        }
    }
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>> {
    parse_range(text, 0..=usize::MAX, |end| parse_count(end).map_err(|usage| anyhow!(usage)))
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>> {
    parse_range(text, Rating::default()..=Rating::MAX, |end| Ok(end.parse()?))
}

fn technique_parser() -> impl TypedValueParser<Value = Technique> {
    let named = |name: String| Technique::rated().find(|technique| technique.name() == name);
    PossibleValuesParser::new(Technique::rated().map(Technique::name))
        .try_map(move |name| named(name).ok_or("no such technique"))
}

/// Reads one value, or `LOW-HIGH`, where an end that is left out is that of `widest`.
fn parse_range<T: Copy + Ord>(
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

fn read_pattern(path: &Path) -> Result<CluePattern> {
    /// Far more than a drawing of the largest board takes.
    const MAX_BYTES: usize = 1 << 20;
    let pattern = Inputs::read_text(path, MAX_BYTES).and_then(|text| CluePattern::read(&text));
    let name = Inputs::name_of(path);
    pattern.map_err(|error| {
        let space = if error.line().is_some() { "" } else { " " };
        anyhow!("{name}:{space}{error}")
    })
}
