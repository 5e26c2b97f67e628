//! A line that starts with a variant's words, and may go on with their puzzle.

use super::options::ReadOptions;
use super::parsed::Findings;
use super::source::{Line, is_space};
use super::variant::VariantWords;
use super::{line, word};
use crate::support::{Error, Position};

/// Words that wait for their puzzle.
pub(super) struct Pending {
    /// The user's options, with the words added.
    pub(super) options: ReadOptions,
    pub(super) start: Position,
    /// What is wrong with a word. It takes the puzzle's turn.
    pub(super) fault: Option<Error>,
}

impl Pending {
    pub(super) fn new(options: &ReadOptions, start: Position) -> Self {
        Self { options: options.clone(), start, fault: None }
    }

    /// Adds the words that start `line`, and returns where the rest of it starts, if it has any.
    pub(super) fn add(&mut self, line: &Line<'_>, found: &mut Findings) -> Option<usize> {
        for span in line.words(line.before_comment(), is_space) {
            // A spreadsheet saves such a line with quotes around it, and empty cells after it.
            let span = line.trim(span, |byte| b"\"',;".contains(&byte));
            let (position, text) = (line.position(span.start), line.original(span.clone()));
            match text.strip_prefix('@') {
                None if text.is_empty() => {}
                None => return Some(span.start),
                Some(word) if !VariantWords::starts_list(word) => {
                    found.warnings.push(unknown_word(line, span))
                }
                Some(word) => {
                    let added = self.options.variant.add_list(word, Some(position));
                    self.fault = self.fault.take().or(added.err());
                }
            }
        }
        None
    }

    /// Reads the puzzle that follows the words on their line, from `start` on.
    pub(super) fn read_rest(&self, line: &Line<'_>, start: usize, found: &mut Findings) {
        let first =
            line.words(start..line.bytes.len(), |byte| is_space(byte) || byte == b',').take(1);
        let words = word::find_all(line, start, &self.options)
            .map_or_else(|| first.collect(), |(_, words)| words);
        line::read_words(line, start, &words, &self.options, found);
    }

    /// The error for words that no puzzle follows.
    pub(super) fn abandoned(self) -> Error {
        self.fault
            .unwrap_or_else(|| self.start.malformed("no puzzle follows these words of a variant"))
    }
}

/// Whether a puzzle, or something in its place, follows the words of `line`.
pub(super) fn has_rest(line: &Line<'_>) -> bool {
    let mut words = line.words(line.before_comment(), is_space);
    words.any(|word| {
        !matches!(line.bytes[line.trim(word, |byte| b"\"',;".contains(&byte))], [] | [b'@', ..])
    })
}

/// The warning for a line that starts like a variant's, but with a word that names no rule.
pub(super) fn check_title(line: &Line<'_>) -> Option<Error> {
    let first = line.words(line.whole(), is_space).next()?;
    matches!(line.bytes[first.clone()], [b'@', letter, ..] if letter.is_ascii_alphabetic())
        .then(|| unknown_word(line, first))
}

fn unknown_word(line: &Line<'_>, word: std::ops::Range<usize>) -> Error {
    let message = format!("{} is no variant, so it changes no rule", line.quote(word.clone()));
    line.position(word.start).malformed(message)
}
