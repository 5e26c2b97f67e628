//! The `line` format: a whole puzzle as one word, with any other text as its label.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::read_cells;
use super::classify::is_rule;
use super::fast;
use super::options::ReadOptions;
use super::parsed::Parsed;
use super::row::{Row, Style};
use super::text::{ByteSet, Line, is_blank_mark, is_space, whole_number};
use crate::format::{Format, SYMBOLS};
use crate::model::{Grid, Shape};
use crate::support::{Error, Position, counted, one_line};

/// A word that is a puzzle, or so nearly one that skipping it would hide a mistake.
pub(super) type Candidate = Range<usize>;

/// How sure it is that a word is meant as a puzzle. An id can look like a small one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    Sure,
    Small,
    Faint,
}

/// The shortest word worth a look: a 4×4 that lacks one symbol.
const MIN_SYMBOLS: usize = 15;

#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    const SEPARATORS: ByteSet = ByteSet::of(b" \t,;:|\"'=#()[]{}<>");
    SEPARATORS.has(byte)
}

/// The first word of the line that is most likely a puzzle.
pub(super) fn find(line: &Line<'_>, options: &ReadOptions) -> Option<Candidate> {
    // Sixteen symbols alone may as well be a row of a 16×16, which `Run` decides.
    let is_alone =
        |word: &Range<usize>| *word == line.trim(line.whole(), |b| is_space(b) || b == b'|');
    let rated = line.words(line.whole(), is_separator).filter_map(|word| {
        let likelihood = likelihood(&line.bytes[word.clone()], options)?;
        (likelihood == Likelihood::Sure || !is_alone(&word)).then_some((likelihood, word))
    });
    rated.min_by_key(|&(likelihood, _)| likelihood).map(|(_, word)| word)
}

pub(super) fn is_candidate(word: &[u8], options: &ReadOptions) -> bool {
    likelihood(word, options).is_some()
}

fn likelihood(word: &[u8], options: &ReadOptions) -> Option<Likelihood> {
    let length = word.len();
    if usual_cells(word, options).is_some() && !is_rule(word) {
        return Some(Likelihood::Sure);
    }
    if let Some(exponent) = rounded_exponent(word) {
        return Some(if exponent >= 60 { Likelihood::Sure } else { Likelihood::Small });
    }
    if length < MIN_SYMBOLS || is_rule(word) && !options.insists_on_lines() {
        return None;
    }
    let percent = |is_counted: &dyn Fn(u8) -> bool| {
        word.iter().filter(|&&byte| is_counted(byte)).count() * 100 / length
    };
    let plain = percent(&|byte| options.is_plain(byte));
    let symbols = || percent(&|byte| options.is_plain(byte) || byte.is_ascii_alphanumeric());
    let has_values = || !word.iter().all(|&byte| is_blank_mark(byte));
    let is_low = |byte| {
        options.is_plain(byte) && (options.symbols.is_some() || !(b'5'..=b'9').contains(&byte))
    };
    match options.size_with_cells(length) {
        Some(4) => (percent(&is_low) >= 80).then_some(Likelihood::Small),
        Some(..=9) => (plain >= 60).then_some(Likelihood::Sure),
        Some(_) => (symbols() >= 90).then_some(Likelihood::Sure),
        None if length >= 200 => (symbols() >= 98 && has_values()).then_some(Likelihood::Sure),
        None if length >= 60 => (plain >= 90 && has_values()).then_some(Likelihood::Sure),
        // A puzzle cut short has many blanks, and a long id has few.
        None if length > 17 && length < 40 => {
            let blanks = percent(&|byte| byte == b'0' || is_blank_mark(byte));
            (plain == 100 && blanks >= 50 && has_values()).then_some(Likelihood::Faint)
        }
        None if length >= 40 => (plain >= 90 && has_values()).then_some(Likelihood::Faint),
        None => (percent(&is_low) == 100 && has_values()).then_some(Likelihood::Faint),
    }
}

/// A short cut for the 9×9 puzzles of large tables and lists.
fn usual_cells(word: &[u8], options: &ReadOptions) -> Option<[u16; 81]> {
    let (symbols, mut cells) =
        (word.try_into().ok().filter(|_| options.symbols.is_none())?, [0; 81]);
    fast::read_symbols(symbols, &mut cells).map(|()| cells)
}

/// `4.3E+78`: what a spreadsheet leaves of a puzzle that it took for a number.
fn rounded_exponent(word: &[u8]) -> Option<usize> {
    let plus = word.iter().position(|&byte| byte == b'+')?;
    let is_scientific = matches!(word[..plus], [b'0'..=b'9', .., b'E' | b'e']);
    whole_number(&word[plus + 1..]).filter(|&exponent| is_scientific && exponent >= 11)
}

/// The puzzle in `word`, labelled with the rest of the line.
pub(super) fn parse(
    line: &Line<'_>,
    word: Candidate,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let is_joint = |byte| is_space(byte) || b",;:|=\"'".contains(&byte);
    let label = match line.bytes.get(word.end) {
        // What the tools wrote comes back exactly.
        Some(b'\t') if word.start == 0 => {
            one_line(line.original(word.end..line.bytes.len()).trim())
        }
        _ => join_label(
            [0..word.start, word.end..line.bytes.len()]
                .map(|side| line.original(line.trim(side, is_joint))),
        ),
    };
    Ok(Parsed {
        grid: read_word(line, word, options)?,
        label,
        line: line.number,
        format: Format::Line,
    })
}

pub(super) fn join_label<'a>(pieces: impl IntoIterator<Item = &'a str>) -> String {
    one_line(&pieces.into_iter().filter(|piece| !piece.is_empty()).join(" "))
}

pub(super) fn read_word(
    line: &Line<'_>,
    word: Range<usize>,
    options: &ReadOptions,
) -> Result<Grid, Error> {
    if let Some(cells) = usual_cells(&line.bytes[word.clone()], options)
        && let Ok(shape) = options.shape(Shape::CLASSIC.size())
    {
        return Ok(Grid { shape, cells: cells.to_vec() });
    }
    let position = line.position(word.start);
    if rounded_exponent(&line.bytes[word.clone()]).is_some() {
        return Err(position.malformed(format!(
            "{} is a puzzle that a spreadsheet has rounded as a number; \
             get the original again, and import its column as text",
            line.quote(word)
        )));
    }
    match options.size_with_cells(word.len()) {
        Some(size) => read_flat(&Row::of_symbols(line, word), size, options),
        None if word.len() < MIN_SYMBOLS => {
            Err(position.malformed(format!("{} is not a puzzle", line.quote(word))))
        }
        None => Err(wrong_length(position, word.len(), options)),
    }
}

/// The puzzle whose cells are all in one row.
pub(super) fn read_flat(row: &Row, size: usize, options: &ReadOptions) -> Result<Grid, Error> {
    let shape = options.shape(size).map_err(|error| error.at(row.start()))?;
    if row.style == Style::Compact && size > SYMBOLS.len() && options.symbols.is_none() {
        return Err(row.start().malformed(format!(
            "a {shape} has too many values for one-character symbols, which end at size 35"
        )));
    }
    read_cells(std::slice::from_ref(row), shape, false, options)
}

pub(super) fn wrong_length(position: Position, length: usize, options: &ReadOptions) -> Error {
    let side = length.isqrt();
    if let (Err(error), true) = (options.shape(side), side * side == length && side > 5) {
        return error.at(position);
    }
    let sizes = (4..=SYMBOLS.len()).filter(|&size| options.is_size(size));
    let size = sizes.min_by_key(|size| (size * size).abs_diff(length)).unwrap_or(9);
    let found = counted(length, "symbol");
    position.malformed(format!("{found}, but a {size}×{size} on one line has {}", size * size))
}
