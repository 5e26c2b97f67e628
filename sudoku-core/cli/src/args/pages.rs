//! The flags of output that is laid out on pages.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_core::{Book, BookOptions, Error, Format, Length, Paper};

use crate::input::Inputs;

const HEADING: &str = "With --to pdf or html";

/// How printed pages look.
#[derive(Clone, Debug, clap::Args)]
pub struct PageArgs {
    /// Puzzles on each page, up to 48 [default: 6 up to 6×6, 4 up to 9×9, then 1]
    #[arg(long, value_name = "N", help_heading = HEADING, hide_short_help = true)]
    per_page: Option<usize>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", help_heading = HEADING, hide_short_help = true)]
    title: Option<String>,

    /// The size of a page: a4, a5, letter, or WxH in mm or in, such as 6x9in [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = HEADING, hide_short_help = true)]
    paper: Option<Paper>,

    /// Widen the inner margin of each page, such as 0.375in or 10mm
    #[arg(long, value_name = "LENGTH", help_heading = HEADING, hide_short_help = true)]
    gutter: Option<Length>,

    /// A TrueType or OpenType face for pdf
    #[arg(long, value_name = "FILE", help_heading = HEADING, hide_short_help = true)]
    font: Option<PathBuf>,

    /// Print the solutions at the back under this heading, smaller, with the givens in bold
    #[arg(long, value_name = "TEXT", help_heading = HEADING, hide_short_help = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "Answers")]
    answers: Option<String>,
}

impl PageArgs {
    /// Fails if these flags do not suit the output's format.
    pub(crate) fn options(&self, to: Option<Format>) -> Result<BookOptions> {
        let Self { per_page, title, paper, gutter, font, answers } = self.clone();
        let Some(format @ (Format::Html | Format::Pdf)) = to else {
            let flags = [
                ("--per-page", per_page.is_some()),
                ("--title", title.is_some()),
                ("--paper", paper.is_some()),
                ("--gutter", gutter.is_some()),
                ("--font", font.is_some()),
                ("--answers", answers.is_some()),
            ];
            for (flag, is_given) in flags {
                ensure!(!is_given, "{flag} needs --to pdf or --to html");
            }
            return Ok(BookOptions::default());
        };
        let read = |path: PathBuf| read_font(&path).with_context(|| Inputs::name_of(&path));
        let font = font.map(read).transpose()?;
        let options = BookOptions { title, per_page, paper, gutter, font, answers, symbols: None };
        Book::new(format, options.clone())?;
        Ok(options)
    }
}

fn read_font(path: &Path) -> Result<Vec<u8>> {
    const MAX_MIB: u64 = 128;
    let mut font = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_MIB << 20).read_to_end(&mut font));
    ensure!(
        (read.map_err(Error::from)? as u64) < MAX_MIB << 20,
        "a font must be under {MAX_MIB} MiB"
    );
    Ok(font)
}
