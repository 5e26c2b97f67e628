//! Gathers the rows that belong together. They are judged only when all are there, so that a
//! missing or doubled row cannot shift into a board.

use super::sheet::{MAX_MARGINS, is_heading, may_have_doubled_row};
use super::word;
use crate::format::parse::bytes::is_blank_sign;
use crate::format::parse::cells::{MAX_CELLS, Row, Style};
use crate::format::parse::entry::Entry;
use crate::format::parse::kind::{Kind, TITLE_PREFIX, lone_number};
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;

/// The most cells in one run: those of 29,000 boards of 9×9, as a short row counts for 16.
const MAX_RUN_CELLS: usize = 4 * MAX_CELLS;

pub(super) struct Run<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// The size that the size line gives, or else that the rows suggest.
    pub(super) size: Option<usize>,
    pub(super) is_first_underlined: bool,
    has_size_line: bool,
    cells: usize,
    start: Lines<'a>,
}

impl<'a> Run<'a> {
    /// The run that starts with `first`, which is the next of `lines`.
    pub(super) fn gather(
        first: Row<'a>,
        lines: &mut Lines<'a>,
        stated_size: Option<usize>,
        options: &ReadOptions,
    ) -> Self {
        let mut run = Self {
            rows: Vec::with_capacity(16),
            size: stated_size,
            is_first_underlined: false,
            has_size_line: stated_size.is_some(),
            cells: 0,
            start: lines.clone(),
        };
        lines.next();
        run.push(first, options);
        run.take_paragraph(lines, None, options);
        run.take_bands(lines, options);
        run
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.cells > MAX_RUN_CELLS
    }

    #[inline]
    fn push(&mut self, row: Row<'a>, options: &ReadOptions) {
        let agrees = self.rows.last().is_some_and(|last| last.width() == row.width());
        if !self.has_size_line && self.rows.len() < 3 && (self.size.is_none() || agrees) {
            self.size = size_for(&row, options);
        }
        self.cells += row.width().max(16);
        if !self.is_over_limit() {
            self.rows.push(row);
        }
    }

    fn has_whole_boards(&self) -> bool {
        self.size.is_some_and(|size| self.rows.len().is_multiple_of(size))
    }

    fn may_have_heading(&self) -> bool {
        self.size.is_some_and(|size| is_heading(&self.rows[0], size))
    }

    /// Takes the rows up to an empty line. If some stand above a gap, `band` says how many of them
    /// there are, and how many a band has.
    fn take_paragraph(
        &mut self,
        lines: &mut Lines<'a>,
        band: Option<(usize, usize)>,
        options: &ReadOptions,
    ) {
        let is_even = |rows: usize| band.is_none_or(|(above, height)| rows == above + height);
        while !(self.is_finished() && is_even(self.rows.len())) {
            let mut below = lines.clone();
            let Some(line) = below.next() else { return };
            let row = Row::split(line, self.rows.last(), options);
            match kind_in_run(&row, self.size, &self.start, options) {
                Kind::Empty if band.is_some_and(|(above, _)| above == self.rows.len()) => {}
                kind @ (Kind::Border | Kind::Comment) => {
                    self.is_first_underlined |= kind == Kind::Border && self.rows.len() == 1;
                    // After a gap, this may be a border inside the next board.
                    let has_heading = self.is_first_underlined && self.may_have_heading();
                    if self.has_whole_boards() && band.is_none() && !has_heading {
                        return *lines = below;
                    }
                }
                kind if self.goes_on_with(&row, kind, &below, options) => self.push(row, options),
                _ => return,
            }
            *lines = below;
        }
    }

    /// Takes the paragraphs below, as long as they do not make the board too long.
    fn take_bands(&mut self, lines: &mut Lines<'a>, options: &ReadOptions) {
        let (Some(size), height) = (self.size, self.rows.len()) else { return };
        let has_heading = height > 2 && size.is_multiple_of(height - 1) && self.may_have_heading();
        let most = size + usize::from(has_heading && height < size);
        while self.rows.len() < most {
            let (mut below, above) = (lines.clone(), self.rows.len());
            self.take_paragraph(&mut below, Some((above, height)), options);
            let is_alike = |row: &Row<'_>| row.width() == self.rows[above - 1].width();
            if self.rows.len() > most || !self.rows.get(above).is_some_and(is_alike) {
                return self.rows.truncate(above);
            }
            *lines = below;
        }
    }

    /// A size line lets a board end at its last row, unless a row that follows would change it.
    #[inline]
    fn is_finished(&self) -> bool {
        self.has_size_line
            && self.size == Some(self.rows.len())
            && self.rows.iter().all(|row| row.width() == self.rows.len() && !row.is_empty())
            && self.rows[0].style != Style::Delimited
            && !(self.is_first_underlined && self.may_have_heading())
            && !may_have_doubled_row(self.rows.iter())
    }

    fn goes_on_with(
        &self,
        row: &Row<'_>,
        kind: Kind,
        below: &Lines<'_>,
        options: &ReadOptions,
    ) -> bool {
        let last = &self.rows[self.rows.len() - 1];
        let is_alike = row.width() == last.width();
        let text = row.text.trim_ascii_start();
        if matches!(text, [b'@' | b'<', ..] | [b'[', b'[', ..] | [b'{', b'"' | b'\'', ..])
            || text.starts_with(TITLE_PREFIX)
        {
            return false;
        }
        let is_puzzle = || {
            let is_near = self.size.is_some_and(|size| size > 9 && size.abs_diff(row.width()) <= 2);
            !is_near && !word::puzzles_in(text, options).is_empty()
        };
        // A 4×4 is as wide as a row of a 16×16, but no sound row repeats a value.
        let is_small_puzzle = || {
            let is_sure = self.has_size_line
                || self.rows.iter().skip(1).flat_map(Row::entries).any(Entry::is_letter);
            let small = options.size_with_cells(row.width()).filter(|_| options.from.is_none());
            small.is_some_and(|size| {
                row.has_none_above(size, options) && row.repeats_a_value() && !is_sure
            })
        };
        match kind {
            Kind::Cells if is_alike => {
                row.style != Style::Compact || row.width() < 16 || !is_small_puzzle()
            }
            // The empty rows of a sheet may as well stand above a table.
            _ if self.rows.iter().all(Row::is_empty)
                && row.entries().any(|entry| entry == Entry::Unreadable) =>
            {
                false
            }
            Kind::Data if is_alike => true,
            // The rows of a large board can be all letters.
            Kind::Prose if is_alike && row.width() > 9 => true,
            Kind::Cells => !is_puzzle(),
            Kind::Empty => false,
            _ if self.has_whole_boards() => false,
            Kind::Data => !is_puzzle(),
            // It is what is left of a row, unless it is the size line of the next puzzle.
            Kind::Number(size) => below.peek().is_none_or(|next| {
                lone_number(next.text, 3).is_none()
                    && Row::split(next, None, options).width() != size
            }),
            _ => is_alike,
        }
    }
}

/// The size of the board that a row would belong to, allowing for margins beside it.
fn size_for(row: &Row<'_>, options: &ReadOptions) -> Option<usize> {
    let margins = if row.style == Style::Delimited { MAX_MARGINS } else { 1 };
    (row.width().saturating_sub(margins)..=row.width()).rev().find(|&size| options.is_size(size))
}

/// The kind of a line among rows of `size`, which are at `start`. Dashes or stars are a row of
/// blanks if those rows have the same sign for a blank, and a few stray commas are no row.
#[inline]
pub(super) fn kind_in_run(
    row: &Row<'_>,
    size: Option<usize>,
    start: &Lines<'_>,
    options: &ReadOptions,
) -> Kind {
    let width = row.width();
    match (Kind::of(row, options), row.entries().next()) {
        (Kind::Cells, Some(Entry::Empty))
            if size.is_some_and(|size| size.abs_diff(width) > MAX_MARGINS) && row.is_empty() =>
        {
            Kind::Empty
        }
        (Kind::Border, Some(sign @ Entry::Symbol(symbol)))
            if size.map_or(options.is_size(width), |size| size == width)
                && is_blank_sign(symbol)
                && row.entries().all(|entry| entry == sign) =>
        {
            let rows = start.clone().take(width).map(|line| Row::split(line, None, options));
            let mut rows =
                rows.take_while(|row| row.width() > 0).filter(|row| row.width() == width);
            let uses_sign = |row: Row<'_>| {
                row.entries().any(|entry| entry == sign)
                    && row.entries().any(|entry| entry != sign && entry != Entry::Symbol(b'+'))
            };
            if rows.any(uses_sign) { Kind::Cells } else { Kind::Border }
        }
        (kind, _) => kind,
    }
}
