//! Lines of cells: a row of a board, or all of a smaller one.

use super::numbers::is_four_digit_size;
use super::{Open, Parser, Prose};
use crate::format::Format;
use crate::format::read::boards::{Header, flat_puzzle};
use crate::format::read::parsed::{Numbered, Parsed};
use crate::format::read::row::{Row, Style};
use crate::format::read::run::Run;
use crate::support::one_line;

impl Parser {
    pub(super) fn take_row(&mut self, row: Row) {
        self.promote_long_size(|_| row.style != Style::Compact && row.width() != 4);
        self.open_rows_below_numbers(&row);
        if self.take_flat(&row) || self.skip_in_note(&row) {
            return;
        }
        if !matches!(&self.open, Open::Rows(run) if run.accepts(&row)) {
            self.close();
            let title = self.title.take().map(|title| Header::Title(one_line(title.trim())));
            self.begin(Open::Rows(Run::new(title.unwrap_or_default())));
        }
        if let Open::Rows(run) = &mut self.open {
            run.push(row, &self.options, &mut self.results);
        }
    }

    fn skip_in_note(&mut self, row: &Row) -> bool {
        let Prose::InNote { has_warned } = self.prose else { return false };
        if row.as_number().is_some_and(is_four_digit_size) {
            return false;
        }
        if !has_warned && row.filler().is_none() {
            let message = "rows of numbers in a note are ignored; \
                           to have them read, put a size line above them";
            self.warning = Some(row.start().malformed(message));
            self.prose = Prose::InNote { has_warned: true };
        }
        true
    }

    /// Whether `row` was a whole puzzle.
    fn take_flat(&mut self, row: &Row) -> bool {
        let is_cut_off = matches!(&self.open, Open::Rows(run) if run.is_cut_off());
        let is_due = !is_cut_off
            && self.expected_width() == Some(row.width())
            && !self.options.insists_on_lines();
        let as_grid = |line| move |parsed| Parsed { line, format: Format::Grid, ..parsed };
        let result = if is_due {
            return false;
        } else if let Some(size) = self.size_above_flat(row) {
            self.open = Open::Nothing;
            flat_puzzle(row, size.value, &self.options).map(as_grid(size.line))
        } else if let Some(size) = self.size_before_flat(row) {
            self.begin(Open::Nothing);
            self.prose = Prose::StartsNote;
            let cells = Row { tokens: row.tokens[1..].to_vec(), ..row.clone() };
            flat_puzzle(&cells, size, &self.options).map(as_grid(row.line))
        } else if let Some(size) = self.size_of_flat(row) {
            self.begin(Open::Nothing);
            flat_puzzle(row, size, &self.options)
        } else {
            return false;
        };
        self.results.push(result);
        true
    }

    /// The size line, if `row` comes right after it with all its cells.
    fn size_above_flat(&self, row: &Row) -> Option<Numbered> {
        let Open::Rows(run) = &self.open else { return None };
        let size = run.size_line().filter(|size| run.is_empty() && size.has_cells(row.width()))?;
        (self.options.is_size(size.value) && row.has_none_above(size.value)).then_some(size)
    }

    /// The size, if `row` is that number and then all the cells.
    fn size_before_flat(&self, row: &Row) -> Option<usize> {
        let size = self.options.size_with_cells(row.width().checked_sub(1)?)?;
        // Seventeen cells of a sheet are rather a row of a 16×16 with a comma at its end.
        let is_plausible = row.style == Style::Spaced || row.style == Style::Delimited && size > 4;
        (is_plausible && row.tokens[0].mark.number() == Some(size) && !self.expects_row())
            .then_some(size)
    }

    /// The size of the puzzle that is all in `row`, unless it is rather a row of a larger one.
    fn size_of_flat(&self, row: &Row) -> Option<usize> {
        let options = &self.options;
        let size = options.size_with_cells(row.width())?;
        let is_small = || match &options.symbols {
            Some(symbols) if symbols.len() == size || symbols.len() == row.width() => {
                symbols.len() == size
            }
            _ => row.has_none_above(size),
        };
        let is_flat = match row.style {
            _ if options.insists_on_lines() || !options.is_size(row.width()) => true,
            _ if options.insists_on_rows() || row.filler().is_some() => false,
            Style::Compact => size > 4 || is_small(),
            Style::Spaced => is_small() && row.repeats_a_value(),
            Style::Delimited => size > 4 && is_small() && row.repeats_a_value(),
            Style::Barred => false,
        };
        is_flat.then_some(size)
    }
}
