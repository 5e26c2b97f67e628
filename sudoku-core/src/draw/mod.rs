//! Pictures of boards. `board` draws each once, and `svg`, `html` and `pdf` write that drawing.

mod board;
mod drawing;
mod font;
mod html;
mod outline;
mod pages;
mod paper;
mod pdf;
mod svg;

use itertools::Itertools;

pub(crate) use self::pages::{Page, Paginator, Printer, Sheets};
pub(crate) use self::paper::Paper;
use super::alphabet::Alphabet;
use super::name::Format;
use crate::model::{PuzzleView, Shape};
use crate::support::{Error, Remedy, one_line, quoted, value_of};

/// Appends one puzzle as a whole file in `format`, which is `svg`, `html` or `pdf`.
pub(super) fn write(
    out: &mut Vec<u8>,
    format: Format,
    puzzle: PuzzleView<'_>,
    label: &str,
    symbols: Option<&Alphabet>,
) -> Result<(), Error> {
    if format == Format::Svg {
        svg::write_file(out, board::puzzle(puzzle, symbols), label);
        return Ok(());
    }
    check_symbols(format, symbols, puzzle.shape())?;
    check_text(format, label, "the label")?;
    let sheets = Sheets { symbols: symbols.cloned(), ..Sheets::default() };
    let mut printer = printer(format, &sheets);
    let page = printer.compose(&Page::of(sheets.puzzle(1, label, puzzle)));
    printer.print(out, &page).and_then(|()| printer.finish(out)).map_err(|error| Error::io(&error))
}

/// The printer of `format`, which is `html` or `pdf`.
pub(crate) fn printer(format: Format, sheets: &Sheets) -> Box<dyn Printer + Send> {
    match format {
        Format::Pdf => Box::new(pdf::Pdf::new(sheets)),
        _ => Box::new(html::Html::new(sheets)),
    }
}

/// Fails if `format` has no way to print some character of `text`, which the error calls `name`.
pub(crate) fn check_text(format: Format, text: &str, name: &str) -> Result<(), Error> {
    let is_lacking = |&character: &char| format == Format::Pdf && font::encode(character).is_none();
    let lacking: String = one_line(text).chars().filter(is_lacking).unique().collect();
    if lacking.is_empty() {
        return Ok(());
    }
    let message =
        format!("the fonts of pdf lack {}, so {name} cannot be printed", quoted(&lacking));
    Err(Error::unsupported(message).with_remedy(Remedy::WriteAs("html")))
}

/// The same for the symbols, if they are those of this board.
pub(crate) fn check_symbols(
    format: Format,
    symbols: Option<&Alphabet>,
    shape: Shape,
) -> Result<(), Error> {
    let Some(alphabet) = Alphabet::for_size(symbols, shape.size()) else { return Ok(()) };
    let symbol = |digit| Alphabet::symbol(Some(alphabet), value_of(digit));
    check_text(format, &(0..shape.size()).map(symbol).collect::<String>(), "the puzzle")
}
