//! Why a run of rows makes no boards. This runs only after that is certain.

use itertools::Itertools;

use super::line;
use super::run::Run;
use crate::format::parse::{Layout, Parsed, Row, Style, check_widths, contains, whole_number};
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
    let layout = if run.size_line.is_some() { Layout::SizedRows } else { Layout::Other };
    Parsed { layout, may_be_rules, ..error.into() }
}

fn cause(run: &Run<'_>, is_even: bool) -> Option<Error> {
    let (rows, first) = (&run.rows[..], &run.rows[0]);
    let say = |message: &str| Some(Error::malformed(message));
    if run.is_over_limit() {
        return say(
            "these rows are over the limit of 4 million cells; put an empty line after each board",
        );
    }
    let is_padded =
        |row: &Row<'_>| row.text.len() == first.text.len() && row.bytes.has_only(b"01A |");
    let is_sparse = first.options.is_size(first.text.len())
        && !first.has_width_of_board()
        && contains(&first.text, b"  ");
    if (is_sparse || rows.len() > 3 && !is_even) && rows.iter().all(is_padded) {
        return say("a blank needs a sign, such as a dot, and not a space");
    }
    let is_word = |row: &Row<'_>| row.style == Style::Compact && !row.bytes.has(b' ');
    if rows.len() == 1 && is_word(first) && run.size_line.is_none() {
        return line::read_symbols(first).err();
    }
    // A number such as -1 may end the list.
    let is_triple = |row: &Row<'_>| row.width() == 3 && row.is_bare_numbers();
    let listed = &rows[..rows.len() - usize::from(rows[rows.len() - 1].width() < 3)];
    if listed.len() > 3 && run.size != Some(rows.len()) && listed.iter().all(is_triple) {
        return say("triples need two lines above them: the size, and their count");
    }
    let is_meant = |&size: &usize| {
        let fitting = rows.iter().filter(|row| row.width() == size).count();
        run.size_line.is_some() || 2 * fitting > rows.len() || fitting > 0 && rows.len() == size
    };
    if let Some(size) = run.size.filter(is_meant) {
        return check_widths(rows, size).err().or_else(|| Some(wrong_count(rows, size)));
    }
    // They may be a board of a size that cannot be.
    let stated = whole_number(first.text.trim_ascii()).filter(|&size| size > MAX_SIZE);
    let stated = stated.filter(|_| rows.get(1).is_some_and(|second| !is_word(second)));
    let size = stated.or((is_even && first.width() == rows.len()).then_some(rows.len()))?;
    first.options.empty_puzzle(size).err()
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
