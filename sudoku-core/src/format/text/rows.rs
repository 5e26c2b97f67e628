//! Rows of cells, in any of the formats that have a line for each: `grid`, `block`, `csv` and
//! `marks`. Lines of numbers that are no puzzle end here too, as an error.

use itertools::Itertools;

use super::run::{Run, first_row};
use super::{line, marks, sheet};
use crate::format::name::Format;
use crate::format::parse::{
    Entry, Layout, Lines, Parsed, Row, SYMBOLS, Step, Style, check_widths, read_cells, whole_number,
};
use crate::model::MAX_SIZE;
use crate::support::{Error, Position, Remedy, counted};

/// Reads rows that have no size line.
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let first = first_row(*lines)?;
    if let Some(size) = whole_puzzle_size(&first, *lines) {
        lines.next();
        return Some(read_flat(first, size, None).into());
    }
    (first.options.from != Some(Format::Line)).then_some(())?;
    let (title_line, run) = (
        (first.style == Style::Compact).then_some(first.start.line),
        Run::gather(first, lines, None),
    );
    let are_spacers =
        run.rows.iter().all(Row::is_empty) && run.size.is_none_or(|size| run.rows.len() < size);
    match if are_spacers { Step::Filler } else { judge(run, None) } {
        // A word above the rows, such as an id, is their title.
        Step::Puzzles(boards)
            if boards[0].puzzle.is_ok() && title_line.is_some_and(|it| it < boards[0].line) =>
        {
            None
        }
        step => Some(step),
    }
}

/// The size of the puzzle that is all in `row`, unless that is rather a row of a larger one.
fn whole_puzzle_size(row: &Row<'_>, lines: Lines<'_>) -> Option<usize> {
    let (options, is_compact) = (row.options, row.style == Style::Compact);
    let size = Some(row.width().isqrt()).filter(|&size| size > 3 || size * size == row.width());
    let size = size.filter(|&size| options.is_size(size))?;
    let is_sheet = row.bytes.has(b'|') && !is_compact || row.is_of_sheet() && size <= 4;
    if size * size != row.width() {
        let starts_with_size =
            row.tokens[0].entry.number() == Some(size) && !is_compact && !is_sheet;
        return (starts_with_size && size * size + 1 == row.width()).then_some(size);
    }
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
        None if is_sheet || row.size_as_puzzle().is_none() => false,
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
pub(super) fn judge(mut run: Run<'_>, size_line: Option<Position>) -> Step {
    if let Some(size) = run.size.filter(|&size| size > 0 && !run.is_over_limit()) {
        sheet::trim(&mut run.rows, size);
        let (count, fitting) =
            (run.rows.len(), run.rows.iter().filter(|row| row.width() == size).count());
        if count == fitting && count.is_multiple_of(size) {
            return Step::Puzzles(
                run.rows.chunks(size).map(|it| read_board(it, size_line)).collect(),
            );
        }
    }
    let (first, lines) = (&run.rows[0], counted(run.rows.len(), "line"));
    let is_even = run.rows.len() > 3 && run.rows.iter().all(|row| row.width() == first.width());
    let what = if is_even { counted(first.width(), "cell") } else { "numbers".into() };
    let cause = why_no_boards(&run, size_line.is_some());
    let may_be_rules = cause.is_none();
    let error =
        cause.unwrap_or_else(|| Error::malformed(format!("{lines} of {what}, and no puzzle")));
    let layout = size_line.map_or(Layout::Other, |_| Layout::SizedRows);
    Parsed { layout, may_be_rules, ..error.at_any(size_line.or(Some(first.start))).into() }.into()
}

fn read_board(board: &[Row<'_>], size_line: Option<Position>) -> Parsed {
    let (first, size) = (&board[0], board.len());
    let format = match first.options.from {
        Some(Format::Marks) => Format::Marks,
        _ if size_line.is_some() => Format::Grid,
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
    let layout = size_line.map_or(Layout::BareRows, |_| Layout::SizedRows);
    Parsed { layout, may_be_rules, ..Parsed::new(puzzle, size_line.unwrap_or(first.start), format) }
}

/// What is wrong with rows that were meant as a board, unless they look like none.
fn why_no_boards(run: &Run<'_>, has_size_line: bool) -> Option<Error> {
    let (rows, first) = (&run.rows[..], &run.rows[0]);
    let (count, width, options) = (rows.len(), first.width(), first.options);
    let is_even = rows.iter().all(|row| row.width() == width);
    let is_padded = count > 3
        && !is_even
        && rows.iter().map(|row| row.text.len()).all_equal()
        && rows.iter().all(|row| row.bytes.has_only(b"1 |"));
    let number = whole_number(first.text.trim_ascii()).filter(|&it| it > MAX_SIZE && count > 1);
    let have_width = |size| rows.iter().filter(|row| row.width() == size).count() > size / 2;
    Some(match run.size {
        _ if run.is_over_limit() => Error::malformed(
            "these rows are over the limit of 4 million cells; put an empty line after each board",
        ),
        _ if is_padded => Error::malformed("a blank needs a sign, such as a dot, and not a space"),
        Some(size) if !is_even && (has_size_line || have_width(size)) => {
            check_widths(rows, size).err()?
        }
        Some(size) if has_size_line && width != size => check_widths(rows, size).err()?,
        Some(size)
            if is_even
                && width == size
                && (count > 1 || first.style != Style::Compact || has_size_line) =>
        {
            wrong_count(rows, size)
        }
        _ if count == 1 && first.style == Style::Compact => line::read_symbols(first).err()?,
        _ if is_even && count == width => options.empty_puzzle(width).err()?,
        _ => options.empty_puzzle(number.filter(|_| rows[1].style != Style::Compact)?).err()?,
    })
}

fn wrong_count(rows: &[Row<'_>], size: usize) -> Error {
    let (count, Row { style, options, bytes, .. }) = (rows.len(), &rows[0]);
    let hint = match count > size {
        true if rows.iter().any(Row::is_empty) => {
            "; it is not clear which of the empty rows belong to it"
        }
        true if count > size + 1 => {
            "; if these are several puzzles, put an empty line between them"
        }
        false if bytes.has(b'|') && !bytes.has_any(b"0.") => {
            "; a blank needs a sign, such as a dot"
        }
        _ => "",
    };
    let found = counted(count, "row");
    let error = Error::malformed(format!("{found}, but a {size}×{size} has {size}{hint}"));
    match options.size_with_cells(size).filter(|_| count < size && *style == Style::Compact) {
        Some(small) => error.with_remedy(Remedy::LinesOrRows(small)),
        None => error,
    }
}
