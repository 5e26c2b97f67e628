//! The settings of printed pages.

use super::font::Font;
use super::paper::{Length, Paper};
use crate::support::{Error, Remedy, one_line, quoted};

/// A format that has pages.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    Html,
    #[default]
    Pdf,
}

/// How printed sheets look.
#[derive(Clone, Default)]
pub(crate) struct Sheets {
    pub(crate) medium: Medium,
    /// The heading of every page, on one line.
    pub(crate) title: Option<String>,
    pub(crate) per_page: Option<usize>,
    pub(crate) paper: Option<Paper>,
    pub(crate) gutter: Length,
    pub(crate) font: Font,
    /// The symbols of the values, on boards that have as many.
    pub(crate) symbols: Vec<char>,
}

impl Sheets {
    /// Fails if some character of `text` cannot be printed. The error calls the text `name`.
    pub(crate) fn check(&self, text: &str, name: &str) -> Result<(), Error> {
        // A browser brings its own fonts.
        let lacking = match self.medium {
            Medium::Html => String::new(),
            Medium::Pdf => self.font.lacking(&one_line(text)),
        };
        if lacking.is_empty() {
            return Ok(());
        }
        let message = format!("the font lacks {}, so {name} cannot be printed", quoted(&lacking));
        Err(Error::unsupported(message).with_remedy(Remedy::Font))
    }
}
