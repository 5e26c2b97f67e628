//! Rows of cells, in any of the formats that have a line for each: `grid`, `block`, `csv` and
//! `marks`. Lines of numbers that are no puzzle end here too, as an error.

use super::run::{Run, first_row};
use super::{marks, near_miss, sheet};
use crate::format::name::Format;
use crate::format::parse::{Entry, Layout, Lines, Parsed, Row, SYMBOLS, Step, Style, read_cells};
use crate::support::Position;

/// Reads rows that have no size line.
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let first = first_row(*lines)?;
    if let Some(size) = whole_puzzle_size(&first, *lines) {
        lines.next();
        return Some(read_flat(first, size, None).into());
    }
    (first.options.from != Some(Format::Line)).then_some(())?;
    let (is_word, start) = (first.style == Style::Compact, first.start);
    let run = Run::gather(first, lines, None);
    if run.rows.iter().all(Row::is_empty) && run.size.is_none_or(|size| run.rows.len() < size) {
        return Some(Step::Filler);
    }
    let boards = judge(run);
    // A word that has been trimmed off, such as an id, is a title.
    let is_title = is_word && boards[0].puzzle.is_ok() && boards[0].line > start.line;
    (!is_title).then_some(Step::Puzzles(boards))
}

/// The size of the puzzle that is all in `row`, unless that is rather a row of a larger one.
fn whole_puzzle_size(row: &Row<'_>, lines: Lines<'_>) -> Option<usize> {
    let (options, is_compact) = (row.options, row.style == Style::Compact);
    let is_sheet = |size| row.bytes.has(b'|') && !is_compact || row.is_of_sheet() && size <= 4;
    let Some(size) = options.size_with_cells(row.width()) else {
        // The size may stand before the cells.
        let size = options.size_with_cells(row.width() - 1)?;
        let is_stated = row.tokens[0].entry.number() == Some(size);
        return (is_stated && !is_compact && !is_sheet(size)).then_some(size);
    };
    // Only a puzzle so sparse that no value repeats must wait for the lines below.
    let starts_large_board = || {
        let rows = lines.take(row.width()).map(|line| Row::split(line, Some(row)));
        let mut rows = rows.take_while(|it| it.width() == row.width() && !it.bytes.mixes_cases());
        let is_large = |row: &Row<'_>| {
            row.size_as_puzzle().is_none()
                && row.entries().any(|it| it.is_letter() || it.number() > Some(size))
        };
        rows.find(|row| is_large(row) || row.repeats_a_value()).is_some_and(|row| is_large(&row))
    };
    let is_whole = match options.from {
        _ if !row.has_width_of_board() => true,
        _ if is_compact && row.width() > SYMBOLS.len() && options.symbols.is_none() => true,
        Some(from) => from == Format::Line,
        None if is_sheet(size) || row.size_as_puzzle().is_none() => false,
        None => row.repeats_a_value() || is_compact && !starts_large_board(),
    };
    is_whole.then_some(size)
}

/// A puzzle of `size` whose cells are all in `row`, perhaps after that size.
pub(super) fn read_flat(mut row: Row<'_>, size: usize, size_line: Option<Position>) -> Parsed {
    let has_size = row.tokens.drain(..row.width() - size * size).count() > 0;
    let is_grid = has_size || size_line.is_some() || size > SYMBOLS.len();
    let (start, format) =
        (size_line.unwrap_or(row.start), if is_grid { Format::Grid } else { Format::Line });
    let layout = size_line.map_or(Layout::Other, |_| Layout::SizedRows);
    Parsed { layout, ..Parsed::new(read_cells(&[row], size), start, format) }
}

/// Reads the boards of a run. If it does not divide into boards, all of it is one error.
pub(super) fn judge(mut run: Run<'_>) -> Vec<Parsed> {
    if let Some(size) = run.size.filter(|&size| size > 0 && !run.is_over_limit()) {
        sheet::trim(&mut run.rows, size);
        if run.rows.len().is_multiple_of(size) && run.rows.iter().all(|row| row.width() == size) {
            return run.rows.chunks(size).map(|board| read_board(board, &run)).collect();
        }
    }
    vec![near_miss::explain(&run)]
}

fn read_board(board: &[Row<'_>], run: &Run<'_>) -> Parsed {
    let (first, size) = (&board[0], board.len());
    let format = match first.options.from {
        Some(Format::Marks) => Format::Marks,
        _ if run.size_line.is_some() => Format::Grid,
        _ if marks::are_marks(board) => Format::Marks,
        _ if board.iter().any(Row::is_of_sheet) => Format::Csv,
        Some(Format::Csv) if first.bytes.has(b'\t') => Format::Csv,
        Some(Format::Grid) if first.style == Style::Spaced && !first.bytes.has(b'|') => {
            Format::Grid
        }
        None if board.iter().all(Row::is_bare_numbers) => Format::Grid,
        _ => Format::Block,
    };
    let is_closed = |row: &Row<'_>| row.text.trim_ascii_end().ends_with(b"|");
    let puzzle = match board.iter().find(|row| !is_closed(row)) {
        Some(cut) if board.iter().any(|row| is_closed(row) && row.style != Style::Compact) => {
            Err(cut.start.malformed("the row lacks the bar that ends the others"))
        }
        _ if format == Format::Marks => marks::read(board),
        _ => read_cells(board, size),
    };
    // More than a slip in each row, other than -1 for a blank, may be a map or a list of cells.
    let is_stray = |it: &Entry| *it != Entry::Number(-1) && it.number().is_none_or(|it| it > size);
    let may_be_rules = puzzle.is_err()
        && size <= 9
        && board.iter().flat_map(Row::entries).filter(is_stray).count() > size;
    let start = run.size_line.unwrap_or(first.start);
    Parsed { layout: run.layout(), may_be_rules, ..Parsed::new(puzzle, start, format) }
}
