//! The `@` words of a variant, which wait for their puzzle.

use std::ops::Range;

use super::parse::bytes::{ByteSet, leading, quote};
use super::parse::cells::before_comment;
use super::parse::lines::{Line, Lines, plain};
use super::parse::options::ReadOptions;
use super::text::word;
use crate::rules::{VariantWords, split_list};
use crate::support::{Error, Position};

/// A spreadsheet saves a line of words with quotes around it, and empty cells after it.
const PADDING: ByteSet = ByteSet::of(b" \t\"',;");

/// The words that start a line.
pub(super) struct Words<'a> {
    line: Line<'a>,
    /// Whether their puzzle, or something in its place, follows on the same line.
    has_rest: bool,
}

/// The `@` words at the start of `text`.
fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + leading(&text[at..], |byte| PADDING.has(byte));
        text.get(start).filter(|&&byte| byte == b'@')?;
        at = memchr::memchr2(b' ', b'\t', &text[start..]).map_or(text.len(), |end| start + end);
        Some(start..start + PADDING.trim(&text[start..at]).len())
    })
}

impl<'a> Words<'a> {
    /// Takes the words that start the next line, unless they are names in a title. An unknown word
    /// is meant as a rule if it has a value, is a near miss, or stands beside a rule or a puzzle.
    pub(super) fn take(
        lines: &mut Lines<'a>,
        follows_words: bool,
        options: &ReadOptions,
    ) -> Option<Self> {
        let line = lines.peek()?;
        let text = before_comment(line.text);
        let end = spans(text).last()?.end;
        let is_rule = |span: Range<usize>| {
            let list = String::from_utf8_lossy(&text[span.start + 1..span.end]);
            let name = split_list(&list).next().unwrap_or_default();
            name.contains('=')
                || VariantWords::is_known(name)
                || VariantWords::nearest(name).is_some()
                || VariantWords::names().any(|known| known.starts_with(name))
        };
        let rest = &text[end..];
        let has_puzzle = || !word::puzzles_in(rest, options).is_empty() || rest.contains(&b'[');
        (spans(text).any(is_rule) || follows_words || has_puzzle()).then_some(())?;
        let has_rest = !PADDING.has_all(&plain(rest));
        match has_rest {
            true => drop(lines.advance(end + leading(rest, |byte| matches!(byte, b' ' | b'\t')))),
            false => drop(lines.next()),
        }
        Some(Self { line: Line { text: &text[..end], ..line }, has_rest })
    }

    fn first_name(&self) -> &[u8] {
        let word = PADDING.trim(self.line.text);
        &word[..leading(word, |byte| !b"= ".contains(&byte))]
    }
}

/// Words whose puzzle has not come yet.
pub(super) struct Pending {
    /// The user's options, with the words added.
    pub(super) options: ReadOptions,
    /// Whether the puzzle is due on the line of the last words.
    pub(super) is_inline: bool,
    /// What is wrong with the words. It takes the puzzle's turn.
    pub(super) fault: Option<Error>,
    start: Position,
    first_name: Vec<u8>,
}

impl Pending {
    /// Adds `words` to those that wait, if any do. Returns an error for those if they are what is
    /// left of a line that was cut short.
    pub(super) fn add(
        pending: &mut Option<Self>,
        words: &Words<'_>,
        options: &ReadOptions,
    ) -> Option<Error> {
        let is_cut =
            |above: &mut Self| above.fault.is_some() || above.first_name == words.first_name();
        let cut = pending.take_if(|above| words.has_rest && is_cut(above));
        let is_split = pending.is_some() && words.has_rest;
        let own = pending.get_or_insert_with(|| Self {
            options: options.clone(),
            is_inline: false,
            fault: None,
            start: words.line.start,
            first_name: words.first_name().into(),
        });
        own.is_inline = words.has_rest;
        if is_split {
            own.refuse(
                own.start,
                "these words stand above a line that has its own; put all on one",
            );
        }
        for span in spans(words.line.text) {
            let position =
                Position { column: words.line.start.column + span.start, ..words.line.start };
            let list = plain(&words.line.text[span]);
            let added =
                own.options.variant.add_list(&String::from_utf8_lossy(&list), Some(position));
            own.fault = own.fault.take().or(added.err());
        }
        cut.map(Self::abandoned)
    }

    /// Notes text after the words on their line that is no puzzle.
    pub(super) fn refuse_rest(&mut self, rest: Line<'_>) {
        self.is_inline = false;
        self.refuse(rest.start, &format!("{} is neither a rule nor a puzzle", quote(rest.text)));
    }

    fn refuse(&mut self, position: Position, message: &str) {
        self.fault.get_or_insert_with(|| position.malformed(message));
    }

    /// The error for words that no puzzle follows.
    pub(super) fn abandoned(self) -> Error {
        self.fault
            .unwrap_or_else(|| self.start.malformed("no puzzle follows these words of a variant"))
    }
}
