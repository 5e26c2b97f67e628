//! Gathers the rows that belong together. They are judged only when all are there, so that a
//! missing or doubled row cannot shift into a board.

use super::sheet::{MAX_MARGINS, is_heading, may_have_doubled_row};
use super::word;
use crate::format::parse::{
    Entry, Kind, Lines, MAX_CELLS, Row, SYMBOLS, Style, TITLE_PREFIX, has_one_case, is_blank_sign,
    lone_number,
};

/// The most cells in one run: those of 29,000 boards of 9×9, as a short row counts for 16.
const MAX_RUN_CELLS: usize = 4 * MAX_CELLS;

/// What no row starts with, since a rule, a tag, an array, a record or a title does.
const OPENINGS: [&[u8]; 6] = [b"@", b"<", b"[[", b"{\"", b"{'", TITLE_PREFIX];

/// The next line as a row, unless it is prose or filler.
pub(super) fn first_row(lines: Lines<'_>) -> Option<Row<'_>> {
    let row = Row::split(lines.peek()?, None);
    match kind_among(&row, None, lines) {
        Kind::Cells | Kind::Data => Some(row),
        Kind::Prose => starts_square(&row, lines).then_some(row),
        _ => None,
    }
}

/// Whether N lines of N cells start here. They are rows, whatever their symbols.
fn starts_square(first: &Row<'_>, lines: Lines<'_>) -> bool {
    let size = first.width();
    let mut rows = lines.skip(1).filter_map(|line| {
        let row = Row::split(line, Some(first));
        let is_sentence = row.kind() == Kind::Prose && row.style == Style::Spaced;
        (row.kind() != Kind::Border)
            .then(|| row.width() == size && row.style == first.style && !is_sentence)
    });
    match size {
        _ if size > SYMBOLS.len() || !first.has_width_of_board() => false,
        // A short word may be a title of that width, with a whole board below it.
        ..=9 => rows.take(size).take_while(|&is_row| is_row).count() == size - 1,
        _ => has_one_case(&first.text) && (0..2).all(|_| rows.next() == Some(true)),
    }
}

/// The kind of a line among rows of `size`, which are at `start`. Dashes or stars are a row of
/// blanks if those rows have the same sign for a blank, and a few stray commas are no row.
#[inline]
fn kind_among(row: &Row<'_>, size: Option<usize>, start: Lines<'_>) -> Kind {
    let width = row.width();
    match (row.kind(), row.entries().next()) {
        (Kind::Cells, _)
            if size.is_some_and(|size| size.abs_diff(width) > MAX_MARGINS) && row.is_empty() =>
        {
            Kind::Empty
        }
        (Kind::Border, Some(sign @ Entry::Symbol(symbol)))
            if size.map_or(row.has_width_of_board(), |size| size == width)
                && is_blank_sign(symbol)
                && row.entries().all(|entry| entry == sign) =>
        {
            let rows = start.take(width).map(|line| Row::split(line, None));
            let is_other = |entry| entry != sign && entry != Entry::Symbol(b'+');
            let uses_sign =
                |row: Row<'_>| row.width() == width && row.has(sign) && row.entries().any(is_other);
            let is_row = rows.take_while(|row| row.width() > 0).any(uses_sign);
            if is_row { Kind::Cells } else { Kind::Border }
        }
        (kind, _) => kind,
    }
}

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
    /// The run that starts with `first`, which is the next of `lines`, below a size line if any.
    pub(super) fn gather(first: Row<'a>, lines: &mut Lines<'a>, size: Option<usize>) -> Self {
        let (rows, has_size_line, start) = (Vec::with_capacity(12), size.is_some(), *lines);
        let mut run =
            Self { rows, size, is_first_underlined: false, has_size_line, cells: 0, start };
        lines.next();
        run.push(first);
        run.take_paragraph(lines, None);
        run.take_bands(lines);
        run
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.cells > MAX_RUN_CELLS
    }

    #[inline]
    fn push(&mut self, row: Row<'a>) {
        let agrees = self.rows.last().is_some_and(|last| last.width() == row.width());
        if !self.has_size_line && self.rows.len() < 3 && (self.size.is_none() || agrees) {
            let margins = if row.style == Style::Delimited { MAX_MARGINS } else { 1 };
            let mut sizes = row.width().saturating_sub(margins)..=row.width();
            self.size = sizes.rfind(|&size| row.options.is_size(size));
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
    fn take_paragraph(&mut self, lines: &mut Lines<'a>, band: Option<(usize, usize)>) {
        let is_even = |rows: usize| band.is_none_or(|(above, height)| rows == above + height);
        while !(self.is_finished() && is_even(self.rows.len())) {
            let mut below = *lines;
            let Some(row) = below.next().map(|line| Row::split(line, self.rows.last())) else {
                return;
            };
            match kind_among(&row, self.size, self.start) {
                Kind::Empty if band.is_some_and(|(above, _)| above == self.rows.len()) => {}
                kind @ (Kind::Border | Kind::Comment) => {
                    self.is_first_underlined |= kind == Kind::Border && self.rows.len() == 1;
                    // After a gap, this may be a border inside the next board.
                    let has_heading = self.is_first_underlined && self.may_have_heading();
                    if self.has_whole_boards() && band.is_none() && !has_heading {
                        return *lines = below;
                    }
                }
                kind if self.goes_on_with(&row, kind, below) => self.push(row),
                _ => return,
            }
            *lines = below;
        }
    }

    /// Takes the paragraphs below, as long as they do not make the board too long.
    fn take_bands(&mut self, lines: &mut Lines<'a>) {
        let (Some(size), height) = (self.size, self.rows.len()) else { return };
        let has_heading = (3..size).contains(&height)
            && size.is_multiple_of(height - 1)
            && self.may_have_heading();
        let most = size + usize::from(has_heading);
        while self.rows.len() < most {
            let (mut below, above) = (*lines, self.rows.len());
            self.take_paragraph(&mut below, Some((above, height)));
            let is_alike = |row: &Row<'_>| row.width() == self.rows[above - 1].width();
            if self.rows.len() > most || !self.rows.get(above).is_some_and(is_alike) {
                return self.rows.truncate(above);
            }
            *lines = below;
        }
    }

    /// A size line lets a board end at its last row, unless a row that follows would change it.
    fn is_finished(&self) -> bool {
        self.has_size_line
            && self.size == Some(self.rows.len())
            && self.rows.iter().all(|row| row.width() == self.rows.len() && !row.is_empty())
            && self.rows[0].style != Style::Delimited
            && !(self.is_first_underlined && self.may_have_heading())
            && !may_have_doubled_row(self.rows.iter())
    }

    fn goes_on_with(&self, row: &Row<'_>, kind: Kind, below: Lines<'_>) -> bool {
        let is_alike = row.width() == self.rows[self.rows.len() - 1].width();
        let text = row.text.trim_ascii_start();
        let is_puzzle = || {
            let is_near = self.size.is_some_and(|size| size > 9 && size.abs_diff(row.width()) <= 2);
            !is_near && word::has_puzzle(text, row.options)
        };
        // A 4×4 is as wide as a row of a 16×16, but no sound row repeats a value.
        let is_small_puzzle = || {
            (row.style, row.options.from, self.has_size_line) == (Style::Compact, None, false)
                && row.size_as_puzzle() >= Some(4)
                && row.repeats_a_value()
                && !self.rows.iter().skip(1).flat_map(Row::entries).any(Entry::is_letter)
        };
        match kind {
            _ if kind == Kind::Empty || OPENINGS.iter().any(|it| text.starts_with(it)) => false,
            Kind::Cells if is_alike => row.width() < 16 || !is_small_puzzle(),
            // The empty rows of a sheet may as well stand above a table.
            _ if self.rows.iter().all(Row::is_empty) && row.has(Entry::Unreadable) => false,
            Kind::Data if is_alike => true,
            // The rows of a large board can be all letters.
            Kind::Prose if is_alike && row.width() > 9 => true,
            Kind::Cells => !is_puzzle(),
            _ if self.has_whole_boards() => false,
            Kind::Data => !is_puzzle(),
            // It is what is left of a row, unless it is the size line of the next puzzle.
            Kind::Number => below.peek().is_none_or(|next| {
                lone_number(next.text, 3).is_none()
                    && Some(Row::split(next, None).width()) != lone_number(text, 3)
            }),
            _ => is_alike,
        }
    }
}
