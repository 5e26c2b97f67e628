//! Splits a line into cells, before it is known what board they belong to.

use std::ops::Range;

use itertools::Itertools;

use super::options::ReadOptions;
use super::text::{ByteSet, Line, is_blank_mark, is_space, whole_number};
use crate::format::SYMBOLS;
use crate::model::MAX_SIZE;
use crate::support::Position;

/// The most that one line can hold: a size and all the cells of the largest board.
pub(super) const MAX_TOKENS: usize = MAX_SIZE * MAX_SIZE + 1;

/// What is written in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// Nothing, or a word such as `null`.
    Empty,
    /// One character, whose meaning depends on the alphabet.
    Symbol(u8),
    /// A number written with several characters.
    Number(i16),
    Unreadable,
}

impl Mark {
    #[inline(always)]
    pub(super) fn read(word: &[u8]) -> Self {
        match *word {
            [] => Self::Empty,
            [symbol] => Self::Symbol(symbol),
            _ => Self::read_long(word),
        }
    }

    fn read_long(word: &[u8]) -> Self {
        const NOTHING: [&[u8]; 5] = [b"null", b"none", b"nan", b"na", b"n/a"];
        // Data-frame libraries write a column that has blanks as decimals.
        let word = word.strip_suffix(b".0").unwrap_or(word);
        let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
        match (whole_number(digits), word) {
            (Some(number), _) => {
                i16::try_from(number).map_or(Self::Unreadable, |number| Self::Number(sign * number))
            }
            (_, []) => Self::Empty,
            (_, &[a, b]) if a == b && is_blank_mark(a) => Self::Empty,
            _ if NOTHING.iter().any(|name| name.eq_ignore_ascii_case(word)) => Self::Empty,
            _ => Self::Unreadable,
        }
    }

    /// The value as an ordinary number, with 0 for any blank.
    pub(super) fn number(self) -> Option<usize> {
        match self {
            Self::Empty => Some(0),
            Self::Symbol(symbol) if is_blank_mark(symbol) => Some(0),
            Self::Symbol(symbol) => whole_number(&[symbol]),
            Self::Number(number) => number.try_into().ok(),
            Self::Unreadable => None,
        }
    }

    pub(super) fn is_letter(self) -> bool {
        let Self::Symbol(symbol) = self else { return false };
        symbol.is_ascii_alphabetic() && !is_blank_mark(symbol)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) mark: Mark,
    /// Where it starts in its line, from 0.
    index: u32,
    /// How far its line is below the row's first: an indented JSON row has many.
    lines_down: u32,
}

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Nothing: each character is a cell.
    Compact,
    Spaced,
    /// Spaces, and bars between boxes.
    Barred,
    /// A comma, a semicolon or a tab, so a cell can be empty.
    Delimited,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) style: Style,
    pub(super) tokens: Vec<Token>,
    /// The first token that a message could not spell from its mark alone.
    pub(super) strange: Option<String>,
}

impl Row {
    pub(super) fn new(line: u64, style: Style) -> Self {
        Self { line, style, tokens: Vec::new(), strange: None }
    }

    /// Splits `line` in the way that best gives it the width of a board, or `expected` if known.
    pub(super) fn split(line: &Line<'_>, expected: Option<usize>, options: &ReadOptions) -> Self {
        let span = line.before_comment();
        let has = |byte| memchr::memchr(byte, &line.bytes[span.clone()]).is_some();
        let words = line.words(span.clone(), |byte| is_space(byte) || byte == b'|');
        if let Some(delimiter) = [b';', b','].into_iter().find(|&byte| has(byte)) {
            return Self::of_fields(line, span, delimiter, Style::Delimited);
        }
        if has(b'\t') && has(b'"') {
            return Self::of_fields(line, span, b'\t', Style::Delimited);
        }
        let word_count = words.clone().count();
        if expected != Some(word_count) {
            if has(b'\t') && is_tabbed_sheet(line, span.clone(), word_count, expected, options) {
                return Self::of_fields(line, span, b'\t', Style::Delimited);
            }
            if let Some(inside) = markdown_cells(line, span.clone(), options) {
                return Self::of_fields(line, inside, b'|', Style::Barred);
            }
            if are_runs_of_symbols(words.clone(), options) {
                return Self::of_symbols(line, words.flatten());
            }
        }
        Self::of_words(line, words, if has(b'|') { Style::Barred } else { Style::Spaced })
    }

    pub(super) fn of_symbols(line: &Line<'_>, indices: impl Iterator<Item = usize>) -> Self {
        Self::of_words(line, indices.map(|index| index..index + 1), Style::Compact)
    }

    fn of_fields(line: &Line<'_>, span: Range<usize>, delimiter: u8, style: Style) -> Self {
        const PADDING: ByteSet = ByteSet::of(b" \t\"'[](){}");
        let is_padding = |byte| PADDING.has(byte);
        let fields = line.fields(span, move |byte| byte == delimiter);
        Self::of_words(line, fields.map(|field| line.trim(field, is_padding)), style)
    }

    fn of_words(line: &Line<'_>, words: impl Iterator<Item = Range<usize>>, style: Style) -> Self {
        let mut row = Self::new(line.number, style);
        row.tokens.reserve(16);
        words.take(MAX_TOKENS + 1).for_each(|word| row.push(line, word));
        row
    }

    #[inline(always)]
    pub(super) fn push(&mut self, line: &Line<'_>, word: Range<usize>) {
        let mark = Mark::read(&line.bytes[word.clone()]);
        let lines_down = (line.number - self.line) as u32;
        self.tokens.push(Token { mark, index: word.start as u32, lines_down });
        if matches!(mark, Mark::Unreadable | Mark::Symbol(0x80..)) && self.strange.is_none() {
            self.strange = Some(line.quote(word));
        }
    }

    pub(super) fn width(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> + Clone + '_ {
        self.tokens.iter().map(|token| token.mark)
    }

    pub(super) fn start(&self) -> Position {
        Position::start_of(self.line)
    }

    pub(super) fn position(&self, token: Token) -> Position {
        Position { line: self.line + u64::from(token.lines_down), column: token.index as usize + 1 }
    }

    /// The number that the row spells, if it is all digits and might be a size or a count.
    pub(super) fn as_number(&self) -> Option<usize> {
        // Nine digits are a row of a 9×9, and fifteen or more a row or a puzzle cut short.
        if self.style != Style::Compact || !matches!(self.width(), 4..=8 | 10..=14) {
            return None;
        }
        let digit = |mark| if let Mark::Symbol(symbol) = mark { symbol } else { b'?' };
        let digits = self.marks().map(digit).collect_vec();
        whole_number(&digits).filter(|_| digits[0] != b'0')
    }

    /// Whether every cell is blank or a number up to `size`.
    pub(super) fn has_none_above(&self, size: usize) -> bool {
        self.marks().all(|mark| mark.number().is_some_and(|number| number <= size))
    }

    /// Whether a value stands twice, as it must in all but the sparsest whole puzzle.
    pub(super) fn repeats_a_value(&self) -> bool {
        !self.marks().filter_map(Mark::number).filter(|&number| number != 0).all_unique()
    }

    /// The one mark that fills this row, if it may be there only to set other rows apart.
    pub(super) fn filler(&self) -> Option<Mark> {
        let mark = self.marks().all_equal_value().ok()?;
        matches!(mark, Mark::Empty | Mark::Symbol(b'-' | b'_' | b'*')).then_some(mark)
    }
}

/// Tabs may be mere white space, or stand around a spreadsheet's empty cells.
fn is_tabbed_sheet(
    line: &Line<'_>,
    span: Range<usize>,
    words: usize,
    expected: Option<usize>,
    options: &ReadOptions,
) -> bool {
    let fields = line.fields(span, |byte| byte == b'\t');
    let count = fields.clone().count();
    let filled = fields.filter(|field| !line.trim(field.clone(), is_space).is_empty()).count();
    let fits = |width| options.is_size(width) && words < width;
    expected == Some(count) || filled == words && (fits(count) || fits(count - 1))
}

/// The inside of a table row that has a bar around every cell.
fn markdown_cells(
    line: &Line<'_>,
    span: Range<usize>,
    options: &ReadOptions,
) -> Option<Range<usize>> {
    let span = line.trim(span, is_space);
    let [b'|', .., b'|'] = line.bytes[span.clone()] else { return None };
    let inside = span.start + 1..span.end - 1;
    let mut cells = line.fields(inside.clone(), |byte| byte == b'|');
    let is_table = options.is_size(cells.clone().count())
        && cells.all(|cell| line.trim(cell, is_space).len() <= 2);
    is_table.then_some(inside)
}

/// Whether words such as `408 000 500` are groups of one-character cells, not numbers.
fn are_runs_of_symbols(
    words: impl Iterator<Item = Range<usize>> + Clone,
    options: &ReadOptions,
) -> bool {
    let lengths = words.map(|word| word.len());
    let (count, symbols) = (lengths.clone().count(), lengths.clone().sum::<usize>());
    let fits = options.is_size(symbols);
    let are_boxes = fits
        && lengths.clone().all_equal()
        && (symbols <= SYMBOLS.len() || symbols == count * count);
    if symbols == count || options.is_size(count) && !are_boxes {
        return false;
    }
    // Few words are long if they are numbers, even in a row of the wrong width.
    are_boxes || lengths.filter(|&length| length > 2).count() * 2 > count && count < 100
}
