//! What a line is, from its own shape alone. The rule for prose is here.

use bstr::ByteSlice;

use super::bytes::{ByteSet, contains, has_adjacent_blanks, split_words, trim, whole_number};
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
        let (text, width) = (self.text.trim_ascii(), self.width());
        match () {
            _ if !text.is_empty() && is_filler(text) => Kind::Comment,
            _ if width > 3 && self.is_empty() => Kind::Cells,
            _ if self.bytes.has_only(b",; \t") => Kind::Empty,
            _ if !self.bytes.has_digit() && is_border(text) => Kind::Border,
            _ if width <= 3 && lone_number(text, 3).is_some() => Kind::Number,
            _ if width > 0 && self.are_cells() => Kind::Cells,
            _ if width == 0 || is_prose(text) => Kind::Prose,
            _ => Kind::Data,
        }
    }

    fn are_cells(&self) -> bool {
        let (text, bytes) = (self.text.trim_ascii(), self.bytes);
        let is_plain = |entry| match entry {
            Entry::Symbol(symbol) => self.options.is_plain(symbol),
            entry => entry != Entry::Unreadable,
        };
        let are_numbers = bytes.has_only(b"01. |") && !self.has(Entry::Unreadable);
        if are_numbers || self.entries().all(is_plain) {
            // A named alphabet can spell words, and a stray `?` or `x` is no row.
            let is_figure = is_figure(text, bytes) && self.size_as_puzzle().is_none();
            return !is_figure && (bytes.has_any(b"01.") || self.has_width_of_board());
        }
        // Boards above 9×9 have letters, which must not make every word a row.
        let is_unlike_words = match self.style {
            Style::Compact if self.width() < MIN_SYMBOLS => false,
            Style::Compact if bytes.has(b' ') => bytes.has(b'.') && bytes.has_digit(),
            Style::Compact => {
                bytes.has(b'.')
                    || has_adjacent_blanks(text)
                    || bytes.has_digit() && !bytes.has(b'a')
            }
            _ => self.width() >= 4 && !self.entries().all(Entry::is_letter),
        };
        is_unlike_words
            && !bytes.mixes_cases()
            && self.entries().all(|it| is_plain(it) || it.is_letter())
    }
}

/// The number that a line is, also in the first of the three columns of a sheet of triples.
pub(crate) fn lone_number(line: &[u8], max_digits: usize) -> Option<usize> {
    let text = before_comment(line).trim_ascii();
    let digits =
        trim(text.strip_suffix(b",,").or(text.strip_suffix(b";;")).unwrap_or(text), b"\" ");
    (digits.len() <= max_digits).then(|| whole_number(digits))?
}

pub(crate) fn is_border(text: &[u8]) -> bool {
    let bytes = ByteSet::of(text);
    if !bytes.has_only(b"-=+|*_~.:'`!/\\ \t") {
        // The forums write a few letters on the borders of a grid of pencil marks.
        let is_lettered = text.len() > 40 && !bytes.has_digit() && contains(text, b"---+---");
        return is_lettered
            || text.starts_with(b"\\") && !bytes.has(b'&') && contains(text, b"line");
    }
    let is_drawn = bytes.has_any(b"=+") || contains(text, b"--");
    is_drawn || bytes.has_only(b"-:| ") || bytes.has_only(b"_| ") || bytes.has_only(b"*~ ")
}

/// Whether two letters stand together.
pub(crate) fn has_word(text: &[u8]) -> bool {
    text.windows(2)
        .any(|pair| pair.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()))
}

/// Prose has fewer than three numbers, or a word or a time of day for every three.
fn is_prose(text: &[u8]) -> bool {
    let is_time = |it: &[u8]| matches!(it, [_, b':', b'0'..=b'5', _, b':', b'0'..=b'5', _]);
    let (mut words, mut numbers) = (0, 0);
    for token in split_words(text, ByteSet::of(b" \t,;|=()[]{}")).map(|token| &text[token]) {
        let is_word = has_word(token) || token.windows(7).any(is_time);
        words += usize::from(is_word);
        numbers += usize::from(!is_word && ByteSet::of(token).has_digit());
    }
    numbers < 3 || numbers <= 3 * words
}

/// Whether a word, which has these `bytes`, is a date, a version or a size such as `9x9`. No row
/// mixes zeros with single dots or dashes.
#[inline]
pub(crate) fn is_figure(word: &[u8], bytes: ByteSet) -> bool {
    let is_size =
        || word.split_once_str("x").is_some_and(|(a, b)| a == b && whole_number(a).is_some());
    bytes.has_any(b"._-*?xX")
        && bytes.has_only(b"01._-*?xX")
        && (bytes.has(b'0') && !has_adjacent_blanks(word) || bytes.has(b'x') && is_size())
}
