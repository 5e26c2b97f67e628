use std::path::PathBuf;

use anyhow::{Result, ensure};
use sudoku_core::cli::internal::{Boxes, Flaw, Request, Symmetry, Variant};
use sudoku_core::cli::{Jobs, SheetArgs, TimeoutArg, parse_box, parse_count, writable_format};
use sudoku_core::{Difficulty, Format, Shape};

const AFTER_HELP: &str = "\
Exit status: 2 for a request that is known to be impossible, 3 at the timeout.

Examples:
  sudoku-gen --to pretty
  sudoku-gen --size 16 | sudoku-fill | sudoku-check
  sudoku-gen -n 1000 --difficulty hard --seed 7 --to line
  sudoku-gen -n 12 --symmetry rotate180 --to html --solutions key.html > sheet.html";

#[derive(Debug, clap::Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The number of puzzles
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count::<u64>, default_value_t = 1)]
    pub(crate) count: u64,

    /// The number of rows, from 4 to 100; 6, 8, 10 and the like take the squarest boxes [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    boxes: Option<Shape>,

    /// What sudoku-fill --grade will say [default: easy, or any with --clues]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Level>,

    /// The symmetry of the clues
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,

    /// Exactly N clues
    #[arg(long, value_name = "N")]
    clues: Option<usize>,

    /// Finished grids instead of puzzles
    #[arg(long, conflicts_with_all = ["difficulty", "clues"])]
    full: bool,

    /// Finished grids that break one kind of rule, to test a verifier with
    #[arg(long, value_name = "KIND", conflicts_with_all = ["difficulty", "clues", "solutions"])]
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

    /// The output's format
    #[arg(long, value_name = "FORMAT", value_parser = writable_format(), default_value = "grid")]
    pub(crate) to: Format,

    #[command(flatten)]
    pub(crate) timeout: TimeoutArg<60>,

    #[command(flatten)]
    pub(crate) jobs: Jobs,

    #[command(flatten)]
    pub(crate) sheets: SheetArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Level {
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
    /// The board. Boxes that no reader could guess, and that the user has not named, are stated.
    pub(crate) fn board(&self) -> Result<(Shape, Option<Variant>)> {
        let size = self.size.unwrap_or(9);
        match (self.boxes.map_or_else(|| Shape::square(size), Ok), Shape::squarest(size)) {
            (Err(_), Some(shape)) => {
                Ok((shape, Some(Variant { boxes: Boxes::Stated, ..Variant::default() })))
            }
            (shape, _) => Ok((shape?, None)),
        }
    }

    pub(crate) fn request(&self, shape: Shape) -> Result<Request> {
        let size = shape.size();
        ensure!(
            self.size.is_none_or(|asked| asked == size),
            "--box makes a {shape}, which is not what --size says"
        );
        let clues = if self.full || self.flaw.is_some() { Some(size * size) } else { self.clues };
        let difficulty =
            match self.difficulty.unwrap_or(if clues.is_some() { Level::Any } else { Level::Easy })
            {
                Level::Trivial => Some(Difficulty::Trivial),
                Level::Easy => Some(Difficulty::Easy),
                Level::Medium => Some(Difficulty::Medium),
                Level::Hard => Some(Difficulty::Hard),
                Level::Expert => Some(Difficulty::Expert),
                Level::Any => None,
            };
        Ok(Request {
            shape,
            difficulty,
            symmetry: self.symmetry,
            clues,
            uses_dlx: self.algorithm == Engine::Dlx,
        })
    }
}
