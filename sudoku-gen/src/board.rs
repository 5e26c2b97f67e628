//! The flags that say what board to generate on.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use sudoku_core::Shape;
use sudoku_core::cli::internal::{MAX_SEARCH_SIZE, NewRules, Request};
use sudoku_core::cli::{InputArgs, Inputs, parse_box};

#[derive(Debug, clap::Args)]
pub(crate) struct BoardArgs {
    /// The number of rows, from 4 to 100; 6, 8, 10 and so on take the squarest boxes [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    boxes: Option<Shape>,

    /// Further rules, in any mix: killer, jigsaw, diagonal, windoku, disjoint, anti-knight,
    /// anti-king, latin, regions=MAP, cage=SUM:CELLS
    #[arg(long, value_name = "LIST")]
    variant: Option<NewRules>,
}

impl BoardArgs {
    /// The puzzles of a setter's file.
    pub(crate) fn inputs(&self, file: PathBuf) -> Result<Inputs> {
        let rules = self.variant.clone().unwrap_or_default();
        ensure!(rules.are_fixed(), "the puzzles of a file keep their own regions and cages");
        Ok(InputArgs::of(file, self.boxes, Some(rules.fixed)).inputs(MAX_SEARCH_SIZE))
    }

    /// A request for any puzzle on this board. A pattern of clues has a size of its own.
    pub(crate) fn request(&self, drawn: Option<usize>) -> Result<Request> {
        let rules = self.variant.clone().unwrap_or_default();
        let size = agreed_size([
            ("--box", self.boxes.map(Shape::size)),
            ("--size", self.size),
            ("--pattern", drawn),
            ("--variant", rules.fixed.size()),
        ])?;
        let usual = self.boxes.or_else(|| Shape::squarest(size));
        ensure!(
            usual.is_some() || rules.divide_board(),
            "no boxes divide a {size}×{size}; pass --variant jigsaw or --variant latin"
        );
        let request = rules.request(size, usual)?;
        let Some(boxes) = self.boxes else { return Ok(request) };
        ensure!(
            boxes == request.shape && request.variant.as_ref().is_none_or(|own| own.has_boxes()),
            "--box and --variant disagree about the boxes"
        );
        // Whoever passes --box alone also passes it to the next tool, and expects no word.
        Ok(if self.variant.is_none() { Request::new(boxes, None) } else { request })
    }
}

/// The size that these flags give, if they agree, or else 9.
fn agreed_size(flags: [(&str, Option<usize>); 4]) -> Result<usize> {
    let mut given = flags.into_iter().filter_map(|(flag, size)| Some((flag, size?)));
    let Some((first, size)) = given.next() else { return Ok(9) };
    if let Some((second, _)) = given.find(|&(_, other)| other != size) {
        bail!("{first} makes a {size}×{size}, which is not what {second} says");
    }
    ensure!(
        (4..=MAX_SEARCH_SIZE).contains(&size),
        "sizes go from 4 to {MAX_SEARCH_SIZE}, and this is {size}"
    );
    Ok(size)
}
