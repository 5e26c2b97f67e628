//! The tokeniser: it splits a line into cells.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::bytes::{ByteSet, count, is_space, leading, quote};
use super::entry::Entry;
use super::lines::{Line, plain};
use super::options::ReadOptions;
use crate::model::MAX_SIZE;
use crate::support::Position;

/// The most that one line can hold: a size, and all the cells of the largest board.
pub(crate) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE + 1;

const WORD_BREAKS: ByteSet = ByteSet::of(b" \t|\"[]");
const PADDING: ByteSet = ByteSet::of(b" \t\"'[](){}~");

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
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// A line as cells.
#[derive(Clone)]
pub(crate) struct Row<'a> {
    pub(crate) text: Cow<'a, [u8]>,
    pub(crate) start: Position,
    pub(crate) style: Style,
    pub(crate) tokens: Vec<Token>,
}

impl<'a> Row<'a> {
    /// A row that has no cell yet.
    pub(crate) fn empty(text: Cow<'a, [u8]>, start: Position, style: Style) -> Self {
        Self { text, start, style, tokens: Vec::with_capacity(16) }
    }

    /// Splits a line in the way that gives it the width of a board, or that of the row `above`.
    pub(crate) fn split(line: Line<'a>, above: Option<&Row<'_>>, options: &ReadOptions) -> Self {
        let mut row = Self::empty(plain(line.text), line.start, Style::Spaced);
        let span = cells_of(&row.text);
        let text = &row.text[span.clone()];
        let has = |byte| memchr::memchr(byte, text).is_some();
        let (delimiter, has_tabs, has_bars) = (delimiter_of(text), has(b'\t'), has(b'|'));
        if let Some(delimiter) = delimiter {
            return row.with_fields(span, delimiter, Style::Delimited, options);
        }
        row.style = if has_bars { Style::Barred } else { Style::Spaced };
        row.push_words(span.clone(), options);
        let words = row.width();
        if above.is_some_and(|above| above.width() == words) {
            row
        } else if has_tabs && row.is_tabbed_sheet(span.clone(), options) {
            row.with_fields(span, b'\t', Style::Delimited, options)
        } else if let Some(inside) = has_bars.then(|| row.markdown_cells(span, options)).flatten() {
            row.with_fields(inside, b'|', Style::Barred, options)
        } else if row.are_words_groups(above, options) {
            row.with_symbols(options)
        } else {
            row
        }
    }

    /// A word whose characters are cells. A `+` marks a digit that the player has placed.
    pub(crate) fn of_word(word: &'a [u8], start: Position, options: &ReadOptions) -> Self {
        let mut row = Self::empty(word.into(), start, Style::Compact);
        row.push_symbols(0..word.len(), options);
        row.tokens.retain(|token| !matches!(word[token.start as usize..], [b'+', b'1'..=b'9', ..]));
        row
    }

    /// Makes its places those in `text`, which has its own from `offset` on.
    pub(crate) fn move_into(&mut self, text: &'a [u8], offset: usize) {
        self.text = text.into();
        for token in &mut self.tokens {
            (token.start, token.end) = (token.start + offset as u32, token.end + offset as u32);
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, cell: Range<usize>, options: &ReadOptions) {
        if self.tokens.len() <= MAX_CELLS {
            let (start, end) = (cell.start as u32, cell.end as u32);
            let entry = Entry::read(&self.text[cell], options.symbols.as_ref());
            self.tokens.push(Token { entry, start, end });
        }
    }

    /// Adds each character of `span` as a cell.
    pub(crate) fn push_symbols(&mut self, mut span: Range<usize>, options: &ReadOptions) {
        while !span.is_empty() {
            let rest = &self.text[span.clone()];
            let length = if rest[0].is_ascii() { 1 } else { bstr::decode_utf8(rest).1 };
            self.push(span.start..span.start + length, options);
            span.start += length;
        }
    }

    fn push_words(&mut self, span: Range<usize>, options: &ReadOptions) {
        let mut at = span.start;
        loop {
            at += leading(&self.text[at..span.end], |byte| WORD_BREAKS.has(byte));
            let length = leading(&self.text[at..span.end], |byte| !WORD_BREAKS.has(byte));
            if length == 0 {
                return;
            }
            self.push(at..at + length, options);
            at += length;
        }
    }

    fn with_fields(
        mut self,
        span: Range<usize>,
        delimiter: u8,
        style: Style,
        options: &ReadOptions,
    ) -> Self {
        self.tokens.clear();
        let mut at = span.start;
        while at <= span.end {
            let field = &self.text[at..span.end];
            let field = &field[..leading(field, |byte| byte != delimiter)];
            let (start, next) =
                (at + leading(field, |byte| PADDING.has(byte)), at + field.len() + 1);
            self.push(start..start + PADDING.trim(field).len(), options);
            at = next;
        }
        Self { style, ..self }
    }

    fn with_symbols(mut self, options: &ReadOptions) -> Self {
        for word in std::mem::take(&mut self.tokens) {
            self.push_symbols(word.start as usize..word.end as usize, options);
        }
        Self { style: Style::Compact, ..self }
    }

    /// Tabs may be mere white space, or stand around a spreadsheet's empty cells.
    fn is_tabbed_sheet(&self, span: Range<usize>, options: &ReadOptions) -> bool {
        let fields = self.text[span].split_str("\t");
        let count = fields.clone().count();
        // The first field may be a heading of several words.
        let has_one_word_each = fields.skip(1).all(|field| !PADDING.trim(field).contains(&b' '));
        let fits = |size| options.is_size(size) && size != self.width();
        has_one_word_each
            && count > 2
            && (fits(count) || fits(count - 1) || !options.is_size(self.width()))
    }

    /// The inside of a table's row that has a bar around every cell, and perhaps a heading.
    fn markdown_cells(&self, span: Range<usize>, options: &ReadOptions) -> Option<Range<usize>> {
        let start = span.start + leading(&self.text[span.clone()], is_space) + 1;
        let [b'|', inside @ .., b'|'] = self.text[span].trim_ascii() else { return None };
        let cells = 1 + count(inside, |byte| byte == b'|');
        let size = [cells, cells - 1].into_iter().find(|&size| options.is_size(size))?;
        let is_one_cell = |cell: &[u8]| match Entry::read(cell.trim_ascii(), None) {
            Entry::Number(number) => cell.trim_ascii().len() != 4 && number as usize <= size.max(9),
            entry => entry != Entry::Unreadable || cell.trim_ascii().len() <= 2,
        };
        let are_cells = inside.split_str("|").skip(cells - size).all(is_one_cell);
        are_cells.then(|| start..start + inside.len())
    }

    /// Whether words such as `408 000 500` are groups of one-character cells, and not numbers.
    fn are_words_groups(&self, above: Option<&Row<'_>>, options: &ReadOptions) -> bool {
        let (count, words) = (self.width(), self.words());
        let symbols: usize = words.clone().map(<[u8]>::len).sum();
        if symbols == count || count == 1 || above.is_some_and(|row| row.style == Style::Compact) {
            return symbols > count;
        }
        let lengths = words.clone().map(|word| word.chars().count());
        match options.is_size(count) {
            // Four times `1234` is rather the pencil marks of an empty 4×4.
            true => {
                count * count <= SYMBOLS.len()
                    && lengths.clone().all(|length| length == count)
                    && !words.clone().all(|word| word.is_sorted_by(|a, b| a < b))
            }
            false => {
                let are_long = 2 * lengths.clone().filter(|&length| length > 2).count() >= count;
                let total = lengths.clone().sum::<usize>();
                let is_letter = |&byte: &u8| byte.is_ascii_lowercase() && !options.is_plain(byte);
                total <= SYMBOLS.len()
                    && !words.flatten().any(is_letter)
                    && (are_long || options.is_size(total) && total == 2 * count)
            }
        }
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.tokens.len()
    }

    #[inline]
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
        Line { text: &self.text, start: self.start }.position(start as usize)
    }

    pub(crate) fn quote(&self, column: usize) -> String {
        quote(self.words().nth(column).unwrap_or_default())
    }

    /// Whether nothing is written in it, so that it may be there only to set other rows apart.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.entries().all(|entry| entry == Entry::Empty)
    }

    /// Whether every cell is blank or a value up to `size`.
    pub(crate) fn has_none_above(&self, size: usize, options: &ReadOptions) -> bool {
        self.entries().all(|entry| match entry {
            Entry::Symbol(symbol) if options.value_of(symbol, size).is_some() => true,
            entry => entry.number().is_some_and(|number| number <= size),
        })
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
    let heading = text.iter().take(8).position(|&byte| byte == b':').filter(|&colon| {
        let (word, number) =
            text[..colon].split_at(leading(text, |byte| byte.is_ascii_alphabetic()));
        (word.eq_ignore_ascii_case(b"row") || word.eq_ignore_ascii_case(b"r"))
            && matches!(number.trim_ascii(), [b'0'..=b'9', ..])
    });
    let start = heading.map_or(0, |colon| colon + 1);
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
    const CELL_ERRORS: [&[u8]; 6] =
        [b"#DIV/0!", b"#N/A", b"#NAME?", b"#NUM!", b"#REF!", b"#VALUE!"];
    // In a boxed grid of pencil marks, it points at a cell.
    let is_boxed = line.trim_ascii_end().ends_with(b"|");
    let starts_comment = |&at: &usize| {
        (at == 0 || is_space(line[at - 1]) && !is_boxed)
            && !CELL_ERRORS.iter().any(|error| line[at..].starts_with(error))
    };
    &line[..memchr::memchr_iter(b'#', line).find(starts_comment).unwrap_or(line.len())]
}

fn delimiter_of(text: &[u8]) -> Option<u8> {
    memchr::memchr3(b',', b';', b'&', text)?;
    match text.contains(&b'&') {
        // Markdown's `&nbsp;` is a cell, not two delimiters.
        true if text.contains(&b'|') => None,
        true if count(text, |byte| byte == b'&') >= 3 => Some(b'&'),
        _ => [b';', b','].into_iter().find(|byte| text.contains(byte)),
    }
}
