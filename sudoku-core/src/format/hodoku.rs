//! HoDoKu's library lines, `:technique:digits:cells:removed:...`, and the shorter `cells:removed`.
//!
//! `removed` lists struck candidates, each as three digits: value, row and column.

use std::ops::Range;

use itertools::Itertools;

use super::line::{label_of, read_word};
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::source::{Line, count, is_space};
use super::word::{self, Likeness};
use crate::model::{Marks, Shape};
use crate::support::Error;

pub(super) fn detect(line: &Line<'_>, _: Option<usize>, options: &ReadOptions) -> bool {
    cells_and_removed(line, options).is_some()
}

pub(super) fn read(line: &Line<'_>, options: &ReadOptions, found: &mut Findings) {
    found
        .puzzles
        .extend(cells_and_removed(line, options).map(|fields| parse(line, fields, options)));
}

/// A line without removed candidates is an ordinary one.
fn cells_and_removed(line: &Line<'_>, options: &ReadOptions) -> Option<[Range<usize>; 2]> {
    memchr::memchr(b':', &line.bytes)?;
    let is_library =
        line.trimmed().starts_with(b":") && count(&line.bytes, |byte| byte == b':') >= 4;
    let fields =
        line.fields(line.whole(), |byte| byte == b':').map(|field| line.trim(field, is_space));
    let (cells, removed) = fields.skip(if is_library { 3 } else { 0 }).next_tuple()?;
    let [cell_text, removed_text] = [&cells, &removed].map(|field| &line.bytes[field.clone()]);
    let is_list = || {
        cell_text.contains(&b'+') && removed_text.iter().all(|byte| b"0123456789 ".contains(byte))
    };
    let is_puzzle = || word::likeness(cell_text, options) == Some(Likeness::Sure);
    (!removed.is_empty() && (is_library || is_list()) && is_puzzle()).then_some([cells, removed])
}

fn parse(
    line: &Line<'_>,
    [cells, removed]: [Range<usize>; 2],
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let mut puzzle = read_word(line, cells.clone(), options)?;
    let size = Shape::CLASSIC.size();
    let mut masks = vec![(1 << size) - 1; size * size];
    for word in line.words(removed.clone(), is_space) {
        let digits =
            line.bytes[word.clone()].iter().map(|&digit| Some(options.value_of(digit, size)? - 1));
        let (true, Some((Some(digit), Some(row), Some(column)))) =
            (puzzle.grid.shape.size() == size, digits.collect_tuple())
        else {
            return Err(line.position(word.start).malformed(format!(
                "{} is not a removed candidate of a 9×9: its value, row and column, as in 415",
                line.quote(word)
            )));
        };
        if puzzle.grid.cells[row * size + column] == 0 {
            masks[row * size + column] &= !(1 << digit);
        }
    }
    puzzle.marks = Some(Marks::new(masks));
    let label = label_of(line, &[0..cells.start, removed.end..line.bytes.len()]);
    Ok(Parsed::new(puzzle, line.number(), Format::Line).labelled(label))
}
