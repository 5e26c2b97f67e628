//! The flags that say what board to generate on.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use sudoku_core::Shape;
use sudoku_core::cli::internal::{
    Boxes, MAX_SEARCH_SIZE, Request, Variant, VariantWords, split_list,
};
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
    variant: Option<Rules>,
}

/// The words of `--variant`.
#[derive(Clone, Debug, Default)]
struct Rules {
    /// Those that hold for every puzzle.
    fixed: VariantWords,
    is_jigsaw: bool,
    is_killer: bool,
}

impl FromStr for Rules {
    type Err = anyhow::Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut words: Vec<&str> =
            split_list(list).map(|word| word.trim_start_matches('@')).collect();
        let mut take =
            |name| words.extract_if(.., |word| word.eq_ignore_ascii_case(name)).count() > 0;
        let (is_jigsaw, is_killer) = (take("jigsaw"), take("killer"));
        let mut fixed: VariantWords = words.join(" ").parse()?;
        if is_jigsaw {
            ensure!(
                fixed.size().is_none() && !fixed.is_latin(),
                "jigsaw makes its own regions, so it does not go with box, latin or regions"
            );
            // Until a puzzle gets its regions, its board has no boxes.
            fixed = format!("latin {}", words.join(" ")).parse()?;
        }
        Ok(Self { fixed, is_jigsaw, is_killer })
    }
}

impl BoardArgs {
    /// The puzzles of a setter's file.
    pub(crate) fn inputs(&self, file: PathBuf) -> Result<Inputs> {
        let Rules { fixed, is_jigsaw, is_killer } = self.variant.clone().unwrap_or_default();
        ensure!(!is_jigsaw && !is_killer, "the puzzles of a file keep their own regions and cages");
        Ok(InputArgs::of(file, self.boxes, Some(fixed)).inputs(MAX_SEARCH_SIZE))
    }

    /// A request for any puzzle on this board. A pattern of clues has a size of its own.
    pub(crate) fn request(&self, drawn: Option<usize>) -> Result<Request> {
        let Rules { fixed, is_jigsaw, is_killer } = self.variant.clone().unwrap_or_default();
        let size = agreed_size([
            ("--box", self.boxes.map(Shape::size)),
            ("--size", self.size),
            ("--pattern", drawn),
            ("--variant", fixed.size()),
        ])?;
        let usual = self.boxes.or_else(|| Shape::squarest(size));
        ensure!(
            usual.is_some() || fixed.is_latin() || fixed.size().is_some(),
            "no boxes divide a {size}×{size}; pass --variant jigsaw or --variant latin"
        );
        let (shape, mut variant) = fixed.fit(size, || usual.map_or(Shape::square(size), Ok))?;
        ensure!(
            self.boxes.is_none_or(|boxes| boxes == shape && variant.has_boxes()),
            "--box and --variant disagree about the boxes"
        );
        ensure!(
            !is_killer || variant.cages.is_empty(),
            "killer makes its own cages, so it does not go with cage"
        );
        // Whoever passes --box alone also passes it to the next tool, and expects no word.
        let is_known = self.boxes.is_some() && self.variant.is_none();
        if variant.boxes == Boxes::Implied && !is_known && Shape::square(size).ok() != Some(shape) {
            variant.boxes = Boxes::Stated;
        }
        let variant = (variant != Variant::default()).then_some(variant);
        Ok(Request { variant, is_jigsaw, is_killer, ..Request::new(shape, None) })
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
