//! Pictures of boards.

mod html;
mod svg;

pub(crate) use self::html::{Pages, Sheets};
use super::alphabet::Alphabet;
use super::name::Format;
use crate::model::PuzzleView;
use crate::support::Error;

/// Appends one puzzle as a whole file in `format`, which is `svg`, `html` or `pdf`.
pub(super) fn write(
    out: &mut Vec<u8>,
    format: Format,
    puzzle: PuzzleView<'_>,
    label: &str,
    _symbols: Option<&Alphabet>,
) -> Result<(), Error> {
    let grid = puzzle.ordinary_for("a picture")?.grid();
    if format == Format::Svg {
        svg::picture(out, grid, label);
        return Ok(());
    }
    let mut pages = Pages::default();
    pages.add(out, grid, label).and_then(|()| pages.finish(out)).map_err(|error| Error::io(&error))
}
