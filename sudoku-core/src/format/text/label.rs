//! The text beside a one-line puzzle.

use std::iter::successors;
use std::ops::Range;

use bstr::ByteSlice;

use super::variant::is_meant_as_rule;
use super::word;
use crate::format::name::Format;
use crate::format::parse::{
    ByteSet, Entry, Line, MIN_SYMBOLS, Parsed, TITLE_PREFIX, as_label, leading, quote, split_words,
    trim,
};
use crate::model::Puzzle;
use crate::rules::VariantWords;
use crate::support::Error;

/// Whether a label can hold neither a puzzle nor a rule, as nearly all cannot.
#[inline]
pub(crate) fn is_simple(label: &[u8]) -> bool {
    let has_short_words = || word::words(label).all(|word| word.len() < MIN_SYMBOLS);
    !ByteSet::of(label).has_any(b"@+") && (label.len() < MIN_SYMBOLS || has_short_words())
}

/// The line that starts `text`, if it is a word or two that can be nothing but prose.
pub(crate) fn short_title(text: &[u8]) -> Option<&[u8]> {
    let title = &text[..text.iter().take(MIN_SYMBOLS).position(|&byte| byte == b'\n')?];
    let (word, rest) = title.split_at(leading(title, |byte| byte.is_ascii_alphabetic()));
    // Some words stand for a blank, and one opens a table.
    let is_word = word.len() > 3
        && ByteSet::of(word).has(b'a')
        && Entry::read(word, None) == Entry::Unreadable;
    let is_prose = match rest {
        [] => word != b"puzzle",
        [b' ', second @ ..] => !second.is_empty() && second.iter().all(u8::is_ascii_alphanumeric),
        _ => false,
    };
    (is_word && is_prose).then_some(title)
}

/// Whether a label would be misread without `Title: ` before it.
#[inline]
fn needs_guard(label: &[u8]) -> bool {
    let is_misread = |text| misplaced_rule(text, false).is_some() || word::may_hold_puzzle(text);
    // A label that starts so of itself must not pass for one that has been guarded.
    let unprefixed = successors(Some(label), |rest| rest.strip_prefix(TITLE_PREFIX)).skip(1);
    !is_simple(label) && (is_misread(label) || unprefixed.last().is_some_and(is_misread))
}

/// A line without its label, if that is guarded.
#[inline]
pub(super) fn before_guarded(line: &[u8]) -> &[u8] {
    let tab = memchr::memchr(b'\t', line).filter(|&tab| line[tab + 1..].starts_with(TITLE_PREFIX));
    &line[..tab.unwrap_or(line.len())]
}

/// Where the first word of a line is.
pub(crate) fn first_word(line: &[u8]) -> Option<Range<usize>> {
    split_words(line, ByteSet::of(b" \t")).next()
}

/// A one-line puzzle, with the text of its line as its label, less the `grids` in it.
pub(crate) fn attach(
    puzzle: Result<Puzzle, Error>,
    line: Line<'_>,
    grids: impl IntoIterator<Item = Range<usize>>,
) -> Parsed {
    match around(line.text, grids.into_iter()).map(|label| as_label(&label)) {
        Ok(label) => Parsed { label, ..Parsed::new(puzzle, line.start, Format::Line) },
        Err(error) => error.at(line.start).into(),
    }
}

fn around(line: &[u8], grids: impl Iterator<Item = Range<usize>>) -> Result<Vec<u8>, Error> {
    let (mut label, mut start) = (Vec::new(), 0);
    for grid in grids.chain(std::iter::once(line.len()..line.len())) {
        let piece = &line[std::mem::replace(&mut start, grid.end)..grid.start];
        // What the tools wrote comes back exactly.
        let written = piece.strip_prefix(b"\t").filter(|_| label.is_empty() && grid.is_empty());
        if let Some(guarded) = written.and_then(|text| text.strip_prefix(TITLE_PREFIX))
            && needs_guard(guarded)
        {
            return Ok(guarded.into());
        }
        if let Some(rule) = misplaced_rule(piece, written.is_none()) {
            return Err(Error::malformed(format!(
                "{} stands beside the puzzle; a rule starts its line, with an @, \
                 or is in a column that a header names variant",
                quote(rule)
            )));
        }
        let piece = written.unwrap_or(trim(piece, b" \t,;:|=\"'`"));
        if written.is_some() || !ByteSet::of(piece).has_only(b"[](){}") {
            label.extend_from_slice(if label.is_empty() { b"" } else { b" " });
            label.extend_from_slice(piece);
        }
    }
    Ok(label)
}

/// A word that is meant as a rule, which must not pass for a label. `is_foreign` is false after
/// the tab behind which the tools write labels, where a name such as `@setter` is one.
fn misplaced_rule(text: &[u8], is_foreign: bool) -> Option<&[u8]> {
    let is_rule = |&(index, word): &(usize, &[u8])| match word {
        [b'@', name @ ..] if name.first().is_some_and(u8::is_ascii_alphabetic) => {
            is_foreign && index == 0 || is_meant_as_rule(&name.to_str_lossy())
        }
        _ => false,
    };
    let marked = || Some(text.fields_with(char::is_whitespace).enumerate().find(is_rule)?.1);
    // In a table that has lost its header, a rule is a field of its own.
    let field = || {
        let fields = text.split(|byte| b",;\"".contains(byte));
        let mut firsts = fields.filter_map(|field| field.split_str(" ").next());
        firsts.find(|word| word.len() > 4 && word.to_str().is_ok_and(VariantWords::is_known))
    };
    let has_fields = is_foreign && memchr::memchr2(b',', b';', text).is_some();
    text.contains(&b'@').then(marked).flatten().or_else(|| has_fields.then(field).flatten())
}

/// What follows a puzzle's word: its label, if it has one, and the end of the line.
#[inline(always)]
pub(crate) fn write(out: &mut Vec<u8>, label: &[u8]) {
    if !label.is_empty() {
        out.push(b'\t');
        if needs_guard(label) {
            out.extend_from_slice(TITLE_PREFIX);
        }
        out.extend_from_slice(label);
    }
    out.push(b'\n');
}
