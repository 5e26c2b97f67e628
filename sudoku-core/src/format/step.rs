//! One step through an input: a puzzle, or a line between puzzles. Taking a step changes nothing
//! but the cursor, so it can be taken again when more text has come.

use super::parse::cells::Row;
use super::parse::kind::{Kind, TITLE_PREFIX};
use super::parse::lines::{Line, Lines};
use super::parse::options::ReadOptions;
use super::parse::parsed::{Findings, try_parser};
use super::sniff;
use super::text::grid;
use super::words::Words;
use crate::support::Position;

pub(super) enum Step<'a> {
    /// An empty line, a comment, or the number of puzzles.
    Filler,
    Border(Line<'a>),
    Prose(Line<'a>),
    /// Text that is marked as a title.
    Title(Line<'a>),
    Words(Words<'a>),
    Binary(Position),
    /// The rows of a note.
    Note(Position),
    /// What a parser has read is in the findings.
    Parsed,
    /// The same, and the container has ended.
    Closed,
    End,
}

/// What the text so far means for the next step.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation {
    pub(super) is_first_puzzle: bool,
    pub(super) follows_words: bool,
    pub(super) is_in_note: bool,
}

impl<'a> Step<'a> {
    pub(super) fn take(
        lines: &mut Lines<'a>,
        situation: Situation,
        options: &ReadOptions,
        found: &mut Findings,
    ) -> Self {
        // Files that were joined keep their byte-order marks.
        if lines.glance(3) == "\u{FEFF}".as_bytes() {
            lines.advance(3);
        }
        let (start, glance) = (lines.start(), lines.glance(200));
        // A table may call its first column `#`.
        let may_be_header = matches!(glance, [b'#', b',' | b';' | b'\t', ..]);
        if Kind::of_filler(glance).is_some() && !may_be_header {
            match lines.peek() {
                None => return Self::End,
                Some(line) if Kind::of_filler(line.text).is_none() => {}
                Some(_) => return lines.next().map_or(Self::End, |_| Self::Filler),
            }
        }
        if glance.contains(&0) {
            return lines.next().map_or(Self::End, |_| Self::Binary(start));
        }
        if glance.starts_with(TITLE_PREFIX) {
            return lines
                .next()
                .map_or(Self::End, |line| Self::Title(line.after(TITLE_PREFIX.len())));
        }
        if matches!(glance.trim_ascii_start(), [b'@', ..] | [b'"' | b'\'', b'@', ..])
            && let Some(words) = Words::take(lines, situation.follows_words, options)
        {
            return Self::Words(words);
        }
        if situation.is_first_puzzle
            && !situation.follows_words
            && glance.len() < 8
            && grid::is_count(lines, options)
        {
            return lines.next().map_or(Self::End, |_| Self::Filler);
        }
        if situation.is_in_note && try_parser(grid::skip_note_rows, lines, options, found) {
            return Self::Note(start);
        }
        if sniff::read(lines, options, found) {
            return Self::Parsed;
        }
        let Some(line) = lines.next() else { return Self::End };
        match Kind::of(&Row::split(line, None, options), options) {
            Kind::Empty | Kind::Comment => Self::Filler,
            Kind::Border => Self::Border(line),
            _ if line.text.contains(&0) => Self::Binary(start),
            _ => Self::Prose(line),
        }
    }
}

/// Whether `title`, on a line of its own above a board, is sure to read back as its title.
pub(crate) fn is_plain_title(title: &[u8]) -> bool {
    const BOARD: &[u8] = b"\n@latin\n+--+\n";
    if title.iter().all(|byte| byte.is_ascii_lowercase() && *byte != b'x')
        && title.len() < 15
        && title != b"null"
        && title != b"puzzle"
    {
        return true;
    }
    let text = [title, BOARD].concat();
    let mut lines = Lines::new(Line { text: &text, start: Position::start_of(1) }, None);
    let (options, mut found) = (ReadOptions::default(), Findings::default());
    let step = Step::take(&mut lines, Situation::default(), &options, &mut found);
    // Other sizes and symbols would make other lines rows, and a bracket may open a value below.
    let row = Row::split(Line { text: title, start: lines.start() }, None, &options);
    matches!(step, Step::Prose(_))
        && Kind::of(&row, &options) == Kind::Prose
        && !title.iter().any(|byte| b"[{|".contains(byte))
        && !title.starts_with(b"@")
        && super::text::label::is_simple(title)
}
