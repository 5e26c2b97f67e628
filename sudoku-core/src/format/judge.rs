//! Tells a row of cells, even a mistyped one, from prose and from figures.

use super::options::ReadOptions;
use super::row::{Row, Style};
use super::source::is_blank_sign;
use super::token::Entry;
use super::word::{MIN_SYMBOLS, starts_like_grid};

/// How much a line looks like a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Judgement {
    Row,
    /// It is a row only if there are rows around it.
    Doubtful,
    Prose,
}

/// `size` is that of the board being read, if one is.
pub(super) fn judge(row: Row<'_>, size: Option<usize>, options: &ReadOptions) -> Judgement {
    let is_plain = |entry: &Entry| match *entry {
        Entry::Symbol(symbol) => options.is_plain(symbol),
        entry => !matches!(entry, Entry::Unreadable(_)),
    };
    let written = row.entries().filter(|&entry| entry != Entry::Empty);
    let total = written.clone().count();
    let plain = written.clone().filter(is_plain).count();
    let letters = written.filter(|entry| entry.is_letter() && !is_plain(entry)).count();
    let others = total - plain - letters;

    let is_sure = match (letters, others) {
        (0, 0) => row.width() > 0 && are_cells(row, options),
        (_, 0) => are_lettered_cells(row, options),
        _ => false,
    };
    let is_board_wide = row.width() >= 6 && options.is_size(row.width());
    let has_only_heading = others == 1
        && row.style != Style::Compact
        && matches!(row.entries().next(), Some(Entry::Unreadable(_)))
        && options.is_size(row.width() - 1);
    // A title would be in the first cell, and a sheet may be too sparse for its digits to tell.
    let has_one_bad_cell = (others, letters) == (1, 0)
        && plain > 0
        && row.style == Style::Delimited
        && is_board_wide
        && !matches!(row.entries().next(), Some(Entry::Unreadable(_)));
    let is_among_letters = size.is_some_and(|size| size > 9) && others * 8 <= total;
    if is_sure {
        Judgement::Row
    } else if plain * 2 > total
        || is_board_wide && others == 0
        || has_only_heading
        || has_one_bad_cell
        || is_among_letters
    {
        Judgement::Doubtful
    } else {
        Judgement::Prose
    }
}

/// Whether digits and blanks are cells, and no number, date, sum or list of figures.
fn are_cells(row: Row<'_>, options: &ReadOptions) -> bool {
    let width = row.width();
    let is_letter = |entry| matches!(entry, Entry::Symbol(b'A'..=b'Z' | b'a'..=b'z'));
    let largest = width.max(100);
    let is_large =
        |entry| matches!(entry, Entry::Number(n) if usize::from(n.unsigned_abs()) > largest);
    let is_short = width < 4 && !options.is_size(width);
    match row.style {
        // In an alphabet of letters, any word is made of symbols.
        _ if row.entries().all(is_letter) => {
            options.is_size(width) && is_sound(row, width, options)
        }
        _ if row.entries().any(is_large) => false,
        Style::Compact => are_cells_side_by_side(row, options),
        Style::Spaced if is_short => is_start_of_row(row),
        Style::Delimited if is_short => {
            !row.entries().any(|entry| matches!(entry, Entry::Number(_)))
        }
        _ => true,
    }
}

/// A number or a date has no run of blanks, and soon repeats a digit, as no row does.
fn are_cells_side_by_side(row: Row<'_>, options: &ReadOptions) -> bool {
    let (width, first) = (row.width(), row.tokens[0].entry);
    let has_blank_run =
        row.tokens.windows(2).any(|pair| pair.iter().all(|token| is_sign(token.entry)));
    let is_range = width <= 6 && first.is_digit() && row.tokens[width - 1].entry.is_digit();
    let starts_board = |size| is_sign(first) || is_sound(row, size, options);
    let is_board_wide = options.is_size(width);
    let mut sizes = options.symbol_sizes().filter(|&size| (size..=size * size).contains(&width));
    has_blank_run && (is_board_wide || !is_range)
        || is_board_wide && starts_board(width)
        || sizes.any(starts_board)
}

/// `4 0` and `1 2 3` are rows cut short, while `9 30` and `3 x 3` are not.
fn is_start_of_row(row: Row<'_>) -> bool {
    let has_blank = row.entries().any(|entry| entry.number() == Some(0));
    row.entries().all(|entry| entry.is_digit() || entry == Entry::Symbol(b'.'))
        && (row.width() == 3 || row.width() == 2 && has_blank)
}

/// Whether symbols among which are letters are a sound row of a large board, or the start of one.
fn are_lettered_cells(row: Row<'_>, options: &ReadOptions) -> bool {
    let width = row.width();
    let has_blanks = row.entries().filter(|&entry| entry == Entry::Symbol(b'.')).count() >= 2;
    let is_cut_row = match row.style {
        Style::Compact => width >= MIN_SYMBOLS && row.entries().any(Entry::is_digit),
        _ => width >= 6 && has_blanks,
    };
    let fits = |&size: &usize| size > 9 && (size == width || size > width && is_cut_row);
    options.symbol_sizes().filter(fits).any(|size| is_sound(row, size, options))
}

fn is_sign(entry: Entry) -> bool {
    entry.blank_sign().is_some_and(is_blank_sign)
}

/// Whether the symbols could start a valid board of `size`.
fn is_sound(row: Row<'_>, size: usize, options: &ReadOptions) -> bool {
    let symbol = |entry| if let Entry::Symbol(symbol) = entry { symbol } else { b'.' };
    let symbols: Vec<u8> = row.entries().map(symbol).collect();
    let has = |is_wanted: fn(&u8) -> bool| {
        symbols.iter().any(|symbol| is_wanted(symbol) && !is_blank_sign(*symbol))
    };
    let has_both_cases = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
    let is_date = size <= 9 && symbols.contains(&b'0') && row.entries().any(is_sign);
    !has_both_cases && !is_date && starts_like_grid(&symbols, size, options)
}
