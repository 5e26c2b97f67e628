//! A drawing of where the clues stand.

use std::ops::Range;

use itertools::Itertools;

use crate::format::{ByteSet, is_border, split_symbols, split_words};
use crate::rules::VariantWords;
use crate::support::{Error, Position, counted, exact_sqrt};

/// The cells that hold clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CluePattern(Vec<bool>);

/// Splits a line of a drawing into cells, and says of each whether it is a clue.
type Reading = fn(&str) -> Vec<bool>;

/// A character is a cell; or bars only part the boxes; or a word is a cell, as in `12 0 7`.
const READINGS: [Reading; 3] = [
    |line| clues(line, split_symbols(line.as_bytes(), ByteSet::of(b" \t"))),
    |line| clues(line, split_symbols(line.as_bytes(), ByteSet::of(DIVIDERS))),
    |line| clues(line, split_words(line.as_bytes(), ByteSet::of(DIVIDERS))),
];
const DIVIDERS: &[u8] = b" \t|,";

fn clues(line: &str, cells: impl Iterator<Item = Range<usize>>) -> Vec<bool> {
    cells.map(|cell| line[cell].contains(|symbol| !matches!(symbol, '.' | '0'))).collect()
}

/// An empty line, or a border such as `+---+---+`. Other strokes may be clues.
fn is_decoration(line: &str) -> bool {
    line.trim().is_empty()
        || line.contains("--") && !line.contains('.') && is_border(line.as_bytes())
}

/// Whether a word is one of a variant. `@box` is the only one that puzzles state unasked.
fn is_rule(word: &str) -> bool {
    word.strip_prefix('@')
        .is_some_and(|word| !word.starts_with("box=") && VariantWords::is_known(word))
}

impl CluePattern {
    /// Reads N rows of N cells, in which anything but `.` and `0` is a clue.
    pub(crate) fn read(drawing: &str) -> Result<Self, Error> {
        let drawing = drawing.replace(|symbol: char| symbol.is_whitespace() && symbol != '\n', " ");
        let mut lines = Vec::new();
        for (number, line) in (1..)
            .zip(drawing.trim_start_matches('\u{FEFF}').lines())
            .filter(|(_, line)| !is_decoration(line))
        {
            let refuse = |why| Position::start_of(number).malformed(why);
            if line.contains('\0') {
                return Err(refuse("the line holds binary data, not text"));
            }
            if line.split_whitespace().any(is_rule) {
                return Err(refuse("a pattern is only the places of the clues, without a variant"));
            }
            lines.push((number, line));
        }
        let square = READINGS.into_iter().find_map(|read| Self::square(&lines, read));
        square.or_else(|| Self::one_line(&lines)).ok_or_else(|| explain(&lines))
    }

    /// The number of rows.
    pub(crate) fn size(&self) -> usize {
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
        let cells = READINGS[0](line.split_whitespace().find(|word| !word.starts_with("@box="))?);
        (cells.len() >= 16 && exact_sqrt(cells.len()).is_some()).then_some(Self(cells))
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
