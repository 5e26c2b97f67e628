//! A drawing of where the clues stand.

use itertools::Itertools;

use crate::support::{Error, Position, counted};

/// The cells that hold clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CluePattern(Vec<bool>);

/// Splits a line of a drawing into cells, and says of each whether it is a clue.
type Reading = fn(&str) -> Vec<bool>;

/// A character is a cell; or bars only part the boxes; or a word is a cell, as in `12 0 7`.
const READINGS: [Reading; 3] = [
    |line| characters(line, &[]),
    |line| characters(line, &['|', ',']),
    |line| {
        let words = line.split([' ', '\t', ',', '|']).filter(|word| !word.is_empty());
        words.map(|word| !word.trim_matches(BLANKS).is_empty()).collect()
    },
];
const BLANKS: [char; 2] = ['.', '0'];

fn characters(line: &str, dividers: &[char]) -> Vec<bool> {
    let cells = line.chars().filter(|symbol| !symbol.is_whitespace() && !dividers.contains(symbol));
    cells.map(|symbol| !BLANKS.contains(&symbol)).collect()
}

/// An empty line, or a border such as `+---+---+`.
fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.contains("--") && line.chars().all(|symbol| "-+|*: ".contains(symbol))
}

impl CluePattern {
    /// Reads N rows of N cells, in which anything but `.` and `0` is a clue.
    pub fn read(drawing: &[u8]) -> Result<Self, Error> {
        if drawing.contains(&0) {
            return Err(Error::malformed("a pattern is text in UTF-8, and this is not"));
        }
        let drawing = String::from_utf8_lossy(drawing);
        let lines = (1..).zip(drawing.trim_start_matches('\u{FEFF}').lines());
        let lines = lines.filter(|(_, line)| !is_decoration(line)).collect_vec();
        let square = READINGS.into_iter().find_map(|read| Self::square(&lines, read));
        square.or_else(|| Self::one_line(&lines)).ok_or_else(|| explain(&lines))
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    pub(super) fn clues(&self) -> usize {
        self.0.iter().filter(|&&is_clue| is_clue).count()
    }

    pub(super) fn has(&self, cell: usize) -> bool {
        self.0[cell]
    }

    /// The square that the last lines make. A title or a size may stand above it.
    fn square(lines: &[(u64, &str)], read: Reading) -> Option<Self> {
        let size = read(lines.last()?.1).len();
        let (above, rows) = lines.split_at(lines.len().checked_sub(size)?);
        let is_row = |&(_, line): &(u64, &str)| read(line).len() == size;
        let is_square = size > 1 && rows.iter().all(is_row) && !above.iter().any(is_row);
        is_square.then(|| Self(rows.iter().flat_map(|&(_, row)| read(row)).collect()))
    }

    /// All the cells in one word, which a label may follow.
    fn one_line(lines: &[(u64, &str)]) -> Option<Self> {
        let [(_, line)] = lines else { return None };
        let cells = characters(line.split_whitespace().next()?, &[]);
        (cells.len() >= 16 && cells.len().isqrt().pow(2) == cells.len()).then_some(Self(cells))
    }
}

/// Why these lines are no square.
fn explain(lines: &[(u64, &str)]) -> Error {
    let widths = lines.iter().map(|&(_, line)| READINGS[1](line).len()).collect_vec();
    let commonest = widths.iter().copied().counts().into_iter().map(|(a, b)| (b, a)).max();
    let Some((rows, width)) = commonest else { return Error::malformed("no pattern is drawn") };
    match widths.iter().rposition(|&own| own != width) {
        Some(odd) if rows < width || odd > 0 => Position::start_of(lines[odd].0).malformed(
            format!("{}, but most rows of the pattern have {width}", counted(widths[odd], "cell")),
        ),
        _ => Position::start_of(lines[0].0).malformed(format!(
            "{} of {}, but a pattern is one square",
            counted(rows, "row"),
            counted(width, "cell")
        )),
    }
}
