//! Why a run of rows makes no boards. This runs only after that is certain.

use itertools::Itertools;

use super::line;
use super::run::Run;
use crate::format::parse::{Layout, Parsed, Row, Style, check_widths, whole_number};
use crate::model::MAX_SIZE;
use crate::support::{Error, Remedy, counted};

/// The error for a run. Rows that look like no board at all may be someone's cages or regions.
pub(super) fn explain(run: &Run<'_>) -> Parsed {
    let (count, first) = (run.rows.len(), &run.rows[0]);
    let is_even = count > 3 && run.rows.iter().map(Row::width).all_equal();
    let what = if is_even { counted(first.width(), "cell") } else { "numbers".into() };
    let no_puzzle =
        || Error::malformed(format!("{} of {what}, and no puzzle", counted(count, "line")));
    let cause = cause(run, is_even);
    let may_be_rules = cause.is_none();
    let error = cause.unwrap_or_else(no_puzzle).at_any(run.size_line.or(Some(first.start)));
    let layout = run.size_line.map_or(Layout::Other, |_| run.layout());
    Parsed { layout, may_be_rules, ..error.into() }
}

fn cause(run: &Run<'_>, is_even: bool) -> Option<Error> {
    let (rows, first) = (&run.rows[..], &run.rows[0]);
    let is_word = |row: &Row<'_>| row.style == Style::Compact;
    let is_padded =
        |row: &Row<'_>| row.text.len() == first.text.len() && row.bytes.has_only(b"01A |");
    let are_near = |size| {
        let fitting = rows.iter().filter(|row| row.width() == size).count();
        2 * fitting > rows.len() || fitting > 0 && rows.len() == size
    };
    let message = match (run.size.filter(|&size| run.size_line.is_some() || are_near(size)), rows) {
        _ if run.is_over_limit() => {
            "these rows are over the limit of 4 million cells; put an empty line after each board"
        }
        (_, [_, _, _, _, ..]) if !is_even && rows.iter().all(is_padded) => {
            "a blank needs a sign, such as a dot, and not a space"
        }
        (_, [word]) if is_word(word) && !word.bytes.has(b' ') && run.size_line.is_none() => {
            return line::read_symbols(word).err();
        }
        (Some(size), _) => {
            return check_widths(rows, size).err().or_else(|| Some(wrong_count(rows, size)));
        }
        _ if is_even && first.width() == 3 && rows.iter().all(Row::is_bare_numbers) => {
            "triples need two lines above them: the size, and their count"
        }
        _ if is_even && first.width() == rows.len() => {
            return first.options.empty_puzzle(rows.len()).err();
        }
        (_, [_, second, ..]) if !is_word(second) => {
            let size = whole_number(first.text.trim_ascii()).filter(|&size| size > MAX_SIZE)?;
            return first.options.empty_puzzle(size).err();
        }
        _ => return None,
    };
    Some(Error::malformed(message))
}

fn wrong_count(rows: &[Row<'_>], size: usize) -> Error {
    let (count, Row { style, options, bytes, .. }) = (rows.len(), &rows[0]);
    let hint = match count > size {
        true if rows.iter().any(Row::is_empty) => {
            "; it is not clear which of the empty rows belong to it"
        }
        true if count > size + 1 => {
            "; if these are several puzzles, put an empty line between them"
        }
        false if bytes.has(b'|') && !bytes.has_any(b"0.") => {
            "; a blank needs a sign, such as a dot"
        }
        _ => "",
    };
    let found = counted(count, "row");
    let error = Error::malformed(format!("{found}, but a {size}×{size} has {size}{hint}"));
    match options.size_with_cells(size).filter(|_| count < size && *style == Style::Compact) {
        Some(small) => error.with_remedy(Remedy::LinesOrRows(small)),
        None => error,
    }
}
