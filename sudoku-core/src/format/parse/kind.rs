//! What a line is, from its own shape alone. The rule for prose is here.

use bstr::ByteSlice;

use super::bytes::{ByteSet, contains, has_adjacent_blanks, is_blank_sign, whole_number};
use super::cells::{Row, Style, before_comment};
use super::entry::Entry;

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
    Number,
    /// It is nothing but cells.
    Cells,
    /// It has too many numbers to be a sentence.
    Data,
    Prose,
}

/// Whether a line is empty or a comment. Tabs may stand around empty cells.
#[inline]
pub(crate) fn is_filler(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [] => !line.contains(&b'\t'),
        text @ [b'#', ..] => before_comment(text).is_empty(),
        [b'`', b'`', b'`', rest @ ..] => !rest.contains(&b'`'),
        text => text.starts_with(b"//"),
    }
}

impl Row<'_> {
    pub(crate) fn kind(&self) -> Kind {
        let text = self.text.trim_ascii();
        match () {
            _ if !text.is_empty() && is_filler(text) => Kind::Comment,
            _ if self.is_empty() && (self.width() > 3 || self.has_width_of_board()) => Kind::Cells,
            _ if const { &ByteSet::of(b",; \t") }.has_all(text) => Kind::Empty,
            _ if is_border(text) => Kind::Border,
            _ if lone_number(text, 3).is_some() => Kind::Number,
            _ if self.width() > 0 && are_cells(self) => Kind::Cells,
            _ if self.width() == 0 || is_prose(text) => Kind::Prose,
            _ => Kind::Data,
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

/// Whether two letters stand together.
pub(crate) fn has_word(text: &[u8]) -> bool {
    text.windows(2)
        .any(|pair| pair.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()))
}

/// Prose has fewer than three numbers, or a word for every three.
fn is_prose(text: &[u8]) -> bool {
    const BREAKS: ByteSet = ByteSet::of(b" \t,;|=()[]{}");
    let (mut words, mut numbers) = (0, 0);
    for token in text.split(|&byte| BREAKS.has(byte)) {
        if has_word(token) {
            words += 1;
        } else if token.iter().any(u8::is_ascii_digit) {
            numbers += 1;
        }
    }
    numbers < 3 || numbers <= 3 * words
}

fn are_cells(row: &Row<'_>) -> bool {
    let is_plain = |entry| match entry {
        Entry::Symbol(symbol) => row.options.is_plain(symbol),
        entry => entry != Entry::Unreadable,
    };
    let text = row.text.trim_ascii();
    if row.entries().all(is_plain) {
        // A named alphabet can spell words, and a stray `?` or `x` is no row.
        let is_cell = |entry: Entry| entry.is_numeral() || entry == Entry::Symbol(b'.');
        return !is_figure(text) && (row.has_width_of_board() || row.entries().any(is_cell));
    }
    // Boards above 9×9 have letters, which must not make every word a row.
    let has_digits =
        text.iter().any(u8::is_ascii_digit) && !text.iter().any(u8::is_ascii_lowercase);
    let is_unlike_words = match row.style {
        Style::Compact if row.width() >= MIN_SYMBOLS && !text.contains(&b' ') => {
            text.contains(&b'.') || has_adjacent_blanks(text) || has_digits
        }
        Style::Compact => contains(text, b"..") && has_digits,
        _ => row.width() >= 4 && row.entries().any(|entry| !entry.is_letter()),
    };
    is_unlike_words
        && row.entries().all(|entry| is_plain(entry) || entry.is_letter())
        && has_one_case(text)
}

/// Whether no letters differ in case, as they do in a name, a key or a link.
pub(crate) fn has_one_case(text: &[u8]) -> bool {
    let has = |is_case: fn(&u8) -> bool| text.iter().any(|it| is_case(it) && !is_blank_sign(*it));
    !(has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase))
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
