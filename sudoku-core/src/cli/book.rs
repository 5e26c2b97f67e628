//! Output that is laid out on pages: its flags, and the book that takes puzzle after puzzle.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use crate::format::draw::{Pages, Sheets};
use crate::format::{Alphabet, Format};
use crate::model::PuzzleView;
use crate::support::Error;

/// How printed sheets look.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SheetArgs {
    /// Puzzles on each page [default: 6 up to 6×6, 4 up to 9×9, then 1]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(1..=48),
        help_heading = "With --to html"
    )]
    per_page: Option<u8>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", help_heading = "With --to html")]
    title: Option<String>,
}

impl SheetArgs {
    /// Fails if these flags do not suit the output's format.
    pub(super) fn check(&self, to: Option<Format>) -> Result<()> {
        let is_unused = self.per_page.is_none() && self.title.is_none();
        ensure!(is_unused || to == Some(Format::Html), "--per-page and --title need --to html");
        Ok(())
    }
}

/// The pages of one output, in `html` or `pdf`.
pub(super) struct Book {
    pages: Pages,
}

impl Book {
    pub(super) fn new(_format: Format, args: &SheetArgs, _symbols: Option<&Alphabet>) -> Self {
        let sheets = Sheets { title: args.title.clone(), per_page: args.per_page.map(usize::from) };
        Self { pages: Pages::new(sheets) }
    }

    /// Adds a puzzle. The inner error is about that puzzle alone, and the book goes on.
    pub(super) fn add(
        &mut self,
        out: &mut impl Write,
        puzzle: PuzzleView<'_>,
        label: &str,
    ) -> io::Result<Result<(), Error>> {
        match puzzle.ordinary_for("a picture") {
            Ok(ordinary) => self.pages.add(out, ordinary.grid(), label).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    /// Writes all that follows the last puzzle.
    pub(super) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.pages.finish(out)
    }
}
