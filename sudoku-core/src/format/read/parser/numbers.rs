//! Numbers alone on a line, and the triples that may follow them.

use super::{Open, Parser, Prose};
use crate::format::Format;
use crate::format::read::boards::Header;
use crate::format::read::classify::Kind;
use crate::format::read::parsed::{Numbered, Parsed};
use crate::format::read::row::Row;
use crate::format::read::run::Run;
use crate::format::read::text::Line;
use crate::format::read::triples::{self, Triples};
use crate::model::{Grid, MAX_SIZE};

/// Whether a number is a size that looks like a row of a 4×4, as `1024` does.
pub(super) fn is_four_digit_size(number: usize) -> bool {
    (1000..=MAX_SIZE).contains(&number)
}

impl Parser {
    pub(super) fn take_number(&mut self, number: Numbered) {
        self.promote_long_size(|_| true);
        match self.open {
            Open::Size(size) if size.value == 1 && number.value <= 1 => {
                let grid = self
                    .options
                    .shape(1)
                    .map(|shape| Grid { shape, cells: vec![number.value as u16] });
                self.results
                    .push(grid.map(|grid| Parsed::unlabelled(grid, size.line, Format::Grid)));
                (self.open, self.prose) = (Open::Nothing, Prose::StartsNote);
            }
            Open::Size(size) if number.value == 0 => {
                self.open = Open::Triples(Triples::new(size, number, &self.options))
            }
            Open::Size(size) => self.open = Open::SizeAndCount(size, number),
            // Of three numbers, the first is a stray if a gap sets it apart from the other two.
            Open::SizeAndCount(stray, size)
                if size.line > stray.line + 1 && number.line == size.line + 1 =>
            {
                self.results.push(Err(stray.without_rows(&self.options)));
                self.open = Open::Size(size);
                self.take_number(number);
            }
            _ => self.begin(Open::Size(number)),
        }
    }

    /// A long number was taken for a row. Makes it a size if the line after it says so.
    pub(super) fn promote_long_size(&mut self, is_size: impl Fn(usize) -> bool) {
        if let Open::Rows(run) = &self.open
            && let Some(size) = run.as_number().filter(|size| is_size(size.value))
        {
            (self.open, self.prose, self.title) = (Open::Size(size), Prose::IsTitle, None);
        }
    }

    /// Whether `line` was a line of triples, or their count.
    pub(super) fn take_triple(&mut self, line: &Line<'_>, kind: &Kind) -> bool {
        let (Kind::Row(row) | Kind::Doubtful(row)) = kind else { return false };
        let words = || triples::words(line).count();
        // `1024` above `1234` are two rows of a 4×4, until a triple follows them.
        if let Open::Rows(run) = &self.open
            && let Some([size, count]) = run.as_numbers()
            && is_four_digit_size(size.value)
            && words() == 3
        {
            self.open = Open::SizeAndCount(size, count);
        }
        if let Open::SizeAndCount(size, count) = self.open
            && (words() == 3 || row.width() < 3)
        {
            self.open = Open::Triples(Triples::new(size, count, &self.options));
        }
        let Open::Triples(triples) = &mut self.open else { return self.take_long_count(row) };
        // A triple too many is part of this puzzle, and spoils it.
        let is_own = match triples.is_complete() {
            true => words() == 3 && !self.options.is_size(row.width()),
            false => words() > 1,
        };
        if is_own {
            triples.push(line);
        }
        is_own || !triples.is_complete() && row.filler().is_some()
    }

    /// Whether `row` was a count of four digits or more.
    fn take_long_count(&mut self, row: &Row) -> bool {
        let Some(count) = row.as_number() else { return false };
        self.promote_long_size(|size| is_four_digit_size(size) && row.width() != 4);
        // Under a small size, digits about as many as that size are a row.
        let is_no_row = |size: usize| size > 14 || row.width() > size + 2;
        let is_count = matches!(self.open, Open::Size(size) if is_no_row(size.value));
        if is_count {
            self.take_number(Numbered { value: count, line: row.line });
        }
        is_count
    }

    /// If numbers stand above `row`, starts the grid that they head.
    pub(super) fn open_rows_below_numbers(&mut self, row: &Row) {
        let header = match self.open {
            // A number that stands apart from rows of another size is no header of theirs.
            Open::Size(stray)
                if row.line > stray.line + 1
                    && self.options.is_size(row.width())
                    && stray.value != row.width()
                    && !stray.has_cells(row.width()) =>
            {
                return;
            }
            Open::Size(size) => Header::Size(size),
            Open::SizeAndCount(side, Numbered { value: 1, .. }) if side.value > 1 => {
                Header::Research(Numbered { value: side.value.saturating_mul(side.value), ..side })
            }
            Open::SizeAndCount(stray, size) if size.value == row.width() => {
                self.results.push(Err(stray.without_rows(&self.options)));
                Header::Size(size)
            }
            _ => return,
        };
        (self.open, self.prose) = (Open::Rows(Run::new(header)), Prose::StartsNote);
    }
}
