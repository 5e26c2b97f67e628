//! The words that say what divides a board: `@box`, `@latin` and `@regions`.

use itertools::Itertools;

use crate::model::{Boxes, MAX_VARIANT_SIZE, Shape};
use crate::support::{Error, counted, listed, quoted};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Division {
    Boxes(Shape),
    Latin,
    /// The region of each cell, numbered in order of appearance.
    Regions(Vec<u8>),
}

impl Division {
    pub(super) const WORDS: [&str; 3] = ["box", "latin", "regions"];

    /// Reads a word, unless its name is none of these.
    pub(super) fn parse(name: &str, value: Option<&str>) -> Option<Result<Self, Error>> {
        Some(match (name.to_ascii_lowercase().as_str(), value) {
            ("box", _) => parse_boxes(value.unwrap_or_default()).map(Self::Boxes),
            ("regions", _) => parse_regions(value.unwrap_or_default()),
            ("latin", None) => Ok(Self::Latin),
            ("latin", Some(_)) => Err(Error::malformed("@latin takes no value")),
            _ => return None,
        })
    }

    /// The size that it implies.
    pub(super) fn size(&self) -> Option<usize> {
        match self {
            Self::Boxes(shape) => Some(shape.size()),
            Self::Regions(map) => Some(map.len().isqrt()),
            Self::Latin => None,
        }
    }

    /// What it makes of a board of `size`.
    pub(super) fn fit(&self, size: usize) -> Result<(Shape, Boxes), Error> {
        if let Some(own) = self.size().filter(|&own| own != size) {
            let word = if matches!(self, Self::Boxes(_)) { "box" } else { "regions" };
            return Err(Error::malformed(format!(
                "@{word} is for a {own}×{own}, but the puzzle is a {size}×{size}"
            )));
        }
        Ok(match self {
            Self::Boxes(shape) => (*shape, Boxes::Implied),
            Self::Latin => (Shape::without_boxes(size)?, Boxes::Absent),
            Self::Regions(map) => (Shape::without_boxes(size)?, Boxes::Regions(map.clone())),
        })
    }
}

/// Reads `2x3`: the rows and the columns of one box.
pub(crate) fn parse_boxes(text: &str) -> Result<Shape, Error> {
    match text.split_once(['x', 'X', '×']).map(|(rows, columns)| (rows.parse(), columns.parse())) {
        Some((Ok(height), Ok(width))) => Shape::with_boxes(height, width),
        _ => Err(Error::malformed("give the rows and columns of one box, such as 2x3")),
    }
}

fn parse_regions(map: &str) -> Result<Division, Error> {
    let cells = || map.chars().filter(|&symbol| symbol != '/');
    let (count, size) = (cells().count(), cells().count().isqrt());
    if size * size != count || !(2..=MAX_VARIANT_SIZE).contains(&size) {
        return Err(Error::malformed(format!(
            "@regions has {}, but needs one for each cell of a board of size 2 to {MAX_VARIANT_SIZE}",
            counted(count, "symbol")
        )));
    }
    if let Some((row, text)) =
        map.split_terminator('/').find_position(|row| row.chars().count() % size != 0)
    {
        let found = counted(text.chars().count(), "symbol");
        return Err(Error::malformed(format!(
            "row {} of @regions has {found}, not {size}",
            row + 1
        )));
    }
    let symbols = cells().unique().collect_vec();
    let sizes =
        symbols.iter().map(|&symbol| (symbol, cells().filter(|&own| own == symbol).count()));
    let wrong = sizes.filter(|&(_, cells)| cells != size).take(4).collect_vec();
    if !wrong.is_empty() {
        let said = |&(symbol, cells): &(char, usize)| {
            format!("{} has {cells}", quoted(&symbol.to_string()))
        };
        return Err(Error::malformed(format!(
            "each region of a {size}×{size} has {size} cells, but {}",
            listed(wrong.iter().map(said), "and")
        )));
    }
    let number = |symbol| symbols.iter().position(|&own| own == symbol).map(|region| region as u8);
    Ok(Division::Regions(cells().filter_map(number).collect()))
}

/// The word for a board, without its `@`. A reader assumes square boxes, so they have none.
pub(super) fn word(boxes: &Boxes, shape: Shape) -> Option<String> {
    let (height, width) = (shape.box_height(), shape.box_width());
    match boxes {
        Boxes::Implied => (height != width).then(|| format!("box={height}x{width}")),
        Boxes::Absent => Some("latin".into()),
        Boxes::Regions(map) => {
            let symbol =
                |&region: &u8| char::from(b"123456789ABCDEFGHIJKLMNOP"[usize::from(region)]);
            let row = |row: &[u8]| row.iter().map(symbol).collect::<String>();
            Some(format!("regions={}", map.chunks(shape.size()).map(row).join("/")))
        }
    }
}
