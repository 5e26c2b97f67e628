//! A line as a row of cells.

use itertools::Itertools;

use super::token::{Entry, Token};
use crate::support::Position;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Nothing: each character is a cell.
    Compact,
    Spaced,
    /// Spaces, and bars between boxes.
    Barred,
    /// A comma, a semicolon, a tab or an ampersand, so a cell can be empty.
    Delimited,
}

/// The cells of one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) line: u64,
    pub(super) style: Style,
    /// Whether a rule is drawn right below it.
    pub(super) is_underlined: bool,
    pub(super) tokens: &'a [Token],
}

impl<'a> Row<'a> {
    pub(super) fn new(line: u64, style: Style, tokens: &'a [Token]) -> Self {
        Self { line, style, is_underlined: false, tokens }
    }

    #[inline]
    pub(super) fn width(self) -> usize {
        self.tokens.len()
    }

    #[inline]
    pub(super) fn entries(self) -> impl Iterator<Item = Entry> + Clone + 'a {
        self.tokens.iter().map(|token| token.entry)
    }

    pub(super) fn start(self) -> Position {
        Position::start_of(self.line)
    }

    /// Whether every cell is blank or a number up to `size`.
    pub(super) fn has_none_above(self, size: usize) -> bool {
        self.entries().all(|entry| entry.number().is_some_and(|number| number <= size))
    }

    /// Whether a value stands twice, as it must in all but the sparsest whole puzzle.
    pub(super) fn repeats_a_value(self) -> bool {
        !self.entries().filter(|entry| entry.number() != Some(0)).all_unique()
    }

    /// Whether nothing is written in it, so that it may be there only to set other rows apart.
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.entries().fold(true, |all, entry| all & (entry == Entry::Empty))
    }

    /// Whether it is only digits, side by side.
    pub(super) fn is_number(self) -> bool {
        self.style == Style::Compact && self.entries().all(Entry::is_digit)
    }

    /// Whether, as the first row, it may number the columns or give the size.
    pub(super) fn is_heading(self, size: usize) -> bool {
        let written =
            self.entries().filter(|&entry| !matches!(entry, Entry::Empty | Entry::Unreadable(_)));
        match written.clone().count() {
            1 | 2 => written.into_iter().all(|entry| entry.number() == Some(size)),
            count => count == size && counts_up(written),
        }
    }
}

/// `1 2 3`, `0 1 2` or `A B C`.
pub(super) fn counts_up(entries: impl Iterator<Item = Entry> + Clone) -> bool {
    let is =
        |entry: Entry, number| entry.number() == Some(number) && (number > 0 || entry.is_digit());
    let numbers = |first| entries.clone().zip(first..).all(|(entry, number)| is(entry, number));
    let letters = || {
        entries.clone().zip(b'A'..=u8::MAX).all(|(entry, letter)| entry == Entry::Symbol(letter))
    };
    numbers(1) || numbers(0) || letters()
}

/// Rows whose tokens share one buffer, which serves puzzle after puzzle.
#[derive(Default)]
pub(super) struct Rows {
    /// Those of the rows, and then those of the next row so far.
    pub(super) tokens: Vec<Token>,
    /// Each row without its tokens, and where those end.
    rows: Vec<(Row<'static>, usize)>,
}

impl Rows {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Keeps only the first `count` rows.
    #[inline]
    pub(super) fn truncate(&mut self, count: usize) {
        self.rows.truncate(count);
        self.tokens.truncate(self.end_of(self.len()));
    }

    /// The tokens that are in no row yet.
    #[inline]
    pub(super) fn loose_tokens(&self) -> &[Token] {
        &self.tokens[self.end_of(self.len())..]
    }

    /// Makes a row of the loose tokens, or of the first `most` of them.
    #[inline]
    pub(super) fn finish_row(&mut self, line: u64, style: Style, most: usize) {
        self.tokens.truncate(self.end_of(self.len()) + most);
        self.rows.push((Row::new(line, style, &[]), self.tokens.len()));
    }

    pub(super) fn underline_last(&mut self) {
        if let Some((row, _)) = self.rows.last_mut() {
            row.is_underlined = true;
        }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Row<'_> {
        let (row, end) = self.rows[index];
        Row { tokens: &self.tokens[self.end_of(index)..end], ..row }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Where the tokens of the first `count` rows end.
    #[inline]
    fn end_of(&self, count: usize) -> usize {
        count.checked_sub(1).map_or(0, |last| self.rows[last].1)
    }
}
