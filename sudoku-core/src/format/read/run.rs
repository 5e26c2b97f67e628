//! Gathers the lines of the formats that have one for each row.
//!
//! Rows are held until it is clear where their puzzle ends. A row too many or too few then
//! spoils that puzzle alone, and does not shift the ones after it.

use itertools::Itertools;

use super::boards::{self, Header};
use super::options::ReadOptions;
use super::parsed::{Numbered, Results};
use super::row::{Mark, Row, Style};
use super::sheet;
use super::text::is_blank_mark;
use crate::format::SYMBOLS;
use crate::model::MAX_SIZE;

/// The columns that a sheet may have beside its board.
const MAX_MARGINS: usize = 2;

/// Rows that follow one another.
#[derive(Default)]
pub(super) struct Run {
    header: Header,
    rows: Vec<Row>,
    /// The size that the first plausible row suggests.
    suggested_size: Option<usize>,
    /// The number of rows before the latest gap: an empty line or a rule.
    before_gap: usize,
    /// The number of rows before the first empty line among them.
    first_empty_line: Option<usize>,
    /// The same for the latest.
    last_empty_line: Option<usize>,
    /// Whether a rule stood below an empty line, where it may be the top of another board.
    may_hold_top: bool,
    /// Whether a rule alone has parted two rows, in which case an empty line ends the puzzle.
    is_ruled: bool,
    /// Rows such as `---------`, each with its place: rules, unless that mark is the blank.
    maybe_rules: Vec<(usize, Row)>,
    blank_mark: Option<Mark>,
}

impl Run {
    pub(super) fn new(header: Header) -> Self {
        Self { header, ..Self::default() }
    }

    pub(super) fn size_line(&self) -> Option<Numbered> {
        self.header.size_line()
    }

    pub(super) fn size(&self) -> Option<usize> {
        self.size_line().map(|size| size.value).or(self.suggested_size)
    }

    /// Whether the rows so far leave a puzzle unfinished.
    pub(super) fn wants_more(&self) -> bool {
        let count = self.rows.len();
        self.size().is_none_or(|size| count == 0 || !count.is_multiple_of(size))
    }

    pub(super) fn is_started(&self) -> bool {
        self.size_line().is_some() || self.rows.iter().any(|row| row.filler().is_none())
    }

    /// The title, if no row has claimed it.
    pub(super) fn unused_title(&self) -> Option<String> {
        match &self.header {
            Header::Title(title) if self.rows.is_empty() => Some(title.clone()),
            _ => None,
        }
    }

    /// A run of one row of digits may be a size line of four digits or more.
    pub(super) fn as_number(&self) -> Option<Numbered> {
        self.as_numbers().map(|[number]| number)
    }

    pub(super) fn as_numbers<const N: usize>(&self) -> Option<[Numbered; N]> {
        let rows = Some(&self.rows).filter(|rows| rows.len() == N && self.size_line().is_none())?;
        rows.iter()
            .map_while(|row| Some(Numbered { value: row.as_number()?, line: row.line }))
            .collect_array()
    }

    /// Whether the last line was an empty one that cannot be spacing between bands or rows.
    pub(super) fn is_cut_off(&self) -> bool {
        let (count, band) = (self.rows.len(), self.size().unwrap_or(1).isqrt().max(1));
        self.first_empty_line == Some(count) && count > 1 && !count.is_multiple_of(band)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether nothing is left of the run, not even a header.
    pub(super) fn is_spent(&self) -> bool {
        self.is_empty() && self.maybe_rules.is_empty() && matches!(self.header, Header::Nothing)
    }

    fn is_after_gap(&self) -> bool {
        self.before_gap > 0 && self.before_gap == self.rows.len()
    }

    pub(super) fn accepts(&self, row: &Row) -> bool {
        let is_alike = |last: &Row| last.width() == row.width() && row.strange.is_none();
        let is_due = !self.is_after_gap() || self.size() == Some(row.width());
        // Rows of the wrong width spoil their own board, but not one beyond a gap.
        let is_spoiled = self.size().is_some_and(|size| {
            !(size..=size.saturating_add(MAX_MARGINS)).contains(&row.width())
                && size.checked_mul(size) != Some(row.width())
        });
        self.wants_more() && is_due
            || self.rows.last().is_some_and(is_alike) && !(self.is_after_gap() && is_spoiled)
    }

    pub(super) fn push(&mut self, mut row: Row, options: &ReadOptions, results: &mut Results) {
        match row.filler() {
            Some(Mark::Empty)
                if self.size().is_some_and(|size| row.width().abs_diff(size) > MAX_MARGINS) =>
            {
                return;
            }
            Some(mark @ Mark::Symbol(_)) if self.blank_mark != Some(mark) => {
                if self.blank_mark.is_none() && self.maybe_rules.len() < SYMBOLS.len() {
                    self.maybe_rules.push((self.rows.len(), row));
                }
                return self.gap(false, options, results);
            }
            Some(_) => {}
            None => self.learn_blank_mark(&row),
        }
        if !self.is_started() && self.rows.first().is_some_and(|first| first.width() != row.width())
        {
            // Stray tabs or commas, not the top of this puzzle.
            *self = Self::new(std::mem::take(&mut self.header));
        }
        if let Some(end) = self.end_shown_by_rule() {
            self.restart_at(end, options, results);
            self.gap(false, options, results);
            return self.push(row, options, results);
        }
        let margins = if row.style == Style::Delimited { 0..=MAX_MARGINS } else { 0..=0 };
        let mut sizes = margins.filter_map(|margin| row.width().checked_sub(margin));
        self.suggested_size =
            self.suggested_size.or_else(|| sizes.find(|&size| options.is_size(size)));
        self.is_ruled |= self.before_gap > 0 && self.first_empty_line.is_none();
        row.tokens.truncate(2 * MAX_SIZE);
        row.tokens.shrink_to(2 * MAX_SIZE);
        self.rows.push(row);
        if self.rows.len() >= self.capacity() {
            self.close(options, results);
        }
    }

    /// The bands of a board are all parted alike. So a rule with no empty line, right above the
    /// next row, shows that an earlier empty line ended a puzzle that was cut short.
    fn end_shown_by_rule(&self) -> Option<usize> {
        let is_rule = self.is_after_gap() && self.maybe_rules.is_empty();
        self.last_empty_line
            .filter(|&end| is_rule && end < self.before_gap && !self.is_heading(end))
    }

    /// Whether the first `count` rows are only a row of headings.
    fn is_heading(&self, count: usize) -> bool {
        count == 1 && sheet::is_heading(&self.rows[0], self.size().unwrap_or(0))
    }

    /// The rows before `end` were a puzzle cut short; those after it start anew.
    fn restart_at(&mut self, end: usize, options: &ReadOptions, results: &mut Results) {
        let later = self.rows.split_off(end);
        self.finish(options, results);
        later.into_iter().for_each(|row| self.push(row, options, results));
    }

    /// Enough rows to see how the puzzles are spaced, and a whole number of them either way.
    fn capacity(&self) -> usize {
        match self.size() {
            Some(size @ 2..=100) => size * (size + 1),
            Some(size @ 101..=MAX_SIZE) => 2 * size,
            _ => 2 * MAX_SIZE,
        }
    }

    fn learn_blank_mark(&mut self, row: &Row) {
        let is_blank =
            |mark: &Mark| matches!(*mark, Mark::Symbol(s) if s == b'0' || is_blank_mark(s));
        if self.blank_mark.is_none() {
            self.blank_mark =
                row.marks().filter(is_blank).min_by_key(|&mark| mark == Mark::Symbol(b'0'));
        }
        if self.blank_mark.is_some() {
            for (place, blanks) in std::mem::take(&mut self.maybe_rules).into_iter().rev() {
                if blanks.filler() == self.blank_mark && blanks.width() == row.width() {
                    self.rows.insert(place, blanks);
                    (self.before_gap, self.is_ruled) = (0, false);
                }
            }
        }
    }

    /// An empty line or a rule: the end of the puzzle, or only of one of its bands.
    pub(super) fn gap(
        &mut self,
        is_empty_line: bool,
        options: &ReadOptions,
        results: &mut Results,
    ) {
        let (count, size) = (self.rows.len(), self.size().unwrap_or(0));
        if count == 0 {
            self.maybe_rules.retain(|_| !is_empty_line);
        } else if count < size && !(is_empty_line && self.is_ruled)
            || count == size && !is_empty_line && self.may_hold_top
        {
            self.may_hold_top |= !is_empty_line && self.last_empty_line == Some(count);
            self.first_empty_line = self.first_empty_line.or(is_empty_line.then_some(count));
            self.last_empty_line = is_empty_line.then_some(count).or(self.last_empty_line);
            self.before_gap = count;
        } else if count > size
            && self.before_gap > 0
            && (self.restarts_at_gap() || !sheet::cut(&mut self.rows, size))
        {
            self.restart_at(self.before_gap, options, results);
            self.gap(is_empty_line, options, results);
        } else {
            self.finish(options, results);
        }
    }

    /// Whether the rows after the last gap are enough for a board, and more than a heading
    /// stands before it.
    fn restarts_at_gap(&self) -> bool {
        let rows_after = self.rows.len() - self.before_gap;
        self.before_gap > 0
            && !self.is_heading(self.before_gap)
            && rows_after >= self.size().unwrap_or(0)
    }

    /// Hands over the puzzles if the rows make whole ones, since no more may come for a while.
    pub(super) fn pause(&mut self, options: &ReadOptions, results: &mut Results) {
        if self.restarts_at_gap() {
            self.gap(true, options, results);
        } else if self.size().is_some_and(|size| sheet::cut(&mut self.rows, size)) {
            self.finish(options, results);
        }
    }

    /// Ends the run as an empty line would, and then for good.
    pub(super) fn close(&mut self, options: &ReadOptions, results: &mut Results) {
        self.gap(true, options, results);
        self.finish(options, results);
    }

    /// Reads the rows held, and leaves the run empty.
    fn finish(&mut self, options: &ReadOptions, results: &mut Results) {
        let (is_started, size) = (self.is_started(), self.size());
        let Self { header, rows, .. } = std::mem::take(self);
        if rows.is_empty() || !is_started && size.is_none_or(|size| rows.len() < size) {
            if let Some(size) = header.size_line() {
                results.push(Err(size.without_rows(options)));
            }
            return;
        }
        boards::read(header, rows, size, options, results);
    }
}
