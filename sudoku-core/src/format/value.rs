//! The puzzle among the fields of a record.

use itertools::Itertools;

use super::cells::read_cells;
use super::options::ReadOptions;
use super::row::Rows;
use super::source::{ByteSet, Line, Text, count, is_blank, is_rule, is_space};
use super::split::{MAX_TOKENS, split};
use super::variant::VariantWords;
use super::word::{self, Likeness, MIN_SYMBOLS};
use super::{json, line};
use crate::model::Puzzle;
use crate::support::{Error, Position, counted, quoted};

/// What data sets call the field of the puzzle.
const PUZZLE_NAMES: [&str; 6] = ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"];
/// The fields in which the tools put other grids beside a puzzle.
const RESULT_NAMES: [&str; 3] = ["filled", "canonical", "shuffled"];

/// How good a field's claim is to be the puzzle, best first. Of equal claims, the first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    HasBlanks,
    /// The same for a 4×4, which an id can look like.
    SmallWithBlanks,
    /// It is named as puzzles are. If it is broken, the solution beside it must not be read.
    Named,
    Full,
    SmallAndFull,
    /// It is too short for a puzzle, and may well be an id.
    Fragment,
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    PUZZLE_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The claim of a field, if it has one. `value` is its text, or its JSON if it is no string.
pub(super) fn claim(name: &str, value: &str, options: &ReadOptions) -> Option<Claim> {
    let is_prose = || value.split_whitespace().count() > 1 || value.starts_with(['{', '[']);
    match grid_claim(value, options) {
        Some(_) if RESULT_NAMES.contains(&name) => Some(Claim::Full),
        Some(Claim::Fragment) if is_puzzle_name(name) => Some(Claim::SmallWithBlanks),
        // A puzzle that was cut short must not lose to a partly filled grid beside it.
        Some(Claim::SmallWithBlanks) if is_puzzle_name(name) => Some(Claim::HasBlanks),
        Some(claim @ (Claim::HasBlanks | Claim::SmallWithBlanks)) => Some(claim),
        Some(_) if is_puzzle_name(name) => Some(Claim::Named),
        None if is_puzzle_name(name) && !is_prose() => Some(Claim::Named),
        claim => claim,
    }
}

/// The claim that a value has by being a grid, whole or damaged.
pub(super) fn grid_claim(value: &str, options: &ReadOptions) -> Option<Claim> {
    const SYNTAX: ByteSet = ByteSet::of(b" \t\n,;|+[]\"nulNoe");
    if value.len() < 7 {
        return None;
    }
    let line = Line::new(Text::new(value, Position::start_of(1)), options.symbols.as_ref());
    let (is_small, has_blanks) = if is_one_word(value) {
        let word = &line.bytes[line.trim(line.whole(), word::is_separator)];
        // A 9×9 that is cut to the length of a 4×4 is like neither.
        let is_remnant = word.len() == 16 && word::has_run_of_cells(word, MIN_SYMBOLS);
        let likeness = word::likeness(word, options).or(is_remnant.then_some(Likeness::Fragment))?;
        if likeness == Likeness::Fragment && !word.contains(&b'.') {
            return Some(Claim::Fragment);
        }
        (likeness != Likeness::Sure, word.iter().any(|&byte| is_blank(byte)))
    } else {
        let cells = count(&line.bytes, |byte| options.is_plain(byte) || byte == b',');
        if cells < 16
            || (cells + count(&line.bytes, |byte| SYNTAX.has(byte) && byte != b',')) * 10
                < line.bytes.len() * 6
        {
            return None;
        }
        match read(line.text(line.whole()), options) {
            Ok(puzzle) => (puzzle.grid.shape.size() <= 4, puzzle.view().grid.blanks() > 0),
            Err(_) if value.starts_with("[[") && cells >= 60 && !value.contains('.') => {
                (false, value.contains('0'))
            }
            Err(_) => return None,
        }
    };
    Some(match (has_blanks, is_small) {
        (true, false) => Claim::HasBlanks,
        (true, true) => Claim::SmallWithBlanks,
        (false, false) => Claim::Full,
        (false, true) => Claim::SmallAndFull,
    })
}

fn is_one_word(value: &str) -> bool {
    let is_break = |byte| matches!(byte, 0..=b' ' | b',' | b';' | b'|' | b'[' | b'{' | b'/');
    !value.trim_ascii().bytes().fold(false, |any, byte| any | is_break(byte))
}

/// Reads a field that is one word, an array, or rows of cells.
pub(super) fn read(text: Text<'_>, options: &ReadOptions) -> Result<Puzzle, Error> {
    if text.bytes.starts_with(b"[") {
        return json::read(text, options);
    }
    let symbols = options.symbols.as_ref();
    if is_one_word(text.as_str()) {
        let line = Line::new(text, symbols);
        return line::read_word(&line, line.trim(line.whole(), word::is_separator), options);
    }
    let mut rows = Rows::default();
    for (line, offset) in text.lines() {
        let line = Line::new(line, symbols);
        if !line.bytes.iter().all(|&byte| is_space(byte))
            && !is_rule(&line.bytes)
            && rows.tokens.len() < MAX_TOKENS
        {
            let style = split(&line, offset, None, options, &mut rows.tokens);
            rows.finish_row(line.number(), style, MAX_TOKENS);
        }
    }
    let rows = rows.iter().collect_vec();
    let size = match rows[..] {
        [row] => options.size_with_cells(row.width()),
        _ => options.is_size(rows.len()).then_some(rows.len()),
    };
    let complaint = || match rows.len() {
        0 | 1 => format!("{} is not a puzzle", quoted(text.as_str())),
        count => format!("{} are not a puzzle", counted(count, "row")),
    };
    read_cells(&rows, size.ok_or_else(|| text.start.malformed(complaint()))?, text, options)
}

/// The options for a record whose `variant` field is `words`, if they are not those given.
/// Some data sets have such a field for other things, so one that names no rule is passed over.
pub(super) fn with_variant(
    options: &ReadOptions,
    words: &str,
    position: Position,
    warnings: &mut Vec<Error>,
) -> Result<Option<ReadOptions>, Error> {
    const ORDINARY: [&str; 7] =
        ["classic", "standard", "normal", "ordinary", "regular", "sudoku", "none"];
    if !VariantWords::starts_list(words) {
        if !words.is_empty() && !ORDINARY.iter().any(|name| name.eq_ignore_ascii_case(words)) {
            let message = format!(
                "the variant {} names no rule, so the puzzle is read without it",
                quoted(words)
            );
            warnings.push(position.malformed(message));
        }
        return Ok(None);
    }
    let mut options = options.clone();
    options.variant.add_list(words, Some(position))?;
    Ok(Some(options))
}
