//! What a line is, from its own shape alone. The rule for prose is here.

use bstr::ByteSlice;

use super::bytes::{ByteSet, contains, has_adjacent_blanks, is_blank_sign, whole_number};
use super::cells::{Row, Style, before_comment};
use super::entry::Entry;
use super::options::ReadOptions;

/// Starts a line that is a title, whatever else it looks like.
pub(crate) const TITLE_PREFIX: &[u8] = b"Title: ";
/// The shortest word that may be meant as a whole puzzle: a 4×4 that lacks one symbol.
pub(crate) const MIN_SYMBOLS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Empty,
    Comment,
    /// A line drawn between or around rows.
    Border,
    /// A number of up to three digits, alone: a size, or a count.
    Number(usize),
    /// It is nothing but cells.
    Cells,
    /// It has too many numbers to be a sentence.
    Data,
    Prose,
}

impl Kind {
    /// The kind of a line that has no cells to look at, if it is one.
    #[inline]
    pub(crate) fn of_filler(line: &[u8]) -> Option<Self> {
        let text = line.trim_ascii();
        match text {
            [] if !line.contains(&b'\t') => Some(Self::Empty),
            [b'#', ..] if before_comment(text).is_empty() => Some(Self::Comment),
            [b'/', b'/', ..] => Some(Self::Comment),
            [b'`', b'`', b'`', rest @ ..] if !rest.contains(&b'`') => Some(Self::Comment),
            _ => None,
        }
    }

    pub(crate) fn of(row: &Row<'_>, options: &ReadOptions) -> Self {
        let text = row.text.trim_ascii();
        if let Some(kind) = Self::of_filler(&row.text) {
            kind
        } else if row.is_empty() && (row.width() > 3 || options.is_size(row.width())) {
            Self::Cells
        } else if text.is_empty() || const { &ByteSet::of(b",; \t") }.has_all(text) {
            Self::Empty
        } else if is_border(text) {
            Self::Border
        } else if let Some(number) = lone_number(text, 3) {
            Self::Number(number)
        } else if row.width() == 0 {
            Self::Prose
        } else if are_cells(row, options) {
            Self::Cells
        } else if is_prose(text) {
            Self::Prose
        } else {
            Self::Data
        }
    }
}

/// The number that a line is, also in the first of the three columns of a sheet of triples.
pub(crate) fn lone_number(line: &[u8], max_digits: usize) -> Option<usize> {
    line.first().filter(|first| first.is_ascii_digit() || b" \t\"".contains(first))?;
    let text = before_comment(line).trim_ascii();
    let digits = text.strip_suffix(b",,").or(text.strip_suffix(b";;")).unwrap_or(text);
    let digits = const { &ByteSet::of(b"\" ") }.trim(digits);
    whole_number(digits).filter(|_| digits.len() <= max_digits)
}

pub(crate) fn is_border(text: &[u8]) -> bool {
    const STROKES: ByteSet = ByteSet::of(b"-=+|*_~.:'`!/\\ \t");
    if !STROKES.has_all(text) {
        // The forums write a few letters on the borders of a grid of pencil marks.
        let is_lettered = || text.len() > 40 && !text.iter().any(u8::is_ascii_digit);
        let is_latex = text.starts_with(b"\\") && !text.contains(&b'&') && contains(text, b"line");
        return is_latex || contains(text, b"---+---") && is_lettered();
    }
    let only = |allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let draws = text.contains(&b'=') || text.contains(&b'+') || contains(text, b"--");
    draws || only(b"-:| ") || only(b"_| ") || only(b"*~ ")
}

/// Prose has fewer than three numbers, or a word for every three.
fn is_prose(text: &[u8]) -> bool {
    const BREAKS: ByteSet = ByteSet::of(b" \t,;|=()[]{}");
    let (mut words, mut numbers) = (0, 0);
    for token in text.split(|&byte| BREAKS.has(byte)) {
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        if token.windows(2).any(|pair| pair.iter().all(is_letter)) {
            words += 1;
        } else if token.iter().any(u8::is_ascii_digit) {
            numbers += 1;
        }
    }
    numbers < 3 || numbers <= 3 * words
}

fn are_cells(row: &Row<'_>, options: &ReadOptions) -> bool {
    let is_plain = |entry| match entry {
        Entry::Symbol(symbol) => options.is_plain(symbol),
        entry => entry != Entry::Unreadable,
    };
    let text = row.text.trim_ascii();
    if row.entries().all(is_plain) {
        // A named alphabet can spell words, and a stray `?` or `x` is no row.
        let is_cell = |entry: Entry| entry.is_numeral() || entry == Entry::Symbol(b'.');
        return !is_figure(text) && (options.is_size(row.width()) || row.entries().any(is_cell));
    }
    // Boards above 9×9 have letters, which must not make every word a row.
    let has_one_case = || text.to_ascii_uppercase() == text || text.to_ascii_lowercase() == text;
    let is_unlike_words = match row.style {
        Style::Compact if row.width() >= MIN_SYMBOLS && !text.contains(&b' ') => {
            text.contains(&b'.')
                || has_adjacent_blanks(text)
                || text.iter().any(u8::is_ascii_digit) && !is_lowercase(text)
        }
        Style::Compact => {
            contains(text, b"..") && text.iter().any(u8::is_ascii_digit) && !is_lowercase(text)
        }
        _ => row.width() >= 4 && row.entries().any(|entry| !entry.is_letter()),
    };
    is_unlike_words
        && row.entries().all(|entry| is_plain(entry) || entry.is_letter())
        && has_one_case()
}

fn is_lowercase(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_lowercase)
}

/// Whether a word is a date, a version or a size such as `9x9`. No row mixes zeros with single
/// dots or dashes.
pub(crate) fn is_figure(word: &[u8]) -> bool {
    let is_size = || {
        let sides = word.split_once_str("x");
        sides.is_some_and(|(rows, columns)| rows == columns && whole_number(rows).is_some())
    };
    let is_word = || word.iter().all(|&byte| byte.is_ascii_digit() || is_blank_sign(byte));
    let is_mixed = || word.contains(&b'0') && word.iter().any(|&byte| is_blank_sign(byte));
    is_word() && (is_size() || is_mixed() && !has_adjacent_blanks(word))
}
