//! The `csv` format, and what sheets put around a board: headings, spacers and margins.

use itertools::Itertools;

use crate::format::parse::{Entry, MIN_SYMBOLS, Row, Style};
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

/// Whether the first row is a caption such as `9 9`, or a heading that lacks its corner.
pub(super) fn has_caption(rows: &[Row<'_>], size: usize) -> bool {
    let [first, below @ ..] = rows else { return false };
    below.iter().map(Row::width).all_equal_value().is_ok_and(|width| width != first.width())
        && (first.width() < MIN_SYMBOLS || is_heading(first, size))
}

/// `1 2 3`, `0 1 2` or `A B C`.
fn counts_up(entries: impl Iterator<Item = Entry> + Clone) -> bool {
    let number = |entry: Entry| match entry {
        Entry::Symbol(letter @ b'A'..) => char::from(letter).to_digit(36).map(|it| it as usize - 9),
        _ => entry.number().filter(|_| entry.is_numeral()),
    };
    let counts_from = |first| entries.clone().zip(first..).all(|(it, due)| number(it) == Some(due));
    counts_from(0) || counts_from(1)
}

/// Whether a row stands twice running, unless all are the same, as on an empty board.
pub(super) fn may_have_doubled_row<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> bool {
    !rows.tuple_windows().map(|(a, b)| a.words().eq(b.words())).all_equal()
}

/// Drops the rows and columns that belong to no board of `size`, where it is clear which they are.
pub(super) fn trim(rows: &mut Vec<Row<'_>>, size: usize) {
    if rows.len() % size == 1 && has_caption(rows, size) {
        rows.remove(0);
    }
    if trim_columns(rows, size) && rows.len() > 1 && is_heading(&rows[0], size) {
        rows.remove(0);
        return;
    }
    if rows.len() == size {
        return;
    }
    let (first, is_empty) = (&rows[0], rows.iter().map(Row::is_empty).collect_vec());
    let with_first = lines_to_keep(&is_empty, size);
    let without_first =
        lines_to_keep(&is_empty[1..], size).map(|kept| [vec![false], kept].concat());
    let is_no_row = first.entries().any(|it| it.number().is_none());
    // Many a full grid starts with `1 2 3`.
    let is_full = || rows.iter().flat_map(Row::entries).all(|it| it.number() > Some(0));
    let is_underlined = rows.get(1).is_some_and(|second| second.start.line > first.start.line + 1);
    let kept = match is_heading(first, size) && !is_empty[0] && (is_underlined || !is_full()) {
        true if is_no_row || rows.len() == size + 1 && !is_empty[size] => without_first,
        // It may as well be a row, and an empty one the spare.
        true => with_first.xor(without_first),
        false => with_first,
    };
    let Some(kept) = kept else { return };
    // With a row doubled, the spare one is not where it seems.
    let boards = rows.iter().zip(&kept).filter_map(|(row, &is_kept)| is_kept.then_some(row));
    if is_no_row || !may_have_doubled_row(boards) {
        let mut kept = kept.into_iter();
        rows.retain(|_| kept.next() == Some(true));
    }
}

/// Returns whether the first column was the rows' headings.
fn trim_columns(rows: &mut [Row<'_>], size: usize) -> bool {
    // A list has a comma after every row but the last.
    let ends_empty = |row: &Row<'_>| row.entries().last() == Some(Entry::Empty);
    if let [above @ .., last] = rows
        && (last.width(), ends_empty(last)) == (size, false)
        && above.iter().all(|row| row.width() == size + 1 && ends_empty(row))
    {
        above.iter_mut().for_each(|row| row.tokens.truncate(size));
    }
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
