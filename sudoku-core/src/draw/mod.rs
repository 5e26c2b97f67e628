//! Pictures of boards. `board` draws each once, and `svg`, `html` and `pdf` write that drawing.

mod board;
mod drawing;
mod font;
mod html;
mod layout;
mod outline;
mod pages;
mod paper;
mod pdf;
mod svg;

use itertools::Itertools;

pub(crate) use self::pages::{Page, Paginator, Printer, Sheets};
pub use self::paper::Paper;
use crate::model::{PuzzleView, Shape};
use crate::support::{Error, Remedy, one_line, quoted};

/// A format that has pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Html,
    Pdf,
}

/// Appends one puzzle as an SVG file. The `symbols` apply if the board has as many values.
pub(crate) fn write_picture(
    out: &mut Vec<u8>,
    puzzle: PuzzleView<'_>,
    label: &str,
    symbols: &[char],
) {
    svg::write_file(out, board::puzzle(puzzle, symbols), label);
}

/// Appends one puzzle as a file of one page.
pub(crate) fn write_page(
    out: &mut Vec<u8>,
    medium: Medium,
    puzzle: PuzzleView<'_>,
    label: &str,
    symbols: &[char],
) -> Result<(), Error> {
    check_symbols(medium, symbols, puzzle.shape())?;
    check_text(medium, label, "the label")?;
    let sheets = Sheets { symbols: symbols.to_vec(), ..Sheets::default() };
    let mut printer = printer(medium, &sheets);
    let page = printer.compose(&Page::of(sheets.puzzle(1, label, puzzle)));
    printer.print(out, &page).and_then(|()| printer.finish(out)).map_err(|error| Error::io(&error))
}

pub(crate) fn printer(medium: Medium, sheets: &Sheets) -> Box<dyn Printer + Send> {
    match medium {
        Medium::Pdf => Box::new(pdf::Pdf::new(sheets)),
        Medium::Html => Box::new(html::Html::new(sheets)),
    }
}

/// Fails if `medium` has no way to print some character of `text`, which the error calls `name`.
pub(crate) fn check_text(medium: Medium, text: &str, name: &str) -> Result<(), Error> {
    let is_lacking = |&character: &char| medium == Medium::Pdf && font::encode(character).is_none();
    let lacking: String = one_line(text).chars().filter(is_lacking).unique().collect();
    if lacking.is_empty() {
        return Ok(());
    }
    let message =
        format!("the fonts of pdf lack {}, so {name} cannot be printed", quoted(&lacking));
    Err(Error::unsupported(message).with_remedy(Remedy::WriteAs("html")))
}

/// The same for the symbols, if they are those of this board.
pub(crate) fn check_symbols(medium: Medium, symbols: &[char], shape: Shape) -> Result<(), Error> {
    let used = symbols.iter().filter(|_| symbols.len() == shape.size());
    check_text(medium, &used.collect::<String>(), "the puzzle")
}
