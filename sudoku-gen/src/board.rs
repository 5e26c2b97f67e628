//! The flags that say what board to generate on.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sudoku_cli::Inputs;
use sudoku_core::{Generator, ReadOptions, Shape, Solver};

#[derive(Debug, clap::Args)]
pub(crate) struct BoardArgs {
    /// The number of rows, from 4 to 100 [default: 9]
    ///
    /// 6, 8, 10 and so on take the squarest boxes.
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", hide_short_help = true)]
    boxes: Option<Shape>,

    /// Further rules, such as killer,diagonal
    ///
    /// Each puzzle gets new regions or clues for jigsaw, killer, thermo, arrow, kropki, xv,
    /// whisper, renban, region-sum, sandwich and little-killer. Any word of a variant, such as
    /// diagonal, anti-king or cage=SUM:CELLS, holds for them all.
    #[arg(long, value_name = "LIST")]
    variant: Option<String>,
}

impl BoardArgs {
    /// The puzzles of a setter's file.
    pub(crate) fn inputs(&self, file: &Path, options: ReadOptions) -> Result<Inputs> {
        let options = options.max_size(Solver::MAX_SIZE).variant(self.words());
        let options =
            options.context("--variant, for puzzles that keep their own regions and cages")?;
        let options = self.boxes.into_iter().fold(options, ReadOptions::boxes);
        Inputs::new(vec![file.into()], options, None).refusing_stdout()
    }

    /// A generator of any puzzle on this board. A pattern of clues has a size of its own.
    pub(crate) fn generator(&self, pattern_size: Option<usize>) -> Result<Generator> {
        let size = agreed_size([
            ("--box", self.boxes.map(Shape::size)),
            ("--size", self.size),
            ("--pattern", pattern_size),
            ("--variant", Generator::size_of_variant(self.words()).context("--variant")?),
        ])?;
        Ok(Generator::with_rules(size, self.boxes, self.words())?)
    }

    fn words(&self) -> &str {
        self.variant.as_deref().unwrap_or_default()
    }
}

/// The size that these flags give, if they agree, or else 9.
fn agreed_size(flags: [(&str, Option<usize>); 4]) -> Result<usize> {
    let mut given = flags.into_iter().filter_map(|(flag, size)| Some((flag, size?)));
    let Some((first, size)) = given.next() else { return Ok(9) };
    if let Some((second, _)) = given.find(|&(_, other)| other != size) {
        bail!("{first} makes a {size}×{size}, which is not what {second} says");
    }
    Ok(size)
}
