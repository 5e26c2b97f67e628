//! The `@` words of a variant, which stand before their puzzle.

use std::ops::Range;

use super::word;
use crate::format::parse::{Lines, ReadOptions, Step, before_comment, leading, plain, trim};
use crate::rules::{VariantWords, split_list};
use crate::support::{Error, Position};

/// A spreadsheet saves a line of words with quotes around it, and empty cells after it.
const PADDING: &[u8] = b" \t\"',;";

/// The `@` words at the start of `text`.
fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + leading(&text[at..], |byte| PADDING.contains(&byte));
        text.get(start).filter(|&&byte| byte == b'@')?;
        at = memchr::memchr2(b' ', b'\t', &text[start..]).map_or(text.len(), |end| start + end);
        Some(start..start + trim(&text[start..at], PADDING).len())
    })
}

/// Whether a word, without its `@`, has a value, is known or is a near miss.
pub(super) fn is_meant_as_rule(name: &str) -> bool {
    name.contains('=') || VariantWords::is_known(name) || VariantWords::nearest(name).is_some()
}

/// Takes the words that start the next line, unless they are names in a title. Beside a rule or a
/// puzzle, any word is meant as a rule.
pub(crate) fn read(lines: &mut Lines<'_>, follows_words: bool) -> Option<Step> {
    let start = lines.rest.text.iter().find(|&&byte| !b" \t\"'".contains(&byte));
    let line = (start == Some(&b'@')).then(|| lines.peek())??;
    let text = before_comment(line.text);
    let (words, rest) = text.split_at(spans(text).last()?.end);
    let is_rule = |span: Range<usize>| {
        let list = String::from_utf8_lossy(&text[span][1..]);
        let name = split_list(&list).next().unwrap_or_default();
        is_meant_as_rule(name) || VariantWords::names().any(|known| known.starts_with(name))
    };
    let has_puzzle = || word::has_puzzle(rest, line.options) || rest.contains(&b'[');
    (follows_words || spans(text).any(is_rule) || has_puzzle()).then_some(())?;
    let has_rest = !trim(&plain(rest), PADDING).is_empty();
    match has_rest {
        true => _ = lines.advance(words.len() + leading(rest, |byte| byte.is_ascii_whitespace())),
        false => _ = lines.next(),
    }
    Some(Step::Words(words.into(), has_rest))
}

pub(crate) fn first_name(words: &[u8]) -> &[u8] {
    let word = trim(words, PADDING);
    &word[..leading(word, |byte| !b"= ".contains(&byte))]
}

/// Adds the words that were read at `start`. Those after a wrong one may still give the size.
pub(crate) fn add(words: &[u8], start: Position, options: &mut ReadOptions) -> Result<(), Error> {
    let add = |span: Range<usize>| {
        let position = Position { column: start.column + span.start, ..start };
        options.variant.add_list(&String::from_utf8_lossy(&plain(&words[span])), Some(position))
    };
    spans(words).map(add).reduce(Result::and).unwrap_or(Ok(()))
}
