//! Tells a word that is a puzzle, or so nearly one that skipping it would hide a mistake, from
//! the long words of prose: ids, hashes, dates and rows of dots.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::options::ReadOptions;
use super::source::{
    ByteSet, Line, contains, count, is_blank, is_blank_sign, is_rule, whole_number,
};

/// The shortest word worth a look: a 4×4 that lacks one symbol.
pub(super) const MIN_SYMBOLS: usize = 15;

/// How sure it is that a word is meant as a puzzle, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// It is too long to be anything else.
    Sure,
    /// It is as long as a 4×4, as an id may be.
    Small,
    /// It is short, but starts as a puzzle does.
    Fragment,
}

#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    const SEPARATORS: ByteSet = ByteSet::of(b" \t,;:|\"'`=#()[]{}<>/&");
    SEPARATORS.has(byte)
}

/// The words of a line, from `start` on, that are likeliest to be puzzles, and how likely.
pub(super) fn find_all(
    line: &Line<'_>,
    start: usize,
    options: &ReadOptions,
) -> Option<(Likeness, Vec<Range<usize>>)> {
    let is_url = line.bytes.contains(&b'?') && contains(&line.bytes, b"://");
    let words = line
        .words(start..line.bytes.len(), move |byte| is_separator(byte) || is_url && byte == b'?');
    let rated = words.filter_map(|word| {
        let likeness = likeness(&line.bytes[word.clone()], options);
        let is_remnant = has_run_of_cells(&line.bytes[word.clone()], MIN_SYMBOLS);
        ((likeness.is_some() || is_remnant)
            && !is_filler(&line.bytes[start..], word.start - start..word.end - start))
        .then_some((likeness, is_remnant, word))
    });
    let rated = rated.collect_vec();
    let best = rated.iter().filter_map(|&(likeness, ..)| likeness).min()?;
    // Beside a whole puzzle, what is left of another must not pass for its label.
    let is_kept = |(likeness, is_remnant, word)| {
        (likeness == Some(best) || is_remnant && best == Likeness::Sure).then_some(word)
    };
    Some((best, rated.into_iter().filter_map(is_kept).collect()))
}

/// Whether `word` has `length` or more digits and dots together, mixed as in a puzzle and as in no
/// number, version or table of contents.
pub(super) fn has_run_of_cells(word: &[u8], length: usize) -> bool {
    let is_mixed = |run: &[u8]| {
        let groups = run.split(|&byte| byte == b'.').filter(|digits| !digits.is_empty());
        contains(run, b"..") && groups.count() * 6 > length + 2
    };
    let mut runs = word.split(|&byte| !byte.is_ascii_digit() && byte != b'.');
    runs.any(|run| run.len() >= length && is_mixed(run))
}

/// Whether a word is only dots or the like in the midst of text, as in a table of contents.
fn is_filler(text: &[u8], word: Range<usize>) -> bool {
    let is_set_apart = |byte: Option<&u8>| byte.is_none_or(|byte| b"\t,;\"'".contains(byte));
    let (before, after) = (text[..word.start].trim_ascii_start(), &text[word.end..]);
    text[word].iter().all(|&byte| is_blank(byte))
        && !(is_set_apart(before.last())
            && (is_set_apart(after.first()) || after.trim_ascii().is_empty()))
}

/// How much `word` looks like a puzzle, if at all.
pub(super) fn likeness(word: &[u8], options: &ReadOptions) -> Option<Likeness> {
    if word.len() < MIN_SYMBOLS {
        return rounded_exponent(word).filter(|&exponent| exponent >= 60).map(|_| Likeness::Sure);
    }
    if word.len() == 81
        && word.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
    {
        return Some(Likeness::Sure);
    }
    if rounded_exponent(word).is_some_and(|exponent| exponent >= 60) {
        return Some(Likeness::Sure);
    }
    let word = without_pluses(word);
    if is_rule(&word) && !options.insists_on_lines() || is_ascending(&word, options) {
        return None;
    }
    let percent = |is_counted: &dyn Fn(u8) -> bool| count(&word, is_counted) * 100 / word.len();
    let plain = percent(&|byte| options.is_plain(byte));
    let is_low = |byte| {
        options.is_plain(byte) && (options.symbols.is_some() || !(b'5'..=b'9').contains(&byte))
    };
    let is_damaged = || {
        is_numeric_puzzle(&word, plain, options)
            || is_lettered_puzzle(&word, options)
            || has_run_of_cells(&word, 2 * MIN_SYMBOLS)
    };
    match options.size_with_cells(word.len()) {
        Some(4) => (percent(&is_low) >= 80 && has_one_kind_of_blank(&word, options))
            .then_some(Likeness::Small),
        Some(..=9) if plain < 100 && !has_one_kind_of_blank(&word, options) => None,
        Some(_) if plain >= 80 && !is_padded_prose(&word, options) => Some(Likeness::Sure),
        // Much of it is overwritten, but what is left has a puzzle's share of blanks and of clues.
        Some(9)
            if percent(&|byte| matches!(byte, b'0' | b'.')) >= 40
                && percent(&|byte| matches!(byte, b'1'..=b'9')) >= 15 =>
        {
            Some(Likeness::Sure)
        }
        Some(10..) if percent(&|byte| is_symbol(byte, options)) >= 90 && is_in_one_case(&word) => {
            (!is_padded_prose(&word, options)).then_some(Likeness::Sure)
        }
        _ if word.len() >= 60 => is_damaged().then_some(Likeness::Sure),
        _ => is_damaged().then_some(Likeness::Fragment),
    }
}

/// Whether a word of the wrong length is digits and blanks, as a puzzle is and a number is not.
fn is_numeric_puzzle(word: &[u8], percent_plain: usize, options: &ReadOptions) -> bool {
    let blanks = count(word, is_blank);
    let is_decimal =
        count(word, is_blank_sign) == 1 && word[..4].contains(&b'.') && word.contains(&b'0');
    if percent_plain < 85 || blanks == word.len() || is_decimal || is_padded_prose(word, options) {
        return false;
    }
    if word.len() >= 40 {
        return percent_plain >= 90;
    }
    // Few numbers have no digit above 6, or no repeat within each row.
    let side = word.len().isqrt();
    let is_of_size = |size: usize| {
        let is_low = |&byte: &u8| !byte.is_ascii_digit() || usize::from(byte - b'0') <= size;
        let is_sound = percent_plain == 100 && starts_like_grid(word, size, options);
        word.len() <= size * size + 2 && (is_sound || size <= 6 && word.iter().all(is_low))
    };
    let mut sizes = options.symbol_sizes().chain((side * side == word.len()).then_some(side));
    has_one_kind_of_blank(word, options)
        && (count(word, is_blank_sign) * 2 >= word.len() || sizes.any(is_of_size))
}

/// The same for a board that needs letters. A hash repeats a symbol at once, as a row does not.
fn is_lettered_puzzle(word: &[u8], options: &ReadOptions) -> bool {
    let blanks = count(word, is_blank_sign);
    // Whatever the damage, the first rows or the last are likely to be whole.
    let has_sound_rows = |size: usize| {
        let two_rows = word.len().min(2 * size);
        [&word[..two_rows], &word[word.len() - two_rows..]]
            .iter()
            .any(|rows| starts_like_grid(rows, size, options))
    };
    count(word, |byte| is_symbol(byte, options)) * 100 >= word.len() * 95
        && word.iter().any(u8::is_ascii_alphabetic)
        && is_in_one_case(word)
        && !is_padded_prose(word, options)
        && (word.len() >= 60 && blanks * 5 >= word.len() && blanks < word.len()
            || options
                .symbol_sizes()
                .any(|size| (10..word.len()).contains(&size) && has_sound_rows(size)))
}

/// Whether no row of `size` symbols in `word` has a value twice, or one that is too large.
pub(super) fn starts_like_grid(word: &[u8], size: usize, options: &ReadOptions) -> bool {
    // Without digits, the values may start at A.
    let skipped =
        if word.iter().any(|byte| (b'1'..=b'9').contains(byte)) || size <= 9 { 0 } else { 9 };
    let is_value = |&symbol: &u8| {
        let usual =
            char::from(symbol).to_digit(36).is_some_and(|value| value as usize <= size + skipped);
        usual || options.value_of(symbol, size).is_some()
    };
    word.chunks(size).all(|row| {
        let mut values = row.iter().filter(|&&symbol| !is_blank(symbol));
        values.clone().all(is_value) && values.all_unique()
    })
}

fn is_symbol(byte: u8, options: &ReadOptions) -> bool {
    options.is_plain(byte) || byte.is_ascii_alphanumeric()
}

fn is_in_one_case(word: &[u8]) -> bool {
    let upper = count(word, |byte| byte.is_ascii_uppercase() && byte != b'X');
    let lower = count(word, |byte| byte.is_ascii_lowercase() && byte != b'x');
    upper.min(lower) * 20 <= upper.max(lower)
}

/// A date has both zeros and dashes, and a puzzle has one or the other.
fn has_one_kind_of_blank(word: &[u8], options: &ReadOptions) -> bool {
    options.symbols.is_some()
        || !word.contains(&b'0')
        || word.contains(&b'.') && contains(word, b"..")
        || !word.iter().any(|&byte| is_blank_sign(byte))
}

/// `Loading........` or `----Page-1----`: a word or two of letters, and little else but padding.
fn is_padded_prose(word: &[u8], options: &ReadOptions) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !options.is_plain(*byte);
    let runs = word.split(|&byte| is_blank_sign(byte)).filter(|run| !run.is_empty());
    count(word, |byte| byte.is_ascii_digit()) < 8
        && count(word, is_blank_sign) * 2 > word.len()
        && runs.clone().count() <= 4
        && runs.into_iter().any(|run| run.iter().filter(|byte| is_letter(byte)).count() >= 3)
}

/// Whether the values ascend, as in an alphabet or a cell's pencil marks.
fn is_ascending(word: &[u8], options: &ReadOptions) -> bool {
    let size = options.symbols.as_ref().map_or(SYMBOLS.len(), |symbols| symbols.len());
    let values = word.iter().map(|&symbol| options.value_of(symbol, size));
    values.tuple_windows().all(|(a, b)| a.is_some() && a < b)
}

/// A word without the `+` that some programs write before a digit that the player has placed.
pub(super) fn without_pluses(word: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    match word.contains(&b'+') {
        true => (0..word.len()).filter(|&at| !is_plus(word, at)).map(|at| word[at]).collect(),
        false => word.into(),
    }
}

pub(super) fn is_plus(word: &[u8], at: usize) -> bool {
    matches!(word[at..], [b'+', b'1'..=b'9', ..])
}

/// `4.3E+78`: what a spreadsheet leaves of a puzzle that it took for a number.
pub(super) fn rounded_exponent(word: &[u8]) -> Option<usize> {
    let plus = memchr::memchr(b'+', word)?;
    let is_scientific = matches!(word[..plus], [b'0'..=b'9', .., b'E' | b'e']);
    whole_number(&word[plus + 1..]).filter(|&exponent| is_scientific && exponent >= 11)
}
