//! The writers. `render` makes the text of one puzzle, on any thread; a `Document` adds what
//! stands between puzzles, in output order.

mod text;

use std::io::{self, Write};

pub use super::draw::html::Sheets;
use super::draw::{html, svg};
use super::read::is_plain_title;
use super::{Format, SYMBOLS, TITLE_PREFIX, cnf};
use crate::model::{Grid, GridView, MAX_SEARCH_SIZE, MAX_SIZE, Shape};
use crate::support::Error;

/// What a puzzle's text needs before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// Nothing, after another of its kind.
    OneLine,
    /// An empty line.
    Rows,
    /// The same; and prose after it would start a note.
    SizedRows,
    /// The same; and it starts with a title.
    TitledRows,
    /// Its number, and perhaps a new page.
    Figure { size: usize },
}

/// Appends a puzzle to `out`. The label must be one line.
#[inline(always)]
pub(crate) fn render(
    out: &mut Vec<u8>,
    grid: GridView<'_>,
    label: &str,
    format: Format,
) -> Result<Spacing, Error> {
    // Millions of these are written at a time, so they skip the call and its checks.
    if format == Format::Line && grid.shape == Shape::CLASSIC {
        text::line(out, grid, label);
        return Ok(Spacing::OneLine);
    }
    render_any(out, grid, label, format)
}

fn render_any(
    out: &mut Vec<u8>,
    grid: GridView<'_>,
    label: &str,
    format: Format,
) -> Result<Spacing, Error> {
    check_writable(grid.shape, format)?;
    Ok(match format {
        Format::Line => {
            text::line(out, grid, label);
            Spacing::OneLine
        }
        Format::Json => {
            text::json(out, grid);
            Spacing::OneLine
        }
        Format::Svg => {
            svg::picture(out, grid, label);
            Spacing::OneLine
        }
        Format::Grid => {
            text::grid(out, grid);
            Spacing::SizedRows
        }
        Format::Triples => {
            text::triples(out, grid);
            Spacing::Rows
        }
        Format::Csv => {
            text::csv(out, grid);
            Spacing::Rows
        }
        Format::Cnf => {
            cnf::clauses(out, grid);
            Spacing::Rows
        }
        Format::Block | Format::Pretty => {
            let is_plain = !label.is_empty() && is_plain_title(label);
            if !label.is_empty() {
                append!(out, "{}{label}\n", if is_plain { "" } else { TITLE_PREFIX });
            }
            text::pretty(out, grid);
            if is_plain { Spacing::TitledRows } else { Spacing::Rows }
        }
        Format::Html => {
            html::figure(out, grid, label);
            Spacing::Figure { size: grid.shape.size() }
        }
    })
}

/// Fails if `format` cannot hold a board of this size.
#[inline]
pub fn check_writable(shape: Shape, format: Format) -> Result<(), Error> {
    let limit = match format {
        Format::Line => SYMBOLS.len(),
        Format::Cnf | Format::Svg | Format::Html => MAX_SEARCH_SIZE,
        _ => MAX_SIZE,
    };
    let refuse = |why| Err(Error::unsupported(format!("a {shape} {why}; use --to grid")));
    match shape.size() {
        1 if format != Format::Grid => refuse(format!("cannot be written as {format}")),
        size if size > limit => refuse(format!("is over the limit of {limit} for {format}")),
        _ => Ok(()),
    }
}

/// One output, as far as it has been written.
#[derive(Debug, Default)]
pub(crate) struct Document {
    previous: Option<Spacing>,
    pages: html::Pages,
}

impl Document {
    pub(crate) fn new(sheets: Sheets) -> Self {
        Self { previous: None, pages: html::Pages::new(sheets) }
    }

    /// Writes what stands before the next puzzle.
    pub(crate) fn lead_in(&mut self, out: &mut impl Write, next: Spacing) -> io::Result<()> {
        match (self.previous.replace(next), next) {
            (_, Spacing::Figure { size }) => self.pages.open_figure(out, size),
            (None, _) | (Some(Spacing::OneLine), Spacing::OneLine) => Ok(()),
            (Some(Spacing::SizedRows), Spacing::TitledRows) => write!(out, "\n{TITLE_PREFIX}"),
            _ => out.write_all(b"\n"),
        }
    }

    pub(crate) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.pages.finish(out)
    }
}

impl Grid {
    /// The grid as a whole file in `format`.
    ///
    /// # Errors
    /// If the format cannot hold a board of this size.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        let (mut body, mut file, mut document) = (Vec::new(), Vec::new(), Document::default());
        let spacing = render(&mut body, self.view(), "", format)?;
        let written = document.lead_in(&mut file, spacing).and_then(|()| {
            file.append(&mut body);
            document.finish(&mut file)
        });
        written.map_err(|error| Error::io(&error))?;
        Ok(String::from_utf8_lossy(&file).into_owned())
    }
}

/// `write!` to a `Vec<u8>`, which cannot fail.
macro_rules! append {
    ($out:expr, $($arguments:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($arguments)*));
    }};
}
pub(super) use append;
