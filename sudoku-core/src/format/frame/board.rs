//! Gathers the rows of a board.
//!
//! A board ends with its Nth row, so that its answer need not wait. But if the first row may be a
//! heading, an empty row may be a spacer, or a row has the wrong width, only the number of rows
//! can tell what is meant. Then the frame takes all the rows up to the next empty line.
//!
//! Empty lines may also stand inside a board. The rows after one belong to it only if they do not
//! make it too long; otherwise it was cut short, and they start the next.

use super::context::Frame;
use super::scanner::{Scanner, Seen, is_decoration};
use crate::format::boards::Run;
use crate::format::csv::MAX_MARGINS;
use crate::format::detect::Kind;
use crate::format::row::{Row, Style};
use crate::format::source::Cursor;
use crate::format::token::Entry;
use crate::format::word::MIN_SYMBOLS;
use crate::model::MAX_SIZE;

/// The rows from `at` on. `run` has their size line, if there is one.
pub(super) fn frame(scanner: &mut Scanner<'_, '_>, at: Cursor, run: Run) -> (Frame, Cursor) {
    let (run, end) = gather(scanner, at, run);
    (Frame::Rows(run), end)
}

pub(super) fn gather(scanner: &mut Scanner<'_, '_>, at: Cursor, run: Run) -> (Run, Cursor) {
    let mut board =
        Board { scanner, run, end: at, gap: None, is_spaced_evenly: true, has_rules: false };
    let mut next = Some(at);
    while let Some(at) = next {
        next = board.scanner.look(at, board.run.size).and_then(|seen| board.take(seen));
    }
    (board.run, board.end)
}

struct Board<'s, 'a, 'w> {
    scanner: &'s mut Scanner<'a, 'w>,
    run: Run,
    /// The end of the last row.
    end: Cursor,
    gap: Option<Gap>,
    is_spaced_evenly: bool,
    has_rules: bool,
}

/// The latest empty line among the rows.
#[derive(Clone, Copy)]
struct Gap {
    rows_above: usize,
    /// The end of the row above it.
    end: Cursor,
    /// The number of rows above the first empty line.
    first_rows: usize,
}

impl Board<'_, '_, '_> {
    /// Takes one line, and returns the next if the board may go on.
    #[inline]
    fn take(&mut self, seen: Seen) -> Option<Cursor> {
        let is_own = match seen.kind {
            Kind::Comment => return Some(seen.next),
            Kind::Rule if is_row_of_blanks(self.scanner, seen, self.run.size) => {
                return self.take_blanks(seen);
            }
            _ if self.len() == 0 => true,
            Kind::Empty => return self.take_gap(seen),
            Kind::Row if self.is_stray_spacer(seen) => return self.take_gap(seen),
            Kind::Rule => {
                self.scanner.rows.underline_last();
                self.has_rules = true;
                return Some(seen.next);
            }
            Kind::Row | Kind::MarksRow | Kind::Doubtful => self.is_own_row(seen),
            Kind::Number(_) | Kind::Prose | Kind::CellList => self.is_damaged_row(seen),
            _ => false,
        };
        if is_own { self.take_row(seen) } else { None }
    }

    fn len(&self) -> usize {
        self.scanner.rows.len()
    }

    fn row(&self, index: usize) -> Row<'_> {
        self.scanner.rows.get(index)
    }

    fn is_after_gap(&self) -> bool {
        self.gap.is_some_and(|gap| gap.rows_above == self.len())
    }

    fn take_gap(&mut self, seen: Seen) -> Option<Cursor> {
        let count = self.len();
        if count >= self.run.size? {
            return None;
        }
        if count > 0 && !self.is_after_gap() {
            let first_rows = self.gap.map_or(count, |gap| gap.first_rows);
            self.is_spaced_evenly &= count == self.gap.map_or(0, |gap| gap.rows_above) + first_rows;
            self.gap = Some(Gap { rows_above: count, end: self.end, first_rows });
        }
        Some(seen.next)
    }

    /// Whether a line is a few stray tabs or commas, and no row of this board.
    fn is_stray_spacer(&self, seen: Seen) -> bool {
        self.run.size.is_some_and(|size| seen.width.abs_diff(size) > MAX_MARGINS)
            && self.scanner.cells(seen).is_empty()
    }

    /// Takes a row of dashes as empty, since it may yet be a line under a title.
    fn take_blanks(&mut self, seen: Seen) -> Option<Cursor> {
        let tokens = &mut self.scanner.rows.tokens;
        tokens.iter_mut().rev().take(seen.width).for_each(|token| token.entry = Entry::Empty);
        self.take_row(seen)
    }

    #[inline]
    fn take_row(&mut self, seen: Seen) -> Option<Cursor> {
        if let (Some(gap), Some(size)) = (self.gap, self.run.size)
            && self.len() >= size + usize::from(self.may_have_heading(size))
        {
            self.scanner.rows.truncate(gap.rows_above);
            self.end = gap.end;
            return None;
        }
        self.scanner.keep(seen);
        self.end = seen.next;
        self.run.has_marks |= matches!(seen.kind, Kind::MarksRow);
        if self.len() <= 3 {
            self.run.size = self.likeliest_size();
        }
        (!self.is_finished()).then_some(seen.next)
    }

    /// The size that two of the first rows agree on, or else that any of them suggests.
    #[inline]
    fn likeliest_size(&self) -> Option<usize> {
        let stated = self.run.size_line.map(|size| size.value);
        let size_of = |index: usize| {
            let row = (index < self.len()).then(|| self.row(index))?;
            let is_stated = stated == Some(row.width()) && row.width() <= MAX_SIZE;
            if is_stated { stated } else { self.scanner.size_for(row.style, row.width()) }
        };
        let sizes = [0, 1, 2].map(size_of);
        match sizes {
            _ if stated.is_some() && sizes.contains(&stated) => stated,
            [first, second @ Some(_), third] if second == third && first != second => second,
            _ => stated
                .filter(|&size| self.scanner.options.is_size(size))
                .or(sizes.into_iter().flatten().next()),
        }
    }

    #[inline]
    fn is_finished(&self) -> bool {
        let count = self.len();
        match self.run.size {
            Some(size) if count == size => self.is_plain(size),
            // That is enough to see how boards are spaced, and a whole number of them either way.
            Some(size @ ..=100) => count >= size * (size + 1),
            Some(size) => count >= 2 * size,
            None => count >= 2 * MAX_SIZE,
        }
    }

    /// Whether no further line could change what `size` rows mean.
    fn is_plain(&self, size: usize) -> bool {
        let is_empty = |index: usize| index >= size || self.row(index).is_empty();
        let has_spacers = |band: usize| (band..size).step_by(band + 1).all(is_empty);
        let is_whole_paragraph = self.gap.is_none_or(|gap| {
            let is_even = self.is_spaced_evenly && gap.rows_above + gap.first_rows == size;
            is_even
                && !self.has_rules
                && (gap.first_rows * 2 < size || self.run.size_line.is_some())
        });
        let is_readable = |row: Row<'_>| {
            self.run.has_marks || !row.entries().any(|entry| matches!(entry, Entry::Unreadable(_)))
        };
        self.scanner.rows.iter().all(|row| row.width() == size && is_readable(row))
            && is_whole_paragraph
            && !self.may_have_heading(size)
            && !(has_spacers(1) || has_spacers(size.isqrt()))
    }

    fn may_have_heading(&self, size: usize) -> bool {
        let first = self.row(0);
        // A row with bars above an empty line is the top of a boxed grid that was cut short.
        if first.style == Style::Barred && self.gap.is_some_and(|gap| gap.first_rows == 1) {
            return false;
        }
        let is_set_apart = first.is_underlined || self.gap.is_some_and(|gap| gap.first_rows == 1);
        first.is_empty() || (self.run.size_line.is_none() || is_set_apart) && first.is_heading(size)
    }

    /// Whether the row looked at last goes on with this board.
    fn is_own_row(&mut self, seen: Seen) -> bool {
        let last = self.row(self.len() - 1);
        let is_alike = (last.style, last.width()) == (seen.style, seen.width);
        if self.scanner.flat_size(seen).is_some() {
            self.is_row_despite_its_width(seen)
        } else if is_alike {
            true
        } else if self.is_after_gap() {
            self.is_row_after_gap(seen)
        } else if self.run.size.is_some_and(|size| self.len() >= size) {
            seen.kind.is_sure_row()
        } else {
            self.len() > 1 || self.run.size_line.is_some() || !self.is_first_line_apart(seen)
        }
    }

    /// A whole 4×4 is as wide as a row of a 16×16, but no sound row repeats a value.
    fn is_row_despite_its_width(&self, seen: Seen) -> bool {
        if let Some(size) = self.run.size_line {
            return size.value == seen.width;
        }
        let is_sure_board = seen.style != Style::Compact
            || self.len() > 1 && self.row(1).entries().any(Entry::is_letter);
        let is_sound = !self.is_after_gap() && !self.scanner.cells(seen).repeats_a_value();
        self.row(0).width() == seen.width && (is_sure_board || is_sound)
    }

    /// A row of another look goes on after an empty line if it is damaged, or is below a heading.
    fn is_row_after_gap(&self, seen: Seen) -> bool {
        let (last, own_size) =
            (self.row(self.len() - 1), self.scanner.size_for(seen.style, seen.width));
        let is_damaged = (last.style == Style::Compact) == (seen.style == Style::Compact)
            && seen.width <= last.width() + MAX_MARGINS
            && own_size.is_none_or(|size| Some(size) == self.run.size);
        let is_below_heading = self.len() == 1
            && own_size == self.run.size
            && own_size.is_some_and(|size| last.is_heading(size));
        seen.kind.is_sure_row() && (is_damaged || is_below_heading)
    }

    /// Whether the only row so far has nothing to do with the next, which looks different: it is a
    /// one-line puzzle cut short, or a whole board follows it.
    fn is_first_line_apart(&mut self, second: Seen) -> bool {
        let first = self.row(0);
        let Some(size) = self.scanner.size_for(second.style, second.width) else {
            return first.style == Style::Compact
                && first.width() >= MIN_SYMBOLS
                && self.run.size.is_none();
        };
        if first.is_heading(size) || self.run.is_run_on && first.style == second.style {
            return false;
        }
        let third = self.scanner.look_past(second.next, None, is_decoration);
        let is_apart = third.is_some_and(|third| third.width == second.width)
            && self.scanner.count_rows(second.at, Some(size), size) == size;
        self.scanner.look(second.at, self.run.size);
        is_apart
    }

    /// Whether a line that is no row stands where one is due: what is left of a cut row, or one
    /// that was overwritten. Taking it makes the whole board one error.
    fn is_damaged_row(&mut self, seen: Seen) -> bool {
        let Some(size) = self.run.size.filter(|&size| self.len() < size && !self.is_after_gap())
        else {
            return false;
        };
        let (count, below) = (self.len(), self.scanner.count_rows(seen.next, Some(size), size));
        let is_damaged = match seen.kind {
            Kind::Number(number) => {
                let next = self.scanner.look(seen.next, None);
                let heads_puzzle = next.is_some_and(|next| match next.kind {
                    Kind::Number(_) => true,
                    kind => kind.is_row() && next.width == number && below >= number.min(size),
                });
                !heads_puzzle
            }
            _ => below > 0 && (size - 1..=size).contains(&(count + below)),
        };
        is_damaged && self.scanner.look(seen.at, Some(size)).is_some()
    }
}

/// Whether the rule looked at last is rather a row of blanks: it is as wide as the rows around
/// it, and they have its dashes or stars for their blanks.
pub(super) fn is_row_of_blanks(
    scanner: &mut Scanner<'_, '_>,
    seen: Seen,
    size: Option<usize>,
) -> bool {
    let blank_of =
        |row: Row<'_>| row.entries().filter_map(Entry::blank_sign).min_by_key(|&sign| sign == b'0');
    let row = scanner.cells(seen);
    let is_uniform = row.entries().all(|entry| Some(entry) == row.entries().next());
    let fits = size.map_or(scanner.options.is_size(seen.width), |size| size == seen.width);
    let Some(sign) = blank_of(row).filter(|_| is_uniform && fits) else { return false };
    if let Some(above) = scanner.rows.iter().find_map(blank_of) {
        return above == sign;
    }
    let (mut at, mut below) = (seen.next, None);
    for _ in scanner.rows.len()..seen.width {
        let Some(next) = scanner.look(at, Some(seen.width)) else { break };
        if next.kind.is_row() {
            below = blank_of(scanner.cells(next)).filter(|_| next.width == seen.width);
        }
        if below.is_some() || !next.kind.is_row() && !is_decoration(next.kind) {
            break;
        }
        at = next.next;
    }
    scanner.look(seen.at, size);
    below == Some(sign)
}
