//! Gathers the rows that belong together. They are judged only when all are there, so that a
//! missing or doubled row cannot shift into a board.

use super::sheet::{MAX_MARGINS, has_caption, is_heading, may_have_doubled_row};
use super::word;
use crate::format::parse::{
    Entry, Kind, Layout, Lines, MAX_CELLS, Row, SYMBOLS, Style, TITLE_PREFIX, is_blank_sign,
    lone_number,
};
use crate::support::Position;

/// The most cells in one run: those of 29,000 boards of 9×9, as a short row counts for 16.
const MAX_RUN_CELLS: usize = 4 * MAX_CELLS;

/// What no row starts with, since a rule, a tag, an array, a record or a title does.
const OPENINGS: [&[u8]; 6] = [b"@", b"<", b"[[", b"{\"", b"{'", TITLE_PREFIX];

/// The next line as a row, unless it is prose or filler.
pub(super) fn first_row(lines: Lines<'_>) -> Option<Row<'_>> {
    let row = Row::split(lines.peek()?, None);
    let is_row = match row.kind() {
        Kind::Cells | Kind::Data => true,
        Kind::Border => is_all_blanks(&row, lines),
        Kind::Prose => starts_square(&row, lines),
        _ => false,
    };
    is_row.then_some(row)
}

/// Whether a line has a puzzle as a word, or is all the numbers of one.
pub(super) fn is_whole_puzzle(row: &Row<'_>) -> bool {
    row.size_as_puzzle() >= Some(9) && row.repeats_a_value()
        || word::has_puzzle(&row.text, row.options)
}

/// Whether N lines of N cells start here. They are rows, whatever their symbols.
fn starts_square(first: &Row<'_>, lines: Lines<'_>) -> bool {
    let size = first.width();
    let mut rows = lines.skip(1).filter_map(|line| {
        let row = Row::split(line, None);
        let is_sentence = row.kind() == Kind::Prose
            && !row.bytes.has(b'|')
            && (row.style == Style::Spaced || row.words().any(|it| it.contains(&b' ')));
        (row.kind() != Kind::Border)
            .then(|| row.width() == size && row.style == first.style && !is_sentence)
    });
    match size {
        _ if size > SYMBOLS.len() || !first.has_width_of_board() => false,
        // A short word may be a title of that width, with a whole board below it.
        ..=9 => rows.take(size).take_while(|&is_row| is_row).count() == size - 1,
        _ => !first.bytes.mixes_cases() && (0..2).all(|_| rows.next() == Some(true)),
    }
}

/// Dashes or stars are no border if the rows that are at `start` have the same sign for a blank.
fn is_all_blanks(border: &Row<'_>, start: Lines<'_>) -> bool {
    let (sign, width) = (border.words().flatten().next().map_or(0, |&it| it), border.width());
    let rows = start.take(width).map(|line| Row::split(line, None)).take_while(|it| it.width() > 0);
    let mut rows = rows.filter(|row| row.width() == width && row.kind() != Kind::Border);
    border.has_width_of_board()
        && is_blank_sign(sign)
        && border.entries().all(|entry| entry == Entry::Symbol(sign))
        && rows.any(|row| row.has(Entry::Symbol(sign)))
}

pub(super) struct Run<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// The size that the size line gives, or else that the rows suggest.
    pub(super) size: Option<usize>,
    pub(super) size_line: Option<Position>,
    cells: usize,
    /// The borders and comments among the rows.
    borders: usize,
    /// The cursor at the first row.
    top: Lines<'a>,
}

impl<'a> Run<'a> {
    /// The run that starts with `first`, which is the next of `lines`, below a size line if any.
    pub(super) fn gather(
        first: Row<'a>,
        lines: &mut Lines<'a>,
        stated: Option<(usize, Position)>,
    ) -> Self {
        let (size, size_line) = stated.unzip();
        let (rows, top) = (Vec::with_capacity(10), *lines);
        let mut run = Self { rows, size, size_line, cells: 0, borders: 0, top };
        lines.next();
        run.push(first);
        run.take_paragraph(lines, false);
        run.take_bands(lines);
        run
    }

    /// Takes the paragraphs below while they do not make the board too long.
    fn take_bands(&mut self, lines: &mut Lines<'a>) {
        while let Some(size) = self.size.filter(|&size| self.rows.len() < size) {
            let (mut below, above) = (*lines, self.rows.len());
            self.take_paragraph(&mut below, true);
            let has_heading = is_heading(&self.rows[0], size) || has_caption(&self.rows, size);
            let (added, missing) = (self.rows.len() - above, size - above);
            let fits = added <= missing + usize::from(has_heading);
            // The last band of a board with a row too many must not start the next.
            let is_last_band = added < size && added < 2 * missing;
            let is_alike = |row: &Row<'_>| row.width() == self.rows[above - 1].width();
            if !(fits || is_last_band) || !self.rows.get(above).is_some_and(is_alike) {
                return self.rows.truncate(above);
            }
            *lines = below;
        }
    }

    pub(super) fn layout(&self) -> Layout {
        if self.size_line.is_some() { Layout::SizedRows } else { Layout::BareRows }
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.cells > MAX_RUN_CELLS
    }

    #[inline]
    fn push(&mut self, row: Row<'a>) {
        let agrees = || self.rows.last().is_some_and(|last| last.width() == row.width());
        if self.size_line.is_none() && self.rows.len() < 3 && (self.size.is_none() || agrees()) {
            let margins = if row.is_of_sheet() { MAX_MARGINS } else { 1 };
            let mut sizes = row.width().saturating_sub(margins)..=row.width();
            self.size = sizes.rfind(|&size| row.options.is_size(size));
        }
        self.cells += row.width().max(16);
        if !self.is_over_limit() {
            self.rows.push(row);
        }
    }

    /// Whether the rows make boards. A caption does not count, nor a heading above a border.
    fn has_whole_boards(&self) -> bool {
        let (Some(size), [first, second, ..]) = (self.size, &self.rows[..]) else { return false };
        let is_underlined = second.start.line > first.start.line + 1;
        let has_heading =
            is_underlined && is_heading(first, size) || has_caption(&self.rows[..2], size);
        (self.rows.len() - usize::from(has_heading)).is_multiple_of(size)
    }

    /// Takes the rows up to an empty line.
    fn take_paragraph(&mut self, lines: &mut Lines<'a>, is_after_gap: bool) {
        let above = self.rows.len();
        while is_after_gap || !self.is_finished() {
            let mut below = *lines;
            let Some(line) = below.next() else { return };
            let row = Row::split(line, self.rows.last());
            match row.kind() {
                Kind::Empty if is_after_gap && self.rows.len() == above => {}
                Kind::Border if is_all_blanks(&row, self.top) => self.push(row),
                Kind::Border | Kind::Comment if self.is_closed_by_border(is_after_gap) => {
                    return *lines = below;
                }
                Kind::Border | Kind::Comment => self.borders += 1,
                kind if self.goes_on_with(&row, kind, below) => self.push(row),
                _ => return,
            }
            *lines = below;
        }
    }

    /// A border after every row shows nothing, and one after a gap may be inside the next board.
    fn is_closed_by_border(&self, is_after_gap: bool) -> bool {
        let most = if is_after_gap { 0 } else { self.rows.len().saturating_sub(3) };
        self.borders <= most && self.has_whole_boards()
    }

    /// A size line lets a board end at its last row, unless a row that follows would change it.
    fn is_finished(&self) -> bool {
        self.size_line.is_some()
            && self.size == Some(self.rows.len())
            && self.has_whole_boards()
            && self.rows.iter().all(|row| row.width() == self.rows.len() && !row.is_of_sheet())
            && !may_have_doubled_row(self.rows.iter())
    }

    fn goes_on_with(&self, row: &Row<'_>, kind: Kind, below: Lines<'_>) -> bool {
        let is_alike = row.width() == self.rows[self.rows.len() - 1].width();
        let text = row.text.trim_ascii_start();
        let is_puzzle = || {
            let is_near = self.size.is_some_and(|size| size > 9 && size.abs_diff(row.width()) <= 2);
            !is_near && is_whole_puzzle(row)
        };
        // A 4×4 is as wide as a row of a 16×16, but no sound row repeats a value.
        let is_small_puzzle = || {
            (row.style, row.options.from, self.size_line) == (Style::Compact, None, None)
                && row.size_as_puzzle() >= Some(4)
                && row.repeats_a_value()
                && !self.rows.iter().skip(1).flat_map(Row::entries).any(Entry::is_letter)
        };
        let has_names = || row.bytes.has_any(b"aA") && row.has(Entry::Unreadable);
        match kind {
            _ if kind == Kind::Empty || OPENINGS.iter().any(|it| text.starts_with(it)) => false,
            Kind::Cells if is_alike => row.width() < 16 || !is_small_puzzle(),
            // The empty rows of a sheet may as well stand above a table.
            _ if self.rows.iter().all(Row::is_empty) && has_names() => false,
            Kind::Data if is_alike => true,
            // The rows of a large board can be all letters.
            Kind::Prose if is_alike && row.width() > 9 => true,
            _ if self.has_whole_boards() => false,
            Kind::Cells | Kind::Data => !is_puzzle(),
            // It is what is left of a row, unless it is the size line of the next puzzle.
            Kind::Number => below.peek().is_none_or(|next| {
                lone_number(next.text, 3).is_none()
                    && Some(Row::split(next, None).width()) != lone_number(text, 3)
            }),
            _ => is_alike,
        }
    }
}
