//! What spreadsheets put around a board: headings, spacer rows and margins.

use itertools::Itertools;

use super::row::{Mark, Row, Style};

/// Cuts a run of rows into boards of `size` rows, if that can be done in only one way.
/// Rows that belong to no board are dropped; on failure, `rows` is left as it was.
pub(super) fn cut(rows: &mut Vec<Row>, size: usize) -> bool {
    if has_spare_row_at_either_end(rows, size) {
        return false;
    }
    let Some(kept) = rows_to_keep(rows, size).or_else(|| {
        let below = rows.split_first().filter(|(first, _)| is_heading(first, size))?.1;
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
fn has_spare_row_at_either_end(rows: &[Row], size: usize) -> bool {
    let [first, inner @ .., last] = rows else { return false };
    rows.len() - 1 == size
        && last.filler().is_some()
        && is_heading(first, size)
        && inner.iter().flat_map(Row::marks).any(|mark| mark.number() == Some(0))
}

/// An empty row is a spacer or a row of blanks, and only the count of rows can tell which.
fn rows_to_keep(rows: &[Row], size: usize) -> Option<Vec<bool>> {
    let count = rows.len();
    if count <= size {
        return (count == size).then(|| vec![true; count]);
    }
    let is_filled: Vec<bool> = rows.iter().map(|row| row.filler().is_none()).collect();
    let keeping = |is_kept: &dyn Fn(usize) -> bool| {
        let kept: Vec<bool> = (0..count).map(is_kept).collect();
        let loses_nothing = (0..count).all(|index| kept[index] || !is_filled[index]);
        let total = kept.iter().filter(|&&kept| kept).count();
        (loses_nothing && total > 0 && total.is_multiple_of(size)).then_some(kept)
    };
    let one_between_boards =
        || keeping(&|index| index % (size + 1) != size).filter(|_| count > 2 * size);
    let none = || keeping(&|_| true);
    let are_evenly_spaced = || {
        is_filled.split(|&filled| !filled).map(<[bool]>::len).filter(|&rows| rows > 0).all_equal()
    };
    let all_empty_ones = || keeping(&|index| is_filled[index]).filter(|_| are_evenly_spaced());
    let above = || keeping(&|index| index >= count - size).filter(|_| is_filled[count - 1]);
    let below = || keeping(&|index| index < size).filter(|_| is_filled[0]);
    one_between_boards().or_else(none).or_else(all_empty_ones).or_else(above).or_else(below)
}

/// A first row that numbers the columns or gives the size.
pub(super) fn is_heading(row: &Row, size: usize) -> bool {
    let written = row.marks().filter(|&mark| mark != Mark::Empty);
    let gives_size = (1..=2).contains(&written.clone().count())
        && written.clone().all(|mark| mark.number() == Some(size));
    gives_size || written.clone().count() == size && counts_up(written)
}

/// `1 2 3`, `0 1 2` or `A B C`.
fn counts_up(marks: impl Iterator<Item = Mark> + Clone) -> bool {
    let numbers = |first| {
        marks.clone().zip(first..).all(|(mark, n)| mark.number() == Some(n) && mark != Mark::Empty)
    };
    let letters =
        || marks.clone().zip(b'A'..=u8::MAX).all(|(mark, letter)| mark == Mark::Symbol(letter));
    numbers(1) || numbers(0) || letters()
}

/// Drops the columns beside a board that are empty or number its rows, if it is clear which.
pub(super) fn trim_margins(board: &mut [Row], size: usize) {
    let Some(width) = board.iter().map(Row::width).max().filter(|&width| width > size) else {
        return;
    };
    let wide = || board.iter().filter(|row| row.width() == width);
    if wide().any(|row| row.style != Style::Delimited) {
        return;
    }
    let column = |index: usize| wide().map(move |row| row.tokens[index].mark);
    let is_empty = |&index: &usize| column(index).all(|mark| mark == Mark::Empty);
    // A margin on the left is in every row; a comma at the end of the line may not be.
    let left = match wide().count() == board.len() {
        true if counts_up(column(0)) => 1,
        true => (0..width).take_while(is_empty).count(),
        false => 0,
    };
    let (right, excess) = ((0..width).rev().take_while(is_empty).count(), width - size);
    // The board can start anywhere from `earliest` to `latest`, so they must agree.
    let (earliest, latest) = (excess.saturating_sub(right), left.min(excess));
    if earliest == latest {
        for row in board.iter_mut().filter(|row| row.width() == width) {
            row.tokens.truncate(earliest + size);
            row.tokens.drain(..earliest);
        }
    }
}
