//! Which words of a line are puzzles, or so nearly that passing over them would hide a mistake.

use std::ops::Range;

use itertools::Itertools;

use crate::format::name::Format;
use crate::format::parse::{
    ByteSet, MIN_SYMBOLS, ReadOptions, contains, count, has_adjacent_blanks, is_blank,
    is_blank_sign, is_border, is_figure, leading, look_alike, whole_number,
};
use crate::support::exact_sqrt;

const SEPARATORS: &[u8] = b" \t\n,;:|\"'`=#()[]{}<>/&";
/// A word this long is no id or date.
const LONG: usize = 60;

/// How sure it is that a word is meant as a puzzle, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It has the wrong length, and may well be an id.
    Number,
    /// It is a small puzzle, or an id of that length.
    Small,
    /// It is long, or has a puzzle's runs of blanks.
    Sure,
}

/// Where a word stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// It is all that is between two delimiters, or on its line.
    Alone,
    /// A short label follows it.
    First,
    InSentence,
}

/// The words of a line, between white space and punctuation.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_link = text.contains(&b'?') && contains(text, b"://");
    let is_separator = move |byte| ByteSet::of(SEPARATORS).has(byte) || is_link && byte == b'?';
    let mut at = 0;
    let pieces = std::iter::from_fn(move || {
        let start = Some(at).filter(|&at| at < text.len())?;
        loop {
            at += leading(&text[at..], |byte| byte.is_ascii() && !is_separator(byte));
            let (end, (character, length)) = (at, bstr::decode_utf8(&text[at..]));
            at += length;
            if length == 0 || character.and_then(look_alike).is_some_and(is_separator) {
                return Some(start..end);
            }
        }
    });
    pieces.filter(|word| !word.is_empty())
}

pub(crate) fn has_puzzle(line: &[u8], options: &ReadOptions) -> bool {
    !rate_words(line, options).is_empty()
}

/// The words of a line that are meant as puzzles. Beside a sure one, an id is not.
pub(crate) fn puzzles_in(line: &[u8], options: &ReadOptions) -> Vec<Range<usize>> {
    let rated = rate_words(line, options);
    let Some((best, word)) = rated.iter().max_by_key(|(likeness, _)| likeness).cloned() else {
        return Vec::new();
    };
    let is_rival =
        |(likeness, other): &(_, Range<usize>)| *likeness == best || other.len() == word.len();
    rated.into_iter().filter(is_rival).map(|(_, word)| word).collect()
}

/// Whether a label could be read as a further puzzle, also on a board of an unusual size.
pub(super) fn may_hold_puzzle(label: &[u8]) -> bool {
    let options = ReadOptions::default();
    let is_board = |word: &[u8]| {
        word.len() >= 25
            && exact_sqrt(word.len()).is_some()
            && (word.len() > 81 || word.iter().all(|&symbol| options.is_plain(symbol)))
    };
    // Even a doubtful word counts beside a puzzle of its length.
    let is_rival =
        |(it, word): (_, Range<usize>)| it > Likeness::Number || exact_sqrt(word.len()).is_some();
    rate_words(label, &options).into_iter().any(is_rival)
        || words(label).any(|word| is_board(&label[word]))
}

fn rate_words(line: &[u8], options: &ReadOptions) -> Vec<(Likeness, Range<usize>)> {
    let indent = leading(line, |byte| matches!(byte, b' ' | b'"'));
    if let Some(size) = size_in_groups(&line[indent..], options) {
        return vec![(Likeness::Sure, indent..indent + size * (size + 1) - 1)];
    }
    let mut rated = Vec::new();
    for mut word in words(line).filter(|word| word.len() >= 7) {
        // A full stop after digits ends the sentence.
        if let [digits @ .., b'.'] = &line[word.clone()]
            && !digits.contains(&b'.')
            && word.start > indent
            && options.size_with_cells(digits.len()).is_some()
        {
            word.end -= 1;
        }
        let place = || place(line, word.clone());
        rated.extend(likeness(&line[word.clone()], place, options).map(|it| (it, word)));
    }
    rated
}

fn place(line: &[u8], word: Range<usize>) -> Place {
    let delimiters = ByteSet::of(b"\t,;|\"'=[]");
    let before = &line[word.start.saturating_sub(200)..word.start];
    let before = before.rsplit(|&byte| byte == b' ').find(|word| !word.is_empty()).unwrap_or(b",");
    // A solution may follow its puzzle.
    let is_first = delimiters.has(before[before.len() - 1]) || before.len() == word.len();
    let after = line[word.end..].iter().take(200).take_while(|&&byte| !delimiters.has(byte));
    let words_after = after.clone().zip(after.skip(1)).filter(|&(&a, &b)| a == b' ' && b != b' ');
    match (is_first, words_after.count()) {
        (true, 0) => Place::Alone,
        (true, 1 | 2) => Place::First,
        _ => Place::InSentence,
    }
}

fn likeness(word: &[u8], place: impl Fn() -> Place, options: &ReadOptions) -> Option<Likeness> {
    let word = &*options.symbols_of(word);
    if word.len() < MIN_SYMBOLS || is_rounded(word) {
        return is_rounded(word).then_some(Likeness::Sure);
    }
    let (bytes, size) = (ByteSet::of(word), options.size_with_cells(word.len()));
    if bytes.has_only(b"0._-*?xX+~!") {
        // Dashes are rather a border.
        let is_board = size.is_some() && (!is_border(word) || options.from == Some(Format::Line));
        return (is_board && place() != Place::InSentence).then_some(Likeness::Sure);
    }
    let others = match bytes.has_only(b"01._-*?xX+") {
        true => 0,
        false => count(word, |symbol| !options.is_plain(symbol) && symbol != b'+'),
    };
    // The dots that lead to a page number have no clues between them.
    let clues = || word.split(|&symbol| is_blank(symbol)).filter(|it| !it.is_empty());
    let is_whole = others == 0 && size.is_some();
    let is_leader = || !is_whole && clues().nth(2).is_none() && count(word, is_blank_sign) > 9;
    if word.len() >= LONG {
        // A hash has more letters than that, and few zeros.
        let is_numeric = others <= 9 || others <= count(word, is_blank);
        return ((is_numeric || is_lettered(word, size)) && !is_leader()).then_some(Likeness::Sure);
    }
    let is_low =
        || word.iter().all(|&it| is_blank(it) || options.value_of(it, size.unwrap_or(0)).is_some());
    match place() {
        _ if others > 2 || !is_whole && is_figure(word, bytes) || has_exponent(word) => None,
        _ if others == 0 && has_adjacent_blanks(word) && !is_leader() => Some(Likeness::Sure),
        Place::InSentence => {
            (is_whole && (word.len() > 25 || bytes.has(b'.'))).then_some(Likeness::Small)
        }
        _ if is_whole && is_low() => Some(Likeness::Small),
        Place::First if !has_adjacent_blanks(word) && (word.len() < 25 || others > 0) => None,
        _ => Some(Likeness::Number),
    }
}

/// Whether a long word is a board that needs letters. A key or a link mixes cases.
fn is_lettered(word: &[u8], size: Option<usize>) -> bool {
    let others = count(word, |symbol| !symbol.is_ascii_alphanumeric() && !is_blank(symbol));
    let is_cut =
        has_adjacent_blanks(word) || word.len() > 128 && word.iter().any(u8::is_ascii_uppercase);
    others <= 2 && !ByteSet::of(word).mixes_cases() && (size > Some(9) || is_cut)
}

/// The size N, if `text` starts with N groups of N symbols, each a separator apart from the next.
pub(super) fn size_in_groups(text: &[u8], options: &ReadOptions) -> Option<usize> {
    let fits = |&size: &usize| {
        let (word, rest) = text.split_at(size * (size + 1) - 1);
        let groups = || word.chunks(size + 1).map(|group| &group[..size]);
        let separates =
            |&it: &u8| it == word[size] || !is_blank(it) && it.is_ascii_punctuation() || it == b' ';
        let is_cell = |symbol: &u8| is_blank(*symbol) || options.value_of(*symbol, size).is_some();
        // Between spaces or bars, they may be a row of pencil marks, or of a larger board.
        let may_be_row = || {
            let mut values = groups().flatten().filter(|&&symbol| !is_blank(symbol));
            let is_marks =
                |group: &[u8]| group.is_sorted_by(|a, b| a < b) && count(group, is_blank) == 0;
            groups().all(is_marks) || size < 6 && values.all_unique()
        };
        word[size..].iter().step_by(size + 1).all(separates)
            && !rest.first().is_some_and(|&next| next.is_ascii_alphanumeric() || is_blank(next))
            && groups().flatten().all(|symbol| is_cell(symbol) && *symbol != word[size])
            && !(b" |\t".contains(&word[size]) && may_be_row())
    };
    let lengths = (4..=35).take_while(|size| size * (size + 1) <= text.len() + 1);
    lengths.filter(|&size| !text[size].is_ascii_alphanumeric() && options.is_size(size)).find(fits)
}

/// `4.3E+78`: what a spreadsheet leaves of a puzzle that it took for a number.
pub(super) fn is_rounded(word: &[u8]) -> bool {
    has_exponent(word) && whole_number(&word[word.len() - 2..]).is_some_and(|power| power >= 60)
}

fn has_exponent(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9', .., b'E' | b'e', b'+', _, _])
}
