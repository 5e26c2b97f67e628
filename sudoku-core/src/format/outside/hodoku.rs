//! HoDoKu's library lines, `:technique:digits:cells:removed:...`, and the shorter `cells:removed`.
//!
//! `removed` lists struck candidates, each as three digits: value, row and column.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::name::Format;
use crate::format::parse::bytes::{count, quote};
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::text::{label, line};
use crate::model::Marks;
use crate::support::Error;

/// A line without removed candidates is an ordinary one, and is declined.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let line = lines.next().filter(|line| line.text.contains(&b':'))?;
    let is_library = line.text.starts_with(b":") && count(line.text, |byte| byte == b':') >= 4;
    let mut fields = line.text.split_str(":");
    let start = fields.by_ref().take(if is_library { 3 } else { 0 }).map(|it| it.len() + 1).sum();
    let (cells, removed) = fields.next_tuple()?;
    let is_list = || {
        cells.contains(&b'+')
            && !cells.trim_ascii().iter().any(u8::is_ascii_whitespace)
            && removed.iter().all(|byte| b"0123456789 ".contains(byte))
    };
    (cells.len() >= 81 && !removed.trim_ascii().is_empty() && (is_library || is_list()))
        .then_some(())?;
    found.push(parse(line, start, cells, removed, options));
    Some(())
}

fn parse(
    line: Line<'_>,
    start: usize,
    cells: &[u8],
    removed: &[u8],
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let mut puzzle = line::read_word(cells.trim_ascii(), line.position(start), options)?;
    let mut masks = vec![(1 << 9) - 1; 81];
    for word in removed.fields_with(char::is_whitespace) {
        let digits = word.iter().map(|&digit| Some(options.value_of(digit, 9)? - 1));
        let (81, Some((Some(digit), Some(row), Some(column)))) =
            (puzzle.grid.cells.len(), digits.collect_tuple())
        else {
            return Err(line.position(start + cells.len() + 1).malformed(format!(
                "{} is not a removed candidate of a 9×9: its value, row and column, as in 415",
                quote(word)
            )));
        };
        if puzzle.grid.cells[row * 9 + column] == 0 {
            masks[row * 9 + column] &= !(1 << digit);
        }
    }
    puzzle.marks = Some(Marks::new(masks));
    let label =
        label::around(line, std::iter::once(start..start + cells.len() + 1 + removed.len()))?;
    Ok(Parsed::new(puzzle, line.start, Format::Line).labelled(&label))
}
