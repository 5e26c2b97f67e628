//! The tokeniser: it splits a line into cells.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::bytes::{ByteSet, count, is_space, leading, plain};
use super::entry::Entry;
use super::lines::Line;
use super::options::ReadOptions;
use crate::model::MAX_SIZE;
use crate::support::Position;

/// The most that one line can hold: a size, and all the cells of the largest board.
pub(crate) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE + 1;

const PADDING: ByteSet = ByteSet::of(b" \t\"'[](){}~");

/// Where the words of `text` are, between the bytes of `breaks`.
#[inline]
pub(crate) fn split_words(
    text: &[u8],
    breaks: &ByteSet,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + leading(&text[end..], |byte| breaks.has(byte));
        end = start + leading(&text[start..], |byte| !breaks.has(byte));
        (start < end).then_some(start..end)
    })
}

/// Where the characters of those words are.
pub(crate) fn split_symbols(text: &[u8], breaks: &ByteSet) -> impl Iterator<Item = Range<usize>> {
    text.char_indices()
        .map(|(start, end, _)| start..end)
        .filter(|span| !breaks.has(text[span.start]))
}

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Nothing: each character is a cell.
    Compact,
    Spaced,
    /// Spaces, and bars between boxes or cells.
    Barred,
    /// A comma, a semicolon, a tab or an ampersand, so a cell can be empty.
    Delimited,
}

/// An entry, and where its row's text has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) entry: Entry,
    start: u32,
    end: u32,
}

/// A line as cells.
pub(crate) struct Row<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) start: Position,
    pub(crate) options: &'a ReadOptions,
    pub(crate) style: Style,
    pub(crate) tokens: Vec<Token>,
}

/// The cells at `spans` in the part of `text` from `offset` on.
#[inline]
fn tokens(
    text: &[u8],
    offset: usize,
    spans: impl Iterator<Item = Range<usize>>,
    options: &ReadOptions,
) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(16);
    for span in spans.take(MAX_CELLS + 1) {
        let (start, end) = (offset + span.start, offset + span.end);
        let entry = Entry::read(&text[start..end], options.symbols.as_ref());
        tokens.push(Token { entry, start: start as u32, end: end as u32 });
    }
    tokens
}

impl<'a> Row<'a> {
    /// The row whose cells are at `spans`.
    pub(crate) fn of(
        line: Line<'a>,
        style: Style,
        spans: impl Iterator<Item = Range<usize>>,
    ) -> Self {
        let Line { text, start, options } = line;
        Self { text: text.into(), start, options, style, tokens: tokens(text, 0, spans, options) }
    }

    /// Splits a line in the way that gives it the width of a board, or that of the row `above`.
    pub(crate) fn split(line: Line<'a>, above: Option<&Row<'_>>) -> Self {
        const BREAKS: ByteSet = ByteSet::of(b" \t|\"[]");
        let (Line { start, options, .. }, text) = (line, plain(line.text));
        let span = cells_of(&text);
        let mut row = Self { text, start, options, style: Style::Spaced, tokens: Vec::new() };
        let cells = &row.text[span.clone()];
        if let Some(delimiter) = delimiter_of(cells) {
            return row.with_fields(span, delimiter, Style::Delimited);
        }
        row.style = if cells.contains(&b'|') { Style::Barred } else { Style::Spaced };
        row.tokens = tokens(&row.text, span.start, split_words(cells, &BREAKS), options);
        if above.is_some_and(|above| above.width() == row.width()) {
            row
        } else if row.is_tabbed_sheet(cells) {
            row.with_fields(span, b'\t', Style::Delimited)
        } else if let Some(inside) = row.markdown_cells(span.clone()) {
            row.with_fields(inside, b'|', Style::Barred)
        } else if row.are_words_groups(above) {
            let tokens = tokens(&row.text, span.start, split_symbols(cells, &BREAKS), options);
            Self { style: Style::Compact, tokens, ..row }
        } else {
            row
        }
    }

    fn with_fields(self, span: Range<usize>, delimiter: u8, style: Style) -> Self {
        let mut next = 0;
        let fields = self.text[span.clone()].split(|&byte| byte == delimiter).map(|field| {
            let start = next + leading(field, |byte| PADDING.has(byte));
            next += field.len() + 1;
            start..start + PADDING.trim(field).len()
        });
        Self { style, tokens: tokens(&self.text, span.start, fields, self.options), ..self }
    }

    /// Tabs may be mere white space, or stand around a spreadsheet's empty cells.
    fn is_tabbed_sheet(&self, cells: &[u8]) -> bool {
        let fields = 1 + count(cells, |byte| byte == b'\t');
        let fits = |size| self.options.is_size(size) && size != self.width();
        // The first field may be a heading of several words.
        fields > 2
            && cells.split_str("\t").skip(1).all(|field| !PADDING.trim(field).contains(&b' '))
            && (fits(fields) || fits(fields - 1) || !self.has_width_of_board())
    }

    /// The inside of a table's row that has a bar around every cell, and perhaps a heading.
    fn markdown_cells(&self, span: Range<usize>) -> Option<Range<usize>> {
        let start = span.start + leading(&self.text[span.clone()], is_space) + 1;
        let [b'|', inside @ .., b'|'] = self.text[span].trim_ascii() else { return None };
        let cells = 1 + count(inside, |byte| byte == b'|');
        let size = [cells, cells - 1].into_iter().find(|&size| self.options.is_size(size))?;
        let is_one_cell = |cell: &[u8]| match Entry::read(cell.trim_ascii(), None) {
            Entry::Number(number) => cell.trim_ascii().len() != 4 && number as usize <= size.max(9),
            entry => entry != Entry::Unreadable || cell.trim_ascii().len() <= 2,
        };
        let are_cells = inside.split_str("|").skip(cells - size).all(is_one_cell);
        are_cells.then(|| start..start + inside.len())
    }

    /// Whether words such as `408 000 500` are groups of one-character cells, and not numbers.
    fn are_words_groups(&self, above: Option<&Row<'_>>) -> bool {
        let (count, words, options) = (self.width(), self.words(), self.options);
        let symbols: usize = words.clone().map(<[u8]>::len).sum();
        if symbols == count || count == 1 || above.is_some_and(|row| row.style == Style::Compact) {
            return symbols > count;
        }
        let mut lengths = words.clone().map(|word| word.chars().count());
        if options.is_size(count) {
            // Four times `1234` is rather the pencil marks of an empty 4×4.
            return count * count <= SYMBOLS.len()
                && lengths.all(|length| length == count)
                && !words.clone().all(|word| word.is_sorted_by(|a, b| a < b));
        }
        let are_long = 2 * lengths.clone().filter(|&length| length > 2).count() >= count;
        let total: usize = lengths.sum();
        total <= SYMBOLS.len()
            && !words.flatten().any(|&byte| byte.is_ascii_lowercase() && !options.is_plain(byte))
            && (are_long || options.is_size(total) && total == 2 * count)
    }

    /// The text as a line.
    pub(crate) fn line(&self) -> Line<'_> {
        Line { text: &self.text, start: self.start, options: self.options }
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
        self.line().after(start as usize).start
    }

    /// Whether nothing is written in it, so that it may be there only to set other rows apart.
    pub(crate) fn is_empty(&self) -> bool {
        self.entries().all(|entry| entry == Entry::Empty)
    }

    pub(crate) fn has(&self, entry: Entry) -> bool {
        self.entries().contains(&entry)
    }

    /// Whether it is numbers between spaces, as in a `grid`.
    pub(crate) fn is_bare_numbers(&self) -> bool {
        self.style == Style::Spaced && self.entries().all(Entry::is_numeral)
    }

    /// The size of the puzzle that has as many cells, if all are blank or values of it.
    pub(crate) fn size_as_puzzle(&self) -> Option<usize> {
        let size = self.options.size_with_cells(self.width())?;
        let fits = |entry| match entry {
            Entry::Symbol(symbol) if self.options.value_of(symbol, size).is_some() => true,
            entry => entry.number().is_some_and(|number| number <= size),
        };
        self.entries().all(fits).then_some(size)
    }

    /// Whether a value stands twice, as it does in all but the sparsest whole puzzle.
    pub(crate) fn repeats_a_value(&self) -> bool {
        let values = self.entries().filter(|entry| entry.number() != Some(0));
        // Among more values than any row has, two must be equal.
        values.take(MAX_SIZE + 1).tuple_combinations().any(|(a, b)| a == b)
    }
}

/// The line without a comment, a heading such as `Row 1:`, and what ends a row in a program.
fn cells_of(line: &[u8]) -> Range<usize> {
    let text = before_comment(line);
    let (word, rest) = text.split_at(leading(text, |byte| byte.is_ascii_alphabetic()));
    let is_heading = (word.eq_ignore_ascii_case(b"row") || word.eq_ignore_ascii_case(b"r"))
        && matches!(rest.trim_ascii_start(), [b'0'..=b'9', ..]);
    let colon = is_heading.then(|| text.iter().take(8).position(|&byte| byte == b':')).flatten();
    let start = colon.map_or(0, |colon| colon + 1);
    match text.trim_ascii_end() {
        [cells @ .., end @ (b';' | b',')] if cells.len() > 3 && !cells.contains(end) => {
            start..cells.len()
        }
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
    let starts_comment = |&at: &usize| {
        (at == 0 || is_space(line[at - 1]) && !is_boxed)
            && !CELL_ERRORS.iter().any(|error| line[at..].starts_with_str(error))
    };
    &line[..memchr::memchr_iter(b'#', line).find(starts_comment).unwrap_or(line.len())]
}

fn delimiter_of(text: &[u8]) -> Option<u8> {
    memchr::memchr3(b',', b';', b'&', text)?;
    match count(text, |byte| byte == b'&') {
        // Markdown's `&nbsp;` is a cell, not two delimiters.
        1.. if text.contains(&b'|') => None,
        3.. => Some(b'&'),
        _ => [b';', b','].into_iter().find(|byte| text.contains(byte)),
    }
}
