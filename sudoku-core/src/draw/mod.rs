//! Pictures of boards. `picture` draws each once, and `svg`, `html` and `pdf` write that drawing.

mod board;
mod cages;
mod drawing;
mod font;
mod hint;
mod html;
mod layout;
mod lines;
mod outline;
mod pages;
mod paper;
mod pdf;
mod picture;
mod sheets;
mod signs;
mod svg;

pub(crate) use self::font::Font;
pub(crate) use self::hint::{Highlights, Link, Panel, write_panels};
pub(crate) use self::layout::Layout;
pub(crate) use self::pages::{Page, Paginator, Printer};
pub use self::paper::{Length, Paper};
pub(crate) use self::sheets::{Medium, Sheets};
use crate::model::PuzzleView;
use crate::support::Error;

/// Appends one puzzle as an SVG file. The `symbols` apply if the board has as many values.
pub(crate) fn write_picture(
    out: &mut Vec<u8>,
    puzzle: PuzzleView<'_>,
    label: &str,
    symbols: &[char],
) {
    svg::write_file(out, picture::puzzle(puzzle, &Font::default(), symbols), label, 1.0);
}

/// Appends one puzzle as a file of one page.
pub(crate) fn write_page(
    out: &mut Vec<u8>,
    medium: Medium,
    puzzle: PuzzleView<'_>,
    label: &str,
    symbols: &[char],
) -> Result<(), Error> {
    let layout = Layout::new(Sheets { medium, symbols: symbols.to_vec(), ..Sheets::default() })?;
    layout.sheets.check(label, "the label")?;
    let mut printer = printer(&layout)?;
    let page = printer.compose(&Page::of(layout.puzzle(1, label, puzzle)?));
    printer.print(out, &page).and_then(|()| printer.finish(out)).map_err(|error| Error::io(&error))
}

pub(crate) fn printer(layout: &Layout) -> Result<Box<dyn Printer + Send>, Error> {
    Ok(match layout.sheets.medium {
        Medium::Pdf => Box::new(pdf::Pdf::new(layout.clone())?),
        Medium::Html => Box::new(html::Html::new(&layout.sheets)),
    })
}
