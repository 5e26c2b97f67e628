//! Rows of cells, in any of the formats that have a line for each: `grid`, `block`, `csv` and
//! `marks`. Lines of numbers that are no puzzle end here too, as an error.

use itertools::Itertools;

use super::run::{Run, first_row};
use super::{line, marks, sheet};
use crate::format::name::Format;
use crate::format::parse::{
    Entry, Layout, Lines, MIN_SYMBOLS, Parsed, Row, SYMBOLS, Step, Style, check_widths,
    has_one_case, is_border, read_cells, whole_number,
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
    if is_caption(&first, *lines) {
        // One number is a title, and several give the size or name the columns.
        return lines.next().filter(|_| first.style != Style::Compact).map(|_| Step::Filler);
    }
    let run = Run::gather(first, lines, None);
    let are_spacers =
        run.rows.iter().all(Row::is_empty) && run.size.is_none_or(|size| run.rows.len() < size);
    Some(if are_spacers { Step::Filler } else { Step::Puzzles(judge(run, None)) })
}

/// Whether a few numbers, such as `9 9` or someone's id, only head the board below them.
fn is_caption(first: &Row<'_>, mut lines: Lines<'_>) -> bool {
    let is_heading = !first.is_empty() && sheet::is_heading(first, first.width());
    let mut has_gap = false;
    lines.next();
    while let Some(line) = lines.peek().map(|line| line.text.trim_ascii())
        && is_border(line)
        && (is_heading || !line.is_empty())
    {
        has_gap |= line.is_empty();
        lines.next();
    }
    let layout = |row: &Row<'_>| (row.width(), row.style == Style::Compact);
    let differs = |next| has_gap || layout(&Row::split(next, None)) != layout(first);
    (first.width() < MIN_SYMBOLS || is_heading)
        && lines.peek().is_some_and(differs)
        && first_row(lines).is_some_and(|second| {
            judge(Run::gather(second, &mut lines, None), None).iter().all(|it| it.puzzle.is_ok())
        })
}

/// The size of the puzzle that is all in `row`, unless that is rather a row of a larger one.
fn whole_puzzle_size(row: &Row<'_>, lines: Lines<'_>) -> Option<usize> {
    let (options, is_compact) = (row.options, row.style == Style::Compact);
    let is_sheet = |size| row.style == Style::Barred || row.style == Style::Delimited && size <= 4;
    let stated = row.tokens[0].entry.number().filter(|&size| size * size + 1 == row.width());
    if let Some(size) =
        stated.filter(|&size| options.is_size(size) && !is_compact && !is_sheet(size))
    {
        return Some(size);
    }
    let size = options.size_with_cells(row.width())?;
    // Only a puzzle so sparse that no value repeats must wait for the lines below.
    let starts_large_board = || {
        let is_large = |row: &Row<'_>| {
            row.size_as_puzzle().is_none()
                && has_one_case(&row.text)
                && row.entries().any(|it| it.is_letter() || it.number() > Some(size))
        };
        let rows = lines.take(row.width()).map(|line| Row::split(line, Some(row)));
        let mut rows =
            rows.take_while(|next| (next.width(), next.style) == (row.width(), row.style));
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
    let start = size_line.unwrap_or(row.start);
    let format = if is_grid { Format::Grid } else { Format::Line };
    let layout = size_line.map_or(Layout::Other, |_| Layout::SizedRows);
    Parsed { layout, ..Parsed::new(read_cells(&[row], size), start, format) }
}

/// Reads the boards of a run. If it does not divide into boards, all of it is one error.
pub(super) fn judge(mut run: Run<'_>, size_line: Option<Position>) -> Vec<Parsed> {
    if let Some(size) = run.size {
        sheet::trim(&mut run.rows, size, run.is_first_underlined);
    }
    let (rows, first) = (&run.rows, &run.rows[0]);
    let fits = |&size: &usize| {
        let fitting = rows.iter().filter(|row| row.width() == size).count();
        rows.len().is_multiple_of(size)
            && (fitting == rows.len() || rows.len() == size && (fitting > 0 || size_line.is_some()))
    };
    if let Some(size) = run.size.filter(fits).filter(|_| !run.is_over_limit()) {
        return rows.chunks(size).map(|board| read_board(board, size_line)).collect();
    }
    let is_board = rows.iter().map(Row::width).all_equal()
        && !first.has(Entry::Unreadable)
        && (first.style != Style::Spaced && run.size.is_some() || rows.len() == first.width());
    let is_word = rows.len() == 1 && first.style == Style::Compact;
    let error = why_no_boards(&run, size_line.is_some()).at_any(size_line.or(Some(first.start)));
    vec![Parsed { may_be_rules: size_line.is_none() && !is_board && !is_word, ..error.into() }]
}

fn read_board(board: &[Row<'_>], size_line: Option<Position>) -> Parsed {
    let (first, size) = (&board[0], board.len());
    let format = match first.options.from {
        Some(Format::Marks) => Format::Marks,
        _ if size_line.is_some() => Format::Grid,
        _ if marks::are_marks(board) => Format::Marks,
        _ if board.iter().any(|row| row.style == Style::Delimited) => Format::Csv,
        Some(Format::Csv) if first.text.contains(&b'\t') => Format::Csv,
        Some(Format::Grid) if board.iter().all(|row| row.style == Style::Spaced) => Format::Grid,
        None if board.iter().all(Row::is_bare_numbers) => Format::Grid,
        _ => Format::Block,
    };
    let is_closed = |row: &Row<'_>| row.text.trim_ascii_end().ends_with(b"|");
    let puzzle = match board.iter().find(|row| !is_closed(row)) {
        Some(cut) if first.style == Style::Barred && board.iter().any(is_closed) => {
            check_widths(board, size)
                .and(Err(cut.start.malformed("the row lacks the bar that ends the others")))
        }
        _ if format == Format::Marks => marks::read(board),
        _ => read_cells(board, size),
    };
    let is_stray =
        |it: &Entry| *it != Entry::Number(-1) && it.number().is_none_or(|number| number > size);
    let may_be_rules = puzzle.is_err()
        && size <= 9
        && board.iter().flat_map(Row::entries).filter(is_stray).count() > size;
    let layout = size_line.map_or(Layout::BareRows, |_| Layout::SizedRows);
    Parsed { layout, may_be_rules, ..Parsed::new(puzzle, size_line.unwrap_or(first.start), format) }
}

fn why_no_boards(run: &Run<'_>, has_size_line: bool) -> Error {
    let (rows, first) = (&run.rows[..], &run.rows[0]);
    let (count, width, options) = (rows.len(), first.width(), first.options);
    let is_even = rows.iter().all(|row| row.width() == width);
    let number = whole_number(first.text.trim_ascii()).filter(|&number| number > MAX_SIZE);
    let are_most = |size| 2 * rows.iter().filter(|row| row.width() == size).count() > size;
    let fault = match (has_size_line, rows, run.size) {
        _ if run.is_over_limit() => Some(Error::malformed(
            "these rows are over the limit of 4 million cells; put an empty line after each board",
        )),
        (false, [row], _) if row.style == Style::Compact => line::read_symbols(row).err(),
        (false, [_, second, ..], _) if second.style != Style::Compact && number.is_some() => {
            number.and_then(|size| options.empty_puzzle(size).err())
        }
        (false, ..) if is_even && count == width => options.empty_puzzle(width).err(),
        (.., Some(size)) if !is_even && are_most(size) => check_widths(rows, size).err(),
        _ => None,
    };
    let (lines, cells) = (counted(count, "line"), counted(width, "cell"));
    fault.unwrap_or_else(|| match run.size {
        Some(size) if has_size_line || is_even && width == size => wrong_count(rows, size),
        _ if is_even && count > 3 => Error::malformed(format!("{lines} of {cells}, and no puzzle")),
        _ => Error::malformed(format!("{lines} of numbers, and no puzzle")),
    })
}

fn wrong_count(rows: &[Row<'_>], size: usize) -> Error {
    let (count, Row { style, options, .. }) = (rows.len(), &rows[0]);
    let hint = if count > size && rows.iter().any(Row::is_empty) {
        "; it is not clear which of the empty rows belong to it"
    } else if count > size + 1 {
        "; if these are several puzzles, put an empty line between them"
    } else if count < size && *style == Style::Barred {
        "; a blank needs a sign, such as a dot"
    } else {
        ""
    };
    let found = counted(count, "row");
    let error = Error::malformed(format!("{found}, but a {size}×{size} has {size}{hint}"));
    match options.size_with_cells(size).filter(|_| count < size && *style == Style::Compact) {
        Some(small) => error.with_remedy(Remedy::LinesOrRows(small)),
        None => error,
    }
}
