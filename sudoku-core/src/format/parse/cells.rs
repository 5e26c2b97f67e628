//! The tokeniser: it splits a line into cells.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::bytes::{ByteSet, count, leading, split_symbols, split_words, trim};
use super::clean::plain;
use super::entry::Entry;
use super::lines::Line;
use super::options::ReadOptions;
use crate::model::MAX_SIZE;
use crate::support::Position;

/// The most that one line can hold: a size, and all the cells of the largest board.
pub(crate) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE + 1;

/// What stands between words, and around a field.
const BREAKS: &[u8] = b" \t\n|\"[]";
const PADDING: &[u8] = b" \t\n\"'[](){}~";

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Nothing: each character is a cell.
    Compact,
    /// White space, and perhaps bars between boxes.
    Spaced,
    /// A comma, a semicolon, an ampersand, a tab or a bar, so a cell can be empty.
    Delimited(u8),
}

/// An entry, and where its row's text has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) entry: Entry,
    pub(crate) start: u32,
    end: u32,
}

/// A line as cells.
pub(crate) struct Row<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) bytes: ByteSet,
    pub(crate) start: Position,
    pub(crate) options: &'a ReadOptions,
    pub(crate) style: Style,
    pub(crate) tokens: Vec<Token>,
}

impl<'a> Row<'a> {
    /// The row whose cells are at `spans`.
    pub(crate) fn of(
        line: Line<'a>,
        style: Style,
        spans: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let (Line { text, start, options }, mut tokens) = (line, Vec::new());
        add_tokens(&mut tokens, line, 0, spans);
        // The line may be a whole array, with a thousand other rows.
        let own = tokens.first().zip(tokens.last()).map(|(a, b)| a.start as usize..b.end as usize);
        let bytes = ByteSet::of(&text[own.unwrap_or_default()]);
        Self { text: text.into(), bytes, start, options, style, tokens }
    }

    /// Splits a line as the row `above` is split if that gives it the same width, and otherwise
    /// at its delimiters, or else into words or symbols.
    pub(crate) fn split(line: Line<'a>, above: Option<&Row<'_>>) -> Self {
        let (Line { start, options, .. }, text) = (line, plain(line.text));
        let bytes = ByteSet::of(&text);
        let span = if bytes.has_any(b"#:;,&") { cells_of(&text) } else { 0..text.len() };
        let delimiter = bytes.has_any(b";,&").then(|| delimiter_of(&text[span.clone()])).flatten();
        let tokens = Vec::with_capacity(above.map_or(9, Row::width) + 1);
        let mut row = Self { text, bytes, start, options, style: Style::Spaced, tokens };
        if let Some(delimiter) = delimiter {
            row.cut(&span, Style::Delimited(delimiter));
        } else if above.is_none_or(|above| row.cut(&span, above.style) != above.width()) {
            let style = row.style_of(&row.text[span.clone()], above);
            row.cut(&span, style);
        }
        row
    }

    /// Makes tokens of the text at `span`, and returns their number.
    fn cut(&mut self, span: &Range<usize>, style: Style) -> usize {
        let line = Line { text: &self.text, start: self.start, options: self.options };
        let (tokens, cells) = (&mut self.tokens, &line.text[span.clone()]);
        let breaks = ByteSet::of(BREAKS);
        tokens.clear();
        match style {
            Style::Compact => add_tokens(tokens, line, span.start, split_symbols(cells, breaks)),
            Style::Spaced => add_tokens(tokens, line, span.start, split_words(cells, breaks)),
            Style::Delimited(sign) => {
                add_tokens(tokens, line, span.start, split_fields(cells, sign))
            }
        }
        self.style = style;
        self.width()
    }

    /// The style of `cells` that have only white space or bars between them.
    fn style_of(&self, cells: &[u8], above: Option<&Row<'_>>) -> Style {
        let mut words = split_words(cells, ByteSet::of(BREAKS)).map(|word| &cells[word]);
        let (count, is_size) = (words.clone().count(), |size| self.options.is_size(size));
        let is_sheet = |&sign: &u8| {
            let fits = |size| is_size(size) && size != count;
            self.bytes.has(sign)
                && single_cells(cells, sign)
                    .is_some_and(|width| fits(width) || fits(width - 1) || !is_size(count))
        };
        if let Some(sign) = [b'\t', b'|'].into_iter().find(is_sheet) {
            return Style::Delimited(sign);
        }
        let symbols = split_symbols(cells, ByteSet::of(BREAKS)).count();
        let is_like_above = above
            .is_some_and(|row| row.style == Style::Compact && row.width().abs_diff(symbols) <= 2);
        let is_sentence = || {
            !self.bytes.has(b'|')
                && cells.iter().any(|&it| it.is_ascii_lowercase() && !self.options.is_plain(it))
        };
        // Words such as `408 000 500` or `12 34` are groups of symbols.
        let are_groups = match count {
            _ if count == 1 || is_like_above => symbols > count,
            // Four times `1234` is rather the pencil marks of an empty 4×4.
            4 if symbols == 16 => !words.all(|word| word.is_sorted_by(|a, b| a < b)),
            _ if is_size(count) || symbols > SYMBOLS.len() || is_sentence() => false,
            _ => symbols > 2 * count || symbols == 2 * count && count < 4 && is_size(symbols),
        };
        if are_groups { Style::Compact } else { Style::Spaced }
    }

    pub(crate) fn width(&self) -> usize {
        self.tokens.len()
    }

    pub(crate) fn has_width_of_board(&self) -> bool {
        self.options.is_size(self.width())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.tokens.iter().map(|token| token.entry)
    }

    /// The cells as they are written.
    pub(crate) fn words(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.tokens.iter().map(|token| &self.text[token.start as usize..token.end as usize])
    }

    /// The place of the cell in a column, or of the first if there is none.
    pub(crate) fn position(&self, column: usize) -> Position {
        let start = self.tokens.get(column).or(self.tokens.first()).map_or(0, |token| token.start);
        let line = Line { text: &self.text, start: self.start, options: self.options };
        line.after(start as usize).start
    }

    /// Whether nothing is written in it, so that it may be there only to set other rows apart.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries().all(|entry| entry == Entry::Empty)
    }

    pub(crate) fn has(&self, entry: Entry) -> bool {
        self.entries().contains(&entry)
    }

    /// Whether it is a spreadsheet's, which may have headings and margins.
    pub(crate) fn is_of_sheet(&self) -> bool {
        matches!(self.style, Style::Delimited(sign) if sign != b'|')
    }

    /// Whether it is numbers between spaces, as in a `grid`.
    pub(crate) fn is_bare_numbers(&self) -> bool {
        self.style == Style::Spaced
            && !self.bytes.has(b'|')
            && self.entries().all(Entry::is_numeral)
    }

    /// The size of the puzzle that has as many cells, if all are blank or values of it.
    pub(crate) fn size_as_puzzle(&self) -> Option<usize> {
        let size = self.options.size_with_cells(self.width())?;
        let alphabet = self.options.alphabet(size);
        self.entries().all(|entry| alphabet.read(entry, size).is_some()).then_some(size)
    }

    /// Whether a value stands twice, as it does in all but the sparsest whole puzzle.
    pub(crate) fn repeats_a_value(&self) -> bool {
        let values = self.entries().filter(|entry| entry.number() != Some(0));
        // Among more values than any row has, two must be equal.
        values.take(MAX_SIZE + 1).tuple_combinations().any(|(a, b)| a == b)
    }
}

/// Adds the cells at `spans` in the part of `line` from `offset` on.
#[inline]
fn add_tokens(
    tokens: &mut Vec<Token>,
    line: Line<'_>,
    offset: usize,
    spans: impl Iterator<Item = Range<usize>>,
) {
    for span in spans.take(MAX_CELLS + 1) {
        let (start, end) = (offset + span.start, offset + span.end);
        let entry = Entry::read(&line.text[start..end], line.options.symbols.as_ref());
        tokens.push(Token { entry, start: start as u32, end: end as u32 });
    }
}

/// Where the fields of `text` are, without their padding. Bars may also close a row.
#[inline]
fn split_fields(text: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> + Clone {
    let (mut next, text) = match (delimiter, text.trim_ascii()) {
        (b'|', [b'|', inside @ .., b'|']) => (1 + leading(text, |byte| byte != b'|'), inside),
        (b'|', [.., b'|']) => (0, &text[..text.trim_ascii_end().len() - 1]),
        _ => (0, text),
    };
    text.split(move |&byte| byte == delimiter).map(move |field| {
        let start = next + leading(field, |byte| ByteSet::of(PADDING).has(byte));
        next += field.len() + 1;
        start..start + trim(field, PADDING).len()
    })
}

/// The number of fields, if each is one cell. The first may be a heading of any kind.
fn single_cells(text: &[u8], delimiter: u8) -> Option<usize> {
    let mut fields = split_fields(text, delimiter).skip(1).map(|field| &text[field]);
    let width = 1 + fields.clone().count();
    // A few long words are the boxes of a large board.
    let is_group = |word: &[u8]| {
        width < 7
            && word.len() > 3
            && !matches!(Entry::read(word, None), Entry::Symbol(_) | Entry::Empty)
    };
    (width > 3 && fields.all(|field| !field.contains(&b' ') && !is_group(field))).then_some(width)
}

/// The line without a comment, a heading such as `Row 1:`, and what ends a row in a program.
fn cells_of(line: &[u8]) -> Range<usize> {
    let text = before_comment(line);
    let colon =
        matches!(text, [b'R' | b'r', ..]).then(|| text.iter().take(8).position(|&it| it == b':'));
    let start = colon.flatten().filter(|&at| text[at - 1].is_ascii_digit()).map_or(0, |at| at + 1);
    match text.trim_ascii_end() {
        [cells @ .., end @ (b';' | b',')] if cells.len() > 3 && !cells.contains(end) => {
            start..cells.len()
        }
        [cells @ .., b')' | b']' | b'}', b','] => start..cells.len().max(start),
        // LaTeX ends a row with two backslashes.
        _ if text.contains(&b'&') => {
            let start = if text.starts_with(b"\\hline") { b"\\hline".len() } else { start };
            start..text.find("\\\\").unwrap_or(text.len()).max(start)
        }
        _ => start..text.len(),
    }
}

/// The line up to a `#` comment, if it has one.
pub(crate) fn before_comment(line: &[u8]) -> &[u8] {
    /// What a spreadsheet puts in a cell that has gone wrong.
    const CELL_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    // In a boxed grid of pencil marks, it points at a cell.
    let is_boxed = line.trim_ascii_end().ends_with(b"|");
    // Several among nine cells are someone's blanks, and an error must say so.
    let is_row = || {
        split_words(line, ByteSet::of(b" ")).map(|word| word.len()).eq([1; 9])
            && ByteSet::of(line).has_only(b"1# ")
            && (2..9).contains(&count(line, |byte| byte == b'#'))
    };
    let starts_comment = |&at: &usize| {
        (at == 0 || line[at - 1].is_ascii_whitespace() && !is_boxed)
            && !CELL_ERRORS.iter().any(|error| line[at..].starts_with_str(error))
    };
    let comment = memchr::memchr_iter(b'#', line).find(starts_comment).filter(|_| !is_row());
    &line[..comment.unwrap_or(line.len())]
}

fn delimiter_of(text: &[u8]) -> Option<u8> {
    let bytes = ByteSet::of(text);
    match bytes.has(b'&').then(|| count(text, |byte| byte == b'&')) {
        // Markdown's `&nbsp;` is a cell, not two delimiters.
        Some(_) if bytes.has(b'|') => None,
        Some(3..) => Some(b'&'),
        _ => [b';', b','].into_iter().find(|&sign| bytes.has(sign)),
    }
}
