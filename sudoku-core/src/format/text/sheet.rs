//! The `csv` format, and what sheets put around a board: headings, spacers and margins.

use itertools::Itertools;

use crate::format::parse::{Entry, Row, Style};
use crate::model::GridView;
use crate::support::{push_number, replace_last};

/// The columns that a sheet may have besides those of its board.
pub(super) const MAX_MARGINS: usize = 2;

/// Whether a first row may name the columns or give the size.
pub(super) fn is_heading(row: &Row<'_>, size: usize) -> bool {
    let is_name = |entry, word: &[u8]| entry == Entry::Unreadable && !word[0].is_ascii_digit();
    let cells = row.entries().zip(row.words());
    let written = cells.filter(|&(entry, word)| entry != Entry::Empty && !is_name(entry, word));
    let mut written = written.map(|(entry, _)| entry);
    match written.clone().count() {
        0..=2 => written.all(|entry| entry.number() == Some(size)),
        count => count == size && counts_up(written),
    }
}

/// `1 2 3`, `0 1 2` or `A B C`.
fn counts_up(entries: impl Iterator<Item = Entry> + Clone) -> bool {
    let is = |(entry, number): (Entry, usize)| entry.is_numeral() && entry.number() == Some(number);
    let is_letter = |(entry, letter)| matches!(entry, Entry::Symbol(symbol) if symbol.to_ascii_uppercase() == letter);
    entries.clone().zip(1..).all(is)
        || entries.clone().zip(0..).all(is)
        || entries.zip((b'A'..=b'Z').cycle()).all(is_letter)
}

/// Whether a row stands twice running.
pub(super) fn may_have_doubled_row<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> bool {
    rows.tuple_windows().any(|(a, b)| a.words().eq(b.words()))
}

/// Drops the rows and columns that belong to no board of `size`, where it is clear which they are.
pub(super) fn trim(rows: &mut Vec<Row<'_>>, size: usize, is_first_underlined: bool) {
    let has_row_headings = trim_columns(rows, size);
    if rows.len() == size && !has_row_headings {
        return;
    }
    let is_empty = rows.iter().map(Row::is_empty).collect_vec();
    let first = &rows[0];
    let is_marked =
        is_first_underlined || has_row_headings || first.entries().any(Entry::is_letter);
    let without_first = || Some([vec![false], lines_to_keep(&is_empty[1..], size)?].concat());
    let has_blanks = |row: &Row<'_>| row.entries().any(|entry| entry.number() == Some(0));
    let kept = match is_heading(first, size) {
        true if has_row_headings => Some((0..rows.len()).map(|index| index > 0).collect()),
        true if is_marked => without_first(),
        // A heading above a board whose last row is blank, or a board above a spacer?
        true if !is_empty[0]
            && is_empty[rows.len() - 1]
            && rows.iter().take(size).any(has_blanks) =>
        {
            None
        }
        true if !is_empty[0] && !is_empty[rows.len() - 1] && !rows.len().is_multiple_of(size) => {
            without_first()
        }
        _ => lines_to_keep(&is_empty, size),
    };
    let Some(kept) = kept else { return };
    // With a row doubled, the spare one is not where it seems.
    let boards = rows.iter().zip(&kept).filter_map(|(row, &is_kept)| is_kept.then_some(row));
    if kept.contains(&true) && !may_have_doubled_row(boards) {
        let mut kept = kept.into_iter();
        rows.retain(|_| kept.next() == Some(true));
    }
}

/// Returns whether the first column was the rows' headings.
fn trim_columns(rows: &mut [Row<'_>], size: usize) -> bool {
    let width = rows[0].width();
    // Nothing sets the first symbol of a bare word apart.
    let is_word = |row: &Row<'_>| row.style == Style::Compact && row.text.len() == width;
    let is_alike = |row: &Row<'_>| row.width() == width && !is_word(row);
    if width <= size || width > size + MAX_MARGINS || !rows.iter().all(is_alike) {
        return false;
    }
    let column = |index: usize| rows.iter().map(move |row| row.tokens[index].entry);
    // The corner is above the rows' headings.
    let headings = column(0).skip(usize::from(rows.len() > size)).filter(|&it| it != Entry::Empty);
    let has_headings = headings.clone().count() >= size - 1
        && (counts_up(headings.clone()) || headings.into_iter().all(|it| it == Entry::Unreadable));
    let is_empty = |index| column(index).all(|entry| entry == Entry::Empty);
    let are_empty = (usize::from(has_headings)..width).map(is_empty).collect_vec();
    let Some(kept) = lines_to_keep(&are_empty, size) else { return false };
    for row in rows {
        let mut kept = has_headings.then_some(&false).into_iter().chain(&kept);
        row.tokens.retain(|_| kept.next() == Some(&true));
    }
    has_headings
}

/// An empty row or column is a spacer or all blanks, and only their number can tell which.
fn lines_to_keep(is_empty: &[bool], size: usize) -> Option<Vec<bool>> {
    let count = is_empty.len();
    let keeping = |is_kept: &dyn Fn(usize) -> bool| {
        let kept = (0..count).map(is_kept).collect_vec();
        let loses_nothing = (0..count).all(|index| kept[index] || is_empty[index]);
        let total = kept.iter().filter(|&&is_kept| is_kept).count();
        (loses_nothing && total > 0 && total.is_multiple_of(size)).then_some(kept)
    };
    let between_boards =
        |place| keeping(&|index| index % (size + 1) != place).filter(|_| count > 2 * size);
    between_boards(size)
        .or_else(|| between_boards(0))
        .or_else(|| keeping(&|_| true))
        .or_else(|| keeping(&|index| !is_empty[index]))
        .or_else(|| keeping(&|index| index + size >= count).filter(|_| !is_empty[count - 1]))
        .or_else(|| keeping(&|index| index < size).filter(|_| !is_empty[0]))
}

pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    for row in grid.rows() {
        for &value in row {
            match value {
                0 => out.push(b','),
                _ => push_number(out, value.into(), b','),
            }
        }
        replace_last(out, b'\n');
    }
}
