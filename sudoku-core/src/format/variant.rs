//! A variant as words, such as `@diagonal` and `@cage=12:r1c1,r1c2`.
//!
//! Words come before their puzzle, so they are gathered first, and fitted to its size later.

use std::collections::BTreeSet;
use std::str::FromStr;

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::source::{Line, is_space};
use crate::model::{
    Boxes, Cage, Constraint, MAX_CAGES, MAX_VARIANT_SIZE, PuzzleView, Shape, Variant,
};
use crate::support::{Error, Position, counted, listed, quoted, value_of};

/// The words of one puzzle's variant, before its size is known.
#[derive(Clone, Debug, Default)]
pub struct VariantWords {
    division: Option<Placed<Division>>,
    constraints: BTreeSet<Constraint>,
    cages: Vec<Placed<LooseCage>>,
    /// Where the first word stands.
    start: Option<Position>,
}

/// A value, and where a file gave it.
type Placed<T> = (T, Option<Position>);

#[derive(Clone, Debug, PartialEq)]
enum Division {
    Boxes(Shape),
    Latin,
    /// The region of each cell, numbered in order of appearance; and the symbol of each region.
    Regions(Vec<u8>, Vec<char>),
}

/// A cage whose cells are rows and columns from 1, which may lie off the board.
#[derive(Clone, Debug)]
struct LooseCage {
    sum: Option<u32>,
    cells: Vec<(u16, u16)>,
}

impl VariantWords {
    /// Whether `word`, without its `@`, names a rule. Its value may still be wrong.
    pub(crate) fn is_known(word: &str) -> bool {
        let name = word.split('=').next().unwrap_or(word);
        let mut names = Constraint::ALL
            .map(Constraint::name)
            .into_iter()
            .chain(["box", "latin", "regions", "cage"]);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Whether the first word of a list names a rule.
    pub(super) fn starts_list(list: &str) -> bool {
        split_list(list).next().is_some_and(|word| Self::is_known(word.trim_start_matches('@')))
    }

    /// Whether a word among the `@` words that start a line names a rule.
    pub(super) fn starts_line(line: &Line<'_>) -> bool {
        let words = line
            .words(line.whole(), is_space)
            .map(|word| line.trim(word, |byte| b"\"'".contains(&byte)));
        let words = words.take_while(|word| line.bytes[word.clone()].starts_with(b"@"));
        words.map(|word| line.original(word)).any(Self::starts_list)
    }

    /// Whether there is no word.
    pub fn is_empty(&self) -> bool {
        self.division.is_none() && self.constraints.is_empty() && self.cages.is_empty()
    }

    /// The size that the boxes or the regions imply.
    pub fn size(&self) -> Option<usize> {
        match &self.division.as_ref()?.0 {
            Division::Boxes(shape) => Some(shape.size()),
            Division::Regions(_, symbols) => Some(symbols.len()),
            Division::Latin => None,
        }
    }

    /// Whether the board is a Latin square, which can have any size.
    pub fn is_latin(&self) -> bool {
        matches!(self.division, Some((Division::Latin, _)))
    }

    /// Adds a word, without its `@`.
    pub(super) fn add(&mut self, word: &str, position: Option<Position>) -> Result<(), Error> {
        self.start = self.start.or(position);
        self.add_unplaced(word, position).map_err(|error| error.at_any(position))
    }

    fn add_unplaced(&mut self, word: &str, position: Option<Position>) -> Result<(), Error> {
        let (name, value) =
            word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let name = name.to_ascii_lowercase();
        let constraint = Constraint::ALL.into_iter().find(|constraint| constraint.name() == name);
        let division = match (name.as_str(), value, constraint) {
            (_, None, Some(constraint)) => {
                self.constraints.insert(constraint);
                return Ok(());
            }
            ("cage", value, _) => {
                return self.push_cage((parse_cage(value.unwrap_or_default())?, position));
            }
            ("box", value, _) => Division::Boxes(parse_boxes(value.unwrap_or_default())?),
            ("regions", value, _) => parse_regions(value.unwrap_or_default())?,
            ("latin", None, _) => Division::Latin,
            _ if Self::is_known(word) => {
                return Err(Error::malformed(format!("@{name} takes no value")));
            }
            _ => return Err(Error::malformed(format!("{} is not a variant", quoted(word)))),
        };
        self.divide((division, position))
    }

    /// Adds a cage of cells that are numbered in row-major order on a board of `size`.
    pub(super) fn add_cage(
        &mut self,
        sum: usize,
        cells: impl Iterator<Item = usize>,
        size: usize,
    ) -> Result<(), Error> {
        let cells = cells.map(|cell| ((cell / size + 1) as u16, (cell % size + 1) as u16));
        self.push_cage((
            LooseCage { sum: Some(sum.try_into().unwrap_or(u32::MAX)), cells: cells.collect() },
            None,
        ))
    }

    fn push_cage(&mut self, cage: Placed<LooseCage>) -> Result<(), Error> {
        if self.cages.len() == MAX_CAGES {
            return Err(Error::unsupported(format!("the cages are over the limit of {MAX_CAGES}")));
        }
        self.cages.push(cage);
        Ok(())
    }

    fn divide(&mut self, (division, position): Placed<Division>) -> Result<(), Error> {
        if self.division.as_ref().is_some_and(|(earlier, _)| *earlier != division) {
            let message = "a puzzle can have only one of @box, @latin and @regions";
            return Err(Error::malformed(message).at_any(position));
        }
        self.division = Some((division, position));
        Ok(())
    }

    /// Whether some word has a value, as those of a long line that was cut short may have had.
    pub(super) fn has_values(&self) -> bool {
        self.size().is_some() || !self.cages.is_empty()
    }

    /// Adds a list of words, with or without their `@`, between spaces or commas.
    pub(super) fn add_list(&mut self, list: &str, position: Option<Position>) -> Result<(), Error> {
        split_list(list).try_for_each(|word| self.add(word.trim_start_matches('@'), position))
    }

    /// The shape and the rules of a board of `size`. `usual` gives its shape if no word does.
    pub fn fit(
        &self,
        size: usize,
        usual: impl FnOnce() -> Result<Shape, Error>,
    ) -> Result<(Shape, Variant), Error> {
        let refuse = |message: String| Err(Error::malformed(message).at_any(self.start));
        if let (Some(own), Some((_, position))) = (self.size(), &self.division)
            && own != size
        {
            let word = if matches!(self.division, Some((Division::Boxes(_), _))) {
                "box"
            } else {
                "regions"
            };
            let message =
                format!("@{word} is for a {own}×{own}, but the puzzle is a {size}×{size}");
            return Err(Error::malformed(message).at_any(*position));
        }
        let (shape, boxes) = match self.division.as_ref().map(|(division, _)| division) {
            None => (usual()?, Boxes::Implied),
            Some(&Division::Boxes(shape)) => (shape, Boxes::Stated),
            Some(Division::Latin) => (Shape::without_boxes(size)?, Boxes::Absent),
            Some(Division::Regions(map, _)) => {
                (Shape::without_boxes(size)?, Boxes::Regions(map.clone()))
            }
        };
        let mut variant =
            Variant { boxes, constraints: self.constraints.clone(), cages: Vec::new() };
        for (cage, position) in &self.cages {
            variant.cages.push(cage.fit(shape).map_err(|error| error.at_any(*position))?);
        }
        if !variant.is_ordinary() && size > MAX_VARIANT_SIZE {
            return refuse(format!(
                "variants end at size {MAX_VARIANT_SIZE}, and this is a {shape}"
            ));
        }
        if variant.constraints.contains(&Constraint::Windoku) && size != 9 {
            return refuse(format!("@windoku is for a 9×9, not a {shape}"));
        }
        if variant.constraints.contains(&Constraint::Disjoint) && !variant.has_boxes() {
            return refuse("@disjoint needs rectangular boxes, and this puzzle has none".into());
        }
        Ok((shape, variant))
    }
}

impl FromStr for VariantWords {
    type Err = Error;

    /// Reads a list such as `diagonal,anti-king`.
    fn from_str(list: &str) -> Result<Self, Error> {
        let mut words = Self::default();
        words.add_list(list, None)?;
        Ok(words)
    }
}

/// The words of a list. A comma before a cell goes on with its cage.
pub fn split_list(list: &str) -> impl Iterator<Item = &str> {
    list.split_whitespace().flat_map(|words| {
        let ends_word = |&comma: &usize| {
            !matches!(words.as_bytes()[comma + 1..], [b'r' | b'R', b'0'..=b'9', ..])
        };
        let ends = words.match_indices(',').map(|(at, _)| at).filter(ends_word).collect_vec();
        let starts = [0].into_iter().chain(ends.clone().into_iter().map(|end| end + 1));
        let spans = starts.zip(ends.into_iter().chain([words.len()]));
        spans.map(|(start, end)| &words[start..end]).filter(|word| !word.is_empty())
    })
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
    Ok(Division::Regions(cells().filter_map(number).collect(), symbols))
}

fn parse_cage(text: &str) -> Result<LooseCage, Error> {
    let usage =
        |what: String| Error::malformed(format!("{what}; a cage is written @cage=12:r1c1,r1c2"));
    let (sum, cells) = text.split_once(':').ok_or_else(|| usage("a colon is missing".into()))?;
    let sum = match sum {
        "" => None,
        _ => Some(sum.parse().map_err(|_| usage(format!("{} is not a sum", quoted(sum))))?),
    };
    let cell = |name: &str| {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some((row.parse().ok()?, column.parse().ok()?))
    };
    let cells = (cells.split(',').take(MAX_VARIANT_SIZE.pow(2) + 1))
        .map(|name| cell(name).ok_or_else(|| usage(format!("{} is not a cell", quoted(name)))));
    Ok(LooseCage { sum, cells: cells.try_collect()? })
}

impl LooseCage {
    fn fit(&self, shape: Shape) -> Result<Cage, Error> {
        let (size, mut cells) = (shape.size(), Vec::with_capacity(self.cells.len()));
        for &(row, column) in &self.cells {
            let refuse = |why: String| Err(Error::malformed(format!("r{row}c{column} {why}")));
            let (row, column) =
                (usize::from(row).wrapping_sub(1), usize::from(column).wrapping_sub(1));
            if row >= size || column >= size {
                return refuse(format!(
                    "is off the board: a {shape} goes from r1c1 to r{size}c{size}"
                ));
            }
            if cells.contains(&(row * size + column)) {
                return refuse("stands twice in its cage".into());
            }
            cells.push(row * size + column);
        }
        Ok(Cage { sum: self.sum, cells })
    }
}

/// The words of a variant, without their `@`.
pub(super) fn words(variant: &Variant, shape: Shape) -> impl Iterator<Item = String> {
    let division = match &variant.boxes {
        Boxes::Implied | Boxes::Stated => box_word(shape),
        Boxes::Absent => Some("latin".into()),
        Boxes::Regions(map) => {
            let symbol = |&region: &u8| Alphabet::symbol(None, value_of(region.into()));
            let row = |row: &[u8]| row.iter().map(symbol).collect::<String>();
            Some(format!("regions={}", map.chunks(shape.size()).map(row).join("/")))
        }
    };
    let constraints = variant.constraints.iter().map(|constraint| constraint.name().to_owned());
    let cages = variant.cages.iter().map(move |Cage { sum, cells }| {
        let names = cells.iter().map(|&cell| shape.cell_name(cell));
        format!("cage={}:{}", sum.iter().format(""), names.format(","))
    });
    division.into_iter().chain(constraints).chain(cages)
}

/// A reader assumes square boxes, so any others are stated.
fn box_word(shape: Shape) -> Option<String> {
    let (height, width) = (shape.box_height(), shape.box_width());
    (height != width).then(|| format!("box={height}x{width}"))
}

impl PuzzleView<'_> {
    /// The words of its variant, without their `@`.
    pub fn variant_words(self) -> impl Iterator<Item = String> {
        let boxes = self.variant.is_none().then(|| box_word(self.shape())).flatten();
        let rules = self.variant.into_iter().flat_map(move |variant| words(variant, self.shape()));
        boxes.into_iter().chain(rules)
    }
}
