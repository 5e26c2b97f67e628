//! The `csv` format: a sheet of cells, and what spreadsheets put around a board: headings, spacer
//! rows and margins.

use itertools::Itertools;

use super::row::{Row, Style, counts_up};
use super::token::Entry;
use crate::model::GridView;
use crate::support::{push_number, replace_last};

/// The columns that a sheet may have beside its board.
pub(super) const MAX_MARGINS: usize = 2;

/// Reads a 9×9 whose cells are single digits or empty, and returns its length. Whether a cell is
/// empty cannot be predicted, so nothing here branches on that.
#[inline]
pub(super) fn read_digits(text: &[u8], delimiter: u8, cells: &mut [u16; 81]) -> Option<usize> {
    let mut ends = [delimiter; 81];
    ends.iter_mut().skip(8).step_by(9).for_each(|end| *end = b'\n');
    let (mut cell, mut value, mut is_regular, mut follows_digit) = (0, 0, true, false);
    for (at, &byte) in text.iter().enumerate().take(2 * cells.len()) {
        let (digit, end) = (byte.wrapping_sub(b'0'), ends[cell]);
        let is_digit = digit <= 9;
        is_regular &= (byte == end) | (is_digit & !follows_digit);
        cells[cell] = value;
        (value, follows_digit) = (u16::from(digit) * u16::from(is_digit), is_digit);
        cell += usize::from(!is_digit);
        if cell == cells.len() {
            return is_regular.then_some(at + 1);
        }
    }
    None
}

/// Cuts a run of rows into boards of `size` rows, if that can be done in only one way. Rows that
/// belong to no board are dropped; on failure, `rows` is left as it was.
pub(super) fn cut(rows: &mut Vec<Row<'_>>, size: usize) -> bool {
    if rows.len() == size {
        return true;
    }
    let is_heading = |first: &Row<'_>| first.is_heading(size) || first.is_empty();
    // Markdown has a rule below its row of headings, and no other.
    let has_underlined_heading = rows.len() == size + 1
        && is_heading(&rows[0])
        && rows[0].is_underlined
        && !rows[1].is_underlined;
    if has_underlined_heading {
        rows.remove(0);
        return true;
    }
    if has_spare_row_at_either_end(rows, size) {
        return false;
    }
    let Some(kept) = rows_to_keep(rows, size).or_else(|| {
        let below = rows.split_first().filter(|(first, _)| first.is_heading(size))?.1;
        Some([vec![false], rows_to_keep(below, size)?].concat())
    }) else {
        return false;
    };
    let mut kept = kept.into_iter();
    rows.retain(|_| kept.next() == Some(true));
    true
}

/// A heading above a board whose last row is blank, or a board above a spacer? Only a finished
/// grid, which has no blank row, settles it.
fn has_spare_row_at_either_end(rows: &[Row<'_>], size: usize) -> bool {
    let [first, inner @ .., last] = rows else { return false };
    rows.len() - 1 == size
        && last.is_empty()
        && first.is_heading(size)
        && inner.iter().flat_map(|row| row.entries()).any(|entry| entry.number() == Some(0))
}

/// An empty row is a spacer or a row of blanks, and only the count of rows can tell which.
fn rows_to_keep(rows: &[Row<'_>], size: usize) -> Option<Vec<bool>> {
    let count = rows.len();
    if count <= size {
        return (count == size).then(|| vec![true; count]);
    }
    let is_filled: Vec<bool> = rows.iter().map(|row| !row.is_empty()).collect();
    let keeping = |is_kept: &dyn Fn(usize) -> bool| {
        let kept: Vec<bool> = (0..count).map(is_kept).collect();
        let loses_nothing = (0..count).all(|index| kept[index] || !is_filled[index]);
        let total = kept.iter().filter(|&&kept| kept).count();
        (loses_nothing && total > 0 && total.is_multiple_of(size)).then_some(kept)
    };
    let one_in_each =
        |place| keeping(&|index| index % (size + 1) != place).filter(|_| count > 2 * size);
    let none = || keeping(&|_| true);
    let are_evenly_spaced = || {
        is_filled.split(|&filled| !filled).map(<[bool]>::len).filter(|&rows| rows > 0).all_equal()
    };
    let all_empty_ones = || keeping(&|index| is_filled[index]).filter(|_| are_evenly_spaced());
    let above = || keeping(&|index| index >= count - size).filter(|_| is_filled[count - 1]);
    let below = || keeping(&|index| index < size).filter(|_| is_filled[0]);
    one_in_each(size)
        .or_else(|| one_in_each(0))
        .or_else(none)
        .or_else(all_empty_ones)
        .or_else(above)
        .or_else(below)
}

/// Drops the columns beside a board that are empty or head its rows, if it is clear which.
pub(super) fn trim_margins(board: &mut [Row<'_>], size: usize) {
    let Some(width) = board.iter().map(|row| row.width()).max().filter(|&width| width > size)
    else {
        return;
    };
    let wide = || board.iter().filter(|row| row.width() == width);
    let column = |index: usize| wide().map(move |row| row.tokens[index].entry);
    let is_empty = |&index: &usize| column(index).all(|entry| entry == Entry::Empty);
    let has_headings = wide().all(|row| row.style != Style::Compact)
        && (counts_up(column(0)) || column(0).all(|entry| matches!(entry, Entry::Unreadable(_))));
    // A margin on the left is in every row; a comma at the end of the line may not be.
    let left = match wide().count() == board.len() {
        true if has_headings => 1,
        true => (0..width).take_while(is_empty).count(),
        false => 0,
    };
    let (right, excess) = ((0..width).rev().take_while(is_empty).count(), width - size);
    // The board can start anywhere from `earliest` to `latest`, so they must agree. Headings
    // leave no doubt, even beside a board whose last column is blank.
    let (earliest, latest) = (excess.saturating_sub(right), left.min(excess));
    if earliest == latest || has_headings && left == 1 && earliest < latest {
        for row in board.iter_mut().filter(|row| row.width() == width) {
            row.tokens = &row.tokens[latest..latest + size];
        }
    }
}

pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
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
