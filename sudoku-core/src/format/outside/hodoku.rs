//! HoDoKu's library lines, `:technique:digits:cells:removed:...`, and the shorter `cells:removed`.
//!
//! `removed` lists struck candidates, each as three digits: value, row and column.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::parse::{Line, Lines, Step, count, quote};
use crate::format::text::{label, line};
use crate::model::{Marks, Puzzle};
use crate::support::Error;

/// A line without removed candidates is an ordinary one, and is declined.
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let line = lines.next().filter(|line| line.text.contains(&b':'))?;
    let is_library = line.text.starts_with(b":") && count(line.text, |byte| byte == b':') >= 4;
    let mut fields = line.text.split_str(":");
    let start = fields.by_ref().take(if is_library { 3 } else { 0 }).map(|it| it.len() + 1).sum();
    let (cells, removed) = fields.next_tuple()?;
    let is_list = cells.contains(&b'+')
        && !cells.trim_ascii().iter().any(u8::is_ascii_whitespace)
        && removed.iter().all(|byte| b"0123456789 ".contains(byte));
    (cells.len() >= 81 && !removed.trim_ascii().is_empty() && (is_library || is_list))
        .then_some(())?;
    let (middle, end) = (start + cells.len() + 1, start + cells.len() + 1 + removed.len());
    let puzzle = line::read_word(Line { text: cells.trim_ascii(), ..line.after(start) });
    let puzzle = puzzle.and_then(|puzzle| strike(puzzle, line.part(middle..end)));
    Some(label::attach(puzzle, line, Some(start..end)).into())
}

fn strike(puzzle: Puzzle, removed: Line<'_>) -> Result<Puzzle, Error> {
    let (cells, mut masks) = (&puzzle.grid.cells, vec![(1 << 9) - 1; 81]);
    for word in removed.text.fields_with(char::is_whitespace) {
        let digits = word.iter().map(|&digit| Some(removed.options.value_of(digit, 9)? - 1));
        let (81, Some([Some(digit), Some(row), Some(column)])) =
            (cells.len(), digits.collect_array())
        else {
            let why = "is not a removed candidate of a 9×9: its value, row and column, as in 415";
            return Err(removed.start.malformed(format!("{} {why}", quote(word))));
        };
        masks[row * 9 + column] &= !(u64::from(cells[row * 9 + column] == 0) << digit);
    }
    Ok(Puzzle { marks: Some(Marks::new(masks)), ..puzzle })
}
