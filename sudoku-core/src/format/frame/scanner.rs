//! Classified lines, for looking ahead.

use crate::format::csv::MAX_MARGINS;
use crate::format::detect::{Kind, classify};
use crate::format::options::ReadOptions;
use crate::format::row::{Row, Rows, Style};
use crate::format::source::{Cursor, Line, Text, Window, whole_number};
use crate::format::token::Entry;
use crate::model::MAX_SIZE;

/// A line that has been looked at. Its cells are the scanner's loose ones, until the next look.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub(super) kind: Kind,
    pub(super) style: Style,
    pub(super) width: usize,
    pub(super) at: Cursor,
    pub(super) next: Cursor,
}

impl Seen {
    pub(super) fn is_like(self, other: Self) -> bool {
        (self.style, self.width) == (other.style, other.width)
    }
}

/// The input ahead, and the rows of the frame being made.
pub(crate) struct Scanner<'a, 'w> {
    pub(crate) window: Window<'w>,
    pub(crate) rows: &'a mut Rows,
    pub(crate) options: &'a ReadOptions,
}

impl Scanner<'_, '_> {
    /// Classifies the line at `at`. `width` is that of the rows being read, if any are.
    #[inline]
    pub(super) fn look(&mut self, at: Cursor, width: Option<usize>) -> Option<Seen> {
        self.rows.truncate(self.rows.len());
        let offset = self.window.distance(at);
        let (bytes, next) = self.window.line(at)?;
        let text = Text { bytes, start: at.position() };
        let (kind, style) = classify(text, offset, width, self.options, &mut self.rows.tokens);
        Some(Seen { kind, style, width: self.rows.loose_tokens().len(), at, next })
    }

    /// The first line from `at` on that `is_skipped` does not accept.
    pub(super) fn look_past(
        &mut self,
        mut at: Cursor,
        width: Option<usize>,
        is_skipped: impl Fn(Kind) -> bool,
    ) -> Option<Seen> {
        loop {
            let seen = self.look(at, width)?;
            if !is_skipped(seen.kind) {
                return Some(seen);
            }
            at = seen.next;
        }
    }

    /// The cells of the line that was looked at last.
    #[inline]
    pub(super) fn cells(&self, seen: Seen) -> Row<'_> {
        Row::new(seen.at.line, seen.style, self.rows.loose_tokens())
    }

    /// Makes the line that was looked at last a row of the frame.
    #[inline]
    pub(super) fn keep(&mut self, seen: Seen) {
        self.rows.finish_row(seen.at.line, seen.style, 2 * MAX_SIZE);
    }

    /// The text of a line that has been looked at.
    pub(super) fn line(&self, seen: Seen) -> Line<'_> {
        Line::new(self.window.text(seen.at, seen.next).first_line(), self.options.symbols.as_ref())
    }

    /// The number that a line is, however long.
    pub(super) fn number(&self, seen: Seen) -> Option<usize> {
        match seen.kind {
            Kind::Number(number) => Some(number),
            Kind::Row | Kind::Doubtful if seen.style == Style::Compact => {
                let line = self.line(seen);
                whole_number(line.trimmed()).filter(|_| !line.trimmed().starts_with(b"0"))
            }
            _ => None,
        }
    }

    /// The size of the board that a row would belong to, allowing for margins beside it.
    #[inline]
    pub(super) fn size_for(&self, style: Style, width: usize) -> Option<usize> {
        let margins = match style {
            Style::Compact => 0,
            Style::Spaced | Style::Barred => 1,
            Style::Delimited => MAX_MARGINS,
        };
        (width.saturating_sub(margins)..=width).rev().find(|&size| self.options.is_size(size))
    }

    /// The size of the puzzle that is all in the line looked at last, unless that is rather a row
    /// of a larger one.
    #[inline]
    pub(super) fn flat_size(&self, seen: Seen) -> Option<usize> {
        let options = self.options;
        let size = options.size_with_cells(seen.width)?;
        let row = self.cells(seen);
        let is_small = || match &options.symbols {
            Some(symbols) if symbols.len() == size || symbols.len() == row.width() => {
                symbols.len() == size
            }
            _ => row.has_none_above(size),
        };
        let is_flat = match row.style {
            _ if matches!(seen.kind, Kind::MarksRow) => false,
            _ if options.insists_on_lines() || !options.is_size(row.width()) => true,
            _ if options.insists_on_rows() || row.is_empty() => false,
            Style::Compact => size > 5 || is_small(),
            Style::Spaced => is_small() && row.repeats_a_value(),
            Style::Delimited => size > 4 && is_small() && row.repeats_a_value(),
            Style::Barred => false,
        };
        is_flat.then_some(size)
    }

    /// The size, if the line looked at last is that number and then all the cells.
    pub(super) fn size_before_flat(&self, seen: Seen) -> Option<usize> {
        let size = self.options.size_with_cells(seen.width.checked_sub(1)?)?;
        // Seventeen cells of a sheet are rather a row of a 16×16 with a comma at its end.
        let is_plausible =
            seen.style == Style::Spaced || seen.style == Style::Delimited && size > 4;
        let first = self.cells(seen).entries().next().and_then(Entry::number);
        (is_plausible && first == Some(size)).then_some(size)
    }

    /// How many rows follow one another from `at` on, up to `most`. Rules do not part them.
    pub(super) fn count_rows(
        &mut self,
        mut at: Cursor,
        width: Option<usize>,
        most: usize,
    ) -> usize {
        let mut count = 0;
        while count < most
            && let Some(seen) = self.look_past(at, width, is_decoration)
            && seen.kind.is_row()
        {
            (count, at) = (count + 1, seen.next);
        }
        count
    }
}

pub(super) fn is_decoration(kind: Kind) -> bool {
    matches!(kind, Kind::Rule | Kind::Comment)
}
