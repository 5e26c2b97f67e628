//! Reads a run of rows, in any of the formats that have a line for each: `grid`, `block`, `csv`
//! and `marks`. The run is nearly always one board.

use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::cells::{check_widths, read_cells};
use super::name::Format;
use super::numbered::Numbered;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::row::{Row, Rows, Style};
use super::source::Text;
use super::token::Entry;
use super::word::MIN_SYMBOLS;
use super::{csv, grid, homemade, line, marks};
use crate::model::MAX_SIZE;
use crate::support::{Error, Remedy, counted};

/// What the framer has learnt about a run of rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub(super) size_line: Option<Numbered>,
    /// The size that the widths of the rows suggest.
    pub(super) size: Option<usize>,
    /// Whether some row looks like pencil marks.
    pub(super) has_marks: bool,
    /// Whether it starts right below the last row of a board.
    pub(super) is_run_on: bool,
}

/// A run of rows, and all that is needed to read it.
pub(super) struct Boards<'a> {
    pub(super) run: Run,
    pub(super) text: Text<'a>,
    pub(super) options: &'a ReadOptions,
}

impl Boards<'_> {
    pub(super) fn read(&self, rows: &Rows, found: &mut Findings) {
        let mut rows = rows.iter().collect_vec();
        if self.run.size_line.is_none() && self.pass_over(&rows, found) {
            return;
        }
        let size = match self.size_of(&rows) {
            Ok(size) => size,
            Err(error) => return found.puzzles.push(Err(error)),
        };
        let first = rows[0];
        if !csv::cut(&mut rows, size) {
            return self.salvage(&rows, size, found);
        }
        if rows[0].line > first.line + 1 && first.is_heading(size) && self.has_gap_below(first) {
            let message =
                "this row is taken for a heading; if it starts a puzzle, the rest is missing";
            found.warnings.push(first.start().malformed(message));
        }
        let mut size_line = self.run.size_line;
        for board in rows.chunks_exact_mut(size) {
            csv::trim_margins(board, size);
            let parsed = self.read_board(size_line.take(), board);
            let entries = || board.iter().flat_map(|row| row.entries()).collect_vec();
            match parsed.as_ref().err().and_then(|_| homemade::map_advice(&entries(), size)) {
                Some(advice) => found.warnings.push(board[0].start().malformed(advice)),
                None => found.puzzles.push(parsed),
            }
        }
    }

    /// Whether the rows are too little to be even a damaged puzzle: the spacers of a sheet, a line
    /// of dots, or a number that may be someone's id.
    fn pass_over(&self, rows: &[Row<'_>], found: &mut Findings) -> bool {
        if rows.iter().all(|row| row.is_empty()) {
            return self.run.size.is_none_or(|size| rows.len() < size);
        }
        let &[row] = rows else { return false };
        let is_dots = matches!(row.style, Style::Compact | Style::Spaced)
            && row.entries().all(|entry| !entry.is_digit() && entry.number() == Some(0));
        let is_slight =
            is_dots || row.is_number() && row.width() < MIN_SYMBOLS && !self.run.is_run_on;
        if is_slight && row.width() > 3 {
            let message = "this line is skipped; if it is part of a puzzle, the rest is missing";
            found.warnings.push(row.start().malformed(message));
        }
        is_slight
    }

    fn has_gap_below(&self, row: Row<'_>) -> bool {
        let mut below =
            self.text.lines().map(|(line, _)| line).skip_while(|line| line.start.line <= row.line);
        below.next().is_some_and(|line| line.bytes.trim_ascii().is_empty())
    }

    fn size_of(&self, rows: &[Row<'_>]) -> Result<usize, Error> {
        let (first, width) = (rows[0], rows[0].width());
        if let Some(size) = self.run.size_line {
            return grid::read_size(size, width, rows.len(), self.options);
        }
        let is_square = rows.len() == width && rows.iter().all(|row| row.width() == width);
        let size = match self.run.size {
            Some(size) if !is_square || size == width || csv::cut(&mut rows.to_vec(), size) => size,
            _ if width > MAX_SIZE => {
                return Err(first.start().malformed("the row is over the limit of 1024 cells"));
            }
            _ if rows.len() > 1 && (is_square || first.style != Style::Compact) => width,
            _ if first.style == Style::Compact || width >= MIN_SYMBOLS => {
                return Err(line::wrong_length(first.start(), width, self.options));
            }
            _ => {
                return Err(first
                    .start()
                    .malformed(format!("a row of {}, and no more", counted(width, "cell"))));
            }
        };
        self.options.check_size(size).map_err(|error| error.at_any(Some(first.start())))?;
        Ok(size)
    }

    fn read_board(&self, size_line: Option<Numbered>, board: &[Row<'_>]) -> Result<Parsed, Error> {
        let is_demanded = self.options.from == Some(Format::Marks);
        if is_demanded || self.run.has_marks && size_line.is_none() {
            let lines =
                marks::lines_numbered(self.text, board.iter().map(|row| row.line), self.options);
            if is_demanded || marks::are_marks(&lines, board.len(), self.options) {
                return Ok(Parsed::new(
                    marks::read(&lines, self.options)?,
                    board[0].line,
                    Format::Marks,
                ));
            }
        }
        let puzzle = read_cells(board, board.len(), self.text, self.options)?;
        let format = match size_line {
            Some(_) => Format::Grid,
            None if board.iter().any(|row| row.style == Style::Delimited) => Format::Csv,
            None if board.iter().all(|&row| is_bare_numbers(row)) => Format::Grid,
            None => Format::Block,
        };
        Ok(Parsed::new(puzzle, size_line.map_or(board[0].line, |size| size.line), format))
    }

    /// Reports rows that make no whole boards. They may yet be small puzzles, one on each line.
    fn salvage(&self, rows: &[Row<'_>], size: usize, found: &mut Findings) {
        let may_be_lines = self.run.size_line.is_none() && !self.options.insists_on_rows();
        let small = self.options.size_with_cells(size).filter(|_| may_be_lines);
        if let Some(small) = small {
            let is_puzzle = |row: &&Row<'_>| row.width() == size && row.has_none_above(small);
            if rows[0].style == Style::Compact
                && rows.iter().filter(is_puzzle).count() * 2 >= rows.len()
            {
                return found.puzzles.extend(rows.iter().map(|&row| self.read_flat(row, small)));
            }
        }
        let narrow = rows.iter().find(|row| row.style != Style::Delimited && row.width() != size);
        let width_fault = narrow
            .filter(|_| !self.run.has_marks)
            .and_then(|&row| check_widths(&[row], size, self.text).err());
        found.puzzles.push(Err(width_fault.unwrap_or_else(|| self.wrong_count(rows, size, small))));
    }

    fn wrong_count(&self, rows: &[Row<'_>], size: usize, small: Option<usize>) -> Error {
        let hint = if rows.len() > size && rows.iter().any(|row| row.is_empty()) {
            "; it is not clear which of the empty rows belong to it"
        } else if rows.len() > size + 1 {
            "; if these are several puzzles, put an empty line between them"
        } else if self.run.is_run_on {
            "; nothing parts this from the puzzle above, which is wrong if the fault is among its rows"
        } else {
            ""
        };
        let start = self.run.size_line.map_or(rows[0].start(), Numbered::position);
        let error = start.malformed(format!(
            "{}, but a {size}×{size} has {size}{hint}",
            counted(rows.len(), "row")
        ));
        match small {
            Some(small) if rows.len() < size => error.with_remedy(Remedy::LinesOrRows(small)),
            _ => error,
        }
    }

    /// A puzzle of `size` whose cells are all in `row`.
    pub(super) fn read_flat(&self, row: Row<'_>, size: usize) -> Result<Parsed, Error> {
        if row.width() != size * size {
            return Err(line::wrong_length(row.start(), row.width(), self.options));
        }
        let puzzle = read_cells(&[row], size, self.text, self.options)?;
        let is_grid = self.run.size_line.is_some() || size > SYMBOLS.len();
        let line = self.run.size_line.map_or(row.line, |size| size.line);
        Ok(Parsed::new(puzzle, line, if is_grid { Format::Grid } else { Format::Line }))
    }
}

/// Whether a row is numbers between spaces, as in a `grid`.
pub(super) fn is_bare_numbers(row: Row<'_>) -> bool {
    row.style == Style::Spaced
        && row.entries().all(|entry| entry.is_digit() || matches!(entry, Entry::Number(_)))
}
