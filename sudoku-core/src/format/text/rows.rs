//! Rows of cells, in any of the formats that have a line for each: `grid`, `block`, `csv` and
//! `marks`. Lines of numbers that are no puzzle end here too, as an error.

use itertools::Itertools;

use super::run::{Run, kind_in_run};
use super::{line, marks, sheet};
use crate::format::name::Format;
use crate::format::parse::alphabet::SYMBOLS;
use crate::format::parse::bytes::whole_number;
use crate::format::parse::cells::{Row, Style};
use crate::format::parse::entry::Entry;
use crate::format::parse::kind::{Kind, MIN_SYMBOLS, is_border};
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Heading, Parsed};
use crate::format::parse::values::{check_widths, read_cells};
use crate::model::MAX_SIZE;
use crate::support::{Error, Position, Remedy, counted};

/// Reads rows that have no size line.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let first = first_row(lines, options)?;
    if let Some(size) = whole_puzzle_size(&first, lines, options) {
        lines.next();
        found.push(read_flat(first, size, None, options));
        return Some(());
    }
    if options.from == Some(Format::Line) {
        return None;
    }
    if is_caption(&first, lines, options) {
        // One number is a title, and several give the size or name the columns.
        return lines.next().filter(|_| first.style != Style::Compact).map(drop);
    }
    let run = Run::gather(first, lines, None, options);
    // The spacers of a sheet are nothing.
    if !run.rows.iter().all(Row::is_empty) || run.size.is_some_and(|size| run.rows.len() >= size) {
        judge(run, None, options, found);
    }
    Some(())
}

/// The next line as a row, unless it is prose or filler.
pub(super) fn first_row<'a>(lines: &Lines<'a>, options: &ReadOptions) -> Option<Row<'a>> {
    let mut below = lines.clone();
    let row = Row::split(below.next()?, None, options);
    match kind_in_run(&row, None, lines, options) {
        Kind::Cells | Kind::Data => Some(row),
        Kind::Prose if starts_square(&row, below, options) => Some(row),
        _ => None,
    }
}

/// Whether N lines of N cells start with `first`. They are rows, whatever their symbols.
fn starts_square(first: &Row<'_>, below: Lines<'_>, options: &ReadOptions) -> bool {
    let size = first.width();
    if size > SYMBOLS.len() || !options.is_size(size) {
        return false;
    }
    let mut rows = below.filter_map(|line| {
        let row = Row::split(line, Some(first), options);
        let kind = Kind::of(&row, options);
        let is_sentence = kind == Kind::Prose && row.style == Style::Spaced;
        (kind != Kind::Border)
            .then(|| row.width() == size && row.style == first.style && !is_sentence)
    });
    // A short word may be a title of that width, with a whole board below it.
    let needed = if size <= 9 { size - 1 } else { 2 };
    (0..needed).all(|_| rows.next() == Some(true)) && (size > 9 || rows.next() != Some(true))
}

/// Whether a few numbers, such as `9 9` or someone's id, only head the board below them.
fn is_caption(first: &Row<'_>, lines: &Lines<'_>, options: &ReadOptions) -> bool {
    let is_heading = !first.is_empty() && sheet::is_heading(first, first.width());
    let (mut below, mut has_gap) = (lines.clone(), false);
    below.next();
    while let Some(line) = below.peek().map(|line| line.text.trim_ascii())
        && is_border(line)
        && (is_heading || !line.is_empty())
    {
        has_gap |= line.is_empty();
        below.next();
    }
    let is_short = first.width() < MIN_SYMBOLS || is_heading;
    let layout = |row: &Row<'_>| (row.width(), row.style == Style::Compact);
    let differs = |second: &Row<'_>| has_gap || layout(second) != layout(first);
    let is_other =
        is_short && below.peek().is_some_and(|it| differs(&Row::split(it, None, options)));
    let Some(second) = is_other.then(|| first_row(&below, options)).flatten() else { return false };
    let mut found = Findings::default();
    judge(Run::gather(second, &mut below, None, options), None, options, &mut found);
    found.puzzles.iter().all(Result::is_ok)
}

/// The size of the puzzle that is all in `row`, unless that is rather a row of a larger one.
fn whole_puzzle_size(row: &Row<'_>, lines: &Lines<'_>, options: &ReadOptions) -> Option<usize> {
    let is_sheet = |size| row.style == Style::Barred || row.style == Style::Delimited && size <= 4;
    let first = row.entries().next().and_then(Entry::number);
    let stated = options.size_with_cells(row.width() - 1).filter(|&size| first == Some(size));
    if let Some(size) = stated.filter(|&size| row.style != Style::Compact && !is_sheet(size)) {
        return Some(size);
    }
    let size = options.size_with_cells(row.width())?;
    // Only a puzzle so sparse that no value repeats must wait for the lines below.
    let starts_large_board = || {
        let is_large = |row: &Row<'_>| {
            let is_large = |it: Entry| it.is_letter() || it.number() > Some(size);
            !row.has_none_above(size, options) && row.entries().any(is_large)
        };
        let rows = lines.clone().take(row.width()).map(|line| Row::split(line, Some(row), options));
        let mut rows =
            rows.take_while(|next| (next.width(), next.style) == (row.width(), row.style));
        rows.find(|row| is_large(row) || row.repeats_a_value()).is_some_and(|row| is_large(&row))
    };
    let is_whole = match options.from {
        _ if !options.is_size(row.width()) => true,
        _ if row.style == Style::Compact
            && row.width() > SYMBOLS.len()
            && options.symbols.is_none() =>
        {
            true
        }
        Some(from) => from == Format::Line,
        None if is_sheet(size) || !row.has_none_above(size, options) => false,
        None => row.repeats_a_value() || row.style == Style::Compact && !starts_large_board(),
    };
    is_whole.then_some(size)
}

/// A puzzle of `size` whose cells are all in `row`, perhaps after that size.
pub(super) fn read_flat(
    mut row: Row<'_>,
    size: usize,
    size_line: Option<Position>,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let has_size = row.tokens.drain(..row.width() - size * size).count() > 0;
    let is_grid = has_size || size_line.is_some() || size > SYMBOLS.len();
    let start = size_line.unwrap_or(row.start);
    let puzzle = read_cells(&[row], size, options)?;
    Ok(Parsed::new(puzzle, start, if is_grid { Format::Grid } else { Format::Line }))
}

/// Reads the boards of a run. If it does not divide into boards, all of it is one error.
pub(super) fn judge(
    mut run: Run<'_>,
    size_line: Option<Position>,
    options: &ReadOptions,
    found: &mut Findings,
) {
    if let Some(size) = run.size {
        sheet::trim(&mut run.rows, size, run.is_first_underlined);
    }
    let (rows, is_whole) = (&run.rows, !run.is_over_limit());
    let fits = |&size: &usize| {
        let fitting = rows.iter().filter(|row| row.width() == size).count();
        is_whole
            && rows.len().is_multiple_of(size)
            && (fitting == rows.len() || rows.len() == size && (fitting > 0 || size_line.is_some()))
    };
    let Some(size) = run.size.filter(fits) else {
        let is_even = rows.iter().map(Row::width).all_equal();
        let is_board = is_even
            && rows[0].entries().all(|entry| entry != Entry::Unreadable)
            && (rows[0].style != Style::Spaced && run.size.is_some()
                || rows.len() == rows[0].width());
        let is_word = rows.len() == 1 && rows[0].style == Style::Compact;
        found.has_other_data = size_line.is_none() && !is_board && !is_word;
        return found.push(Err(why_no_boards(&run, size_line, options)));
    };
    found.heading = if size_line.is_some() { Heading::SizeLine } else { Heading::Title };
    for board in rows.chunks(size) {
        let parsed = read_board(board, size_line, options);
        let strays = || {
            board.iter().flat_map(Row::entries).filter(|it| {
                it != &Entry::Number(-1) && it.number().is_none_or(|number| number > size)
            })
        };
        found.has_other_data |= parsed.is_err() && size <= 9 && strays().count() > size;
        found.push(parsed);
    }
}

fn read_board(
    board: &[Row<'_>],
    size_line: Option<Position>,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let is_closed = |row: &Row<'_>| row.text.trim_ascii_end().ends_with(b"|");
    if board[0].style == Style::Barred
        && let Some(cut) = board.iter().find(|row| !is_closed(row))
        && board.iter().any(is_closed)
    {
        check_widths(board, board.len())?;
        return Err(cut.start.malformed("the row lacks the bar that ends the others"));
    }
    let start = size_line.unwrap_or(board[0].start);
    if options.from == Some(Format::Marks)
        || size_line.is_none() && marks::are_marks(board, options)
    {
        return Ok(Parsed::new(marks::read(board, options)?, start, Format::Marks));
    }
    let is_spaced = || board.iter().all(|row| row.style == Style::Spaced);
    let format = match options.from {
        _ if size_line.is_some() => Format::Grid,
        _ if board.iter().any(|row| row.style == Style::Delimited) => Format::Csv,
        Some(Format::Csv) if board[0].text.contains(&b'\t') => Format::Csv,
        Some(Format::Grid) if is_spaced() => Format::Grid,
        None if board.iter().all(is_bare_numbers) => Format::Grid,
        _ => Format::Block,
    };
    Ok(Parsed::new(read_cells(board, board.len(), options)?, start, format))
}

/// Whether a row is numbers between spaces, as in a `grid`.
pub(super) fn is_bare_numbers(row: &Row<'_>) -> bool {
    row.style == Style::Spaced && row.entries().all(Entry::is_numeral)
}

fn why_no_boards(run: &Run<'_>, size_line: Option<Position>, options: &ReadOptions) -> Error {
    let (rows, first) = (&run.rows, &run.rows[0]);
    let (start, width) = (size_line.unwrap_or(first.start), first.width());
    let is_even = rows.iter().all(|row| row.width() == width);
    let bad_size = |size| options.check_size(size).err().map(|error| error.at_any(Some(start)));
    let number = whole_number(first.text.trim_ascii()).filter(|&number| number > MAX_SIZE);
    let fault = match (size_line, &rows[..], run.size) {
        _ if run.is_over_limit() => Some(start.malformed(
            "these rows are over the limit of 4 million cells; put an empty line after each board",
        )),
        (None, [row], _) if row.style == Style::Compact => match options.size_with_cells(width) {
            Some(size) => read_cells(rows, size, options).err(),
            None => Some(line::wrong_length(start, width, options)),
        },
        (None, [_, second, ..], _) if second.style != Style::Compact && number.is_some() => {
            number.and_then(bad_size)
        }
        (None, _, _) if is_even && rows.len() == width => bad_size(width),
        (.., Some(size))
            if !is_even && 2 * rows.iter().filter(|row| row.width() == size).count() > size =>
        {
            check_widths(rows, size).err()
        }
        _ => None,
    };
    let (count, cells) = (counted(rows.len(), "line"), counted(width, "cell"));
    fault.unwrap_or_else(|| match run.size {
        Some(size) if size_line.is_some() || is_even && width == size => {
            wrong_count(rows, size, start, options)
        }
        _ if is_even && rows.len() > 3 => {
            start.malformed(format!("{count} of {cells}, and no puzzle"))
        }
        _ => start.malformed(format!("{count} of numbers, and no puzzle")),
    })
}

fn wrong_count(rows: &[Row<'_>], size: usize, start: Position, options: &ReadOptions) -> Error {
    let hint = if rows.len() > size && rows.iter().any(Row::is_empty) {
        "; it is not clear which of the empty rows belong to it"
    } else if rows.len() > size + 1 {
        "; if these are several puzzles, put an empty line between them"
    } else if rows.len() < size && rows[0].style == Style::Barred {
        "; a blank needs a sign, such as a dot"
    } else {
        ""
    };
    let count = counted(rows.len(), "row");
    let error = start.malformed(format!("{count}, but a {size}×{size} has {size}{hint}"));
    match options.size_with_cells(size) {
        Some(small) if rows.len() < size && rows[0].style == Style::Compact => {
            error.with_remedy(Remedy::LinesOrRows(small))
        }
        _ => error,
    }
}
