//! The flags of output that is laid out on pages.

use anyhow::{Result, anyhow, ensure};

use super::advice::with_advice;
use crate::format::{Alphabet, Format};
use crate::{Book, BookOptions, Paper};

/// How printed sheets look.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SheetArgs {
    /// Puzzles on each page [default: 6 up to 6×6, 4 up to 9×9, then 1]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(1..=48),
        help_heading = HELP_HEADING
    )]
    per_page: Option<u8>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", help_heading = HELP_HEADING)]
    title: Option<String>,

    /// The size of a page: a4, a5, letter, or WxH in mm, such as 152x229 [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = HELP_HEADING)]
    paper: Option<Paper>,

    /// Print the solutions at the back, smaller, with the givens in bold
    #[arg(long, help_heading = HELP_HEADING)]
    answers: bool,
}

const HELP_HEADING: &str = "With --to pdf or html";

impl SheetArgs {
    /// Fails if these flags do not suit the output's format.
    pub(super) fn check(&self, to: Option<Format>) -> Result<()> {
        let Some(format @ (Format::Html | Format::Pdf)) = to else {
            let flags = [
                ("--per-page", self.per_page.is_some()),
                ("--title", self.title.is_some()),
                ("--paper", self.paper.is_some()),
                ("--answers", self.answers),
            ];
            for (flag, is_given) in flags {
                ensure!(!is_given, "{flag} needs --to pdf or --to html");
            }
            return Ok(());
        };
        Book::new(format, self.options(None))
            .map(drop)
            .map_err(|error| anyhow!(with_advice(&error)))
    }

    pub(super) fn options(&self, symbols: Option<Alphabet>) -> BookOptions {
        BookOptions {
            title: self.title.clone(),
            per_page: self.per_page.map(usize::from),
            paper: self.paper,
            gutter: None,
            font: None,
            answers: self.answers.then(|| "Answers".into()),
            symbols,
        }
    }
}
