//! The formats with a line for each row: `grid`, `block` and `csv`.

use super::alphabet::read_cells;
use super::options::ReadOptions;
use super::parsed::{Numbered, Parsed, Results};
use super::row::{Mark, Row, Style};
use super::{one_line, sheet};
use crate::format::{Format, SYMBOLS};
use crate::model::{MAX_SIZE, Shape};
use crate::support::{Error, counted};

/// What stands above the rows.
#[derive(Clone, Default)]
pub(super) enum Header {
    #[default]
    Nothing,
    Title(String),
    Size(Numbered),
    /// A research instance: the size is worked out from the side of a box.
    Research(Numbered),
}

impl Header {
    pub(super) fn size_line(&self) -> Option<Numbered> {
        match *self {
            Self::Size(size) | Self::Research(size) => Some(size),
            Self::Nothing | Self::Title(_) => None,
        }
    }
}

/// Reads the boards in a run of one or more rows, whose width suggests `size`.
pub(super) fn read(
    mut header: Header,
    mut rows: Vec<Row>,
    size: Option<usize>,
    options: &ReadOptions,
    results: &mut Results,
) {
    let shape = match shape_of(&header, &rows, size, options) {
        Ok(shape) => shape,
        Err(error) => return results.push(Err(error)),
    };
    if !sheet::cut(&mut rows, shape.size()) {
        return salvage(&header, &rows, shape, options, results);
    }
    for board in rows.chunks_exact_mut(shape.size()) {
        results.push(read_board(std::mem::take(&mut header), board, shape, options));
    }
}

fn shape_of(
    header: &Header,
    rows: &[Row],
    size: Option<usize>,
    options: &ReadOptions,
) -> Result<Shape, Error> {
    let width = rows[0].width();
    let is_square = rows.len() == width && rows.iter().all(|row| row.width() == width);
    match (header, size) {
        (Header::Size(size), _) if size.has_cells(width) && rows.len() > size.value => {
            Err(size.position().malformed(format!(
                "the size is {}{}, but the rows have {width} cells: \
                 the first line counts the rows, not the side of a box, so write {width}",
                size.value,
                if options.is_size(size.value) { "" } else { ", which is not a perfect square" },
            )))
        }
        (Header::Size(size) | Header::Research(size), _) => {
            options.shape(size.value).map_err(|error| error.at(size.position()))
        }
        (_, Some(size)) if !is_square || size == width || sheet::cut(&mut rows.to_vec(), size) => {
            options.shape(size).map_err(|error| error.at(rows[0].start()))
        }
        _ if rows.len() > 1 && (is_square || rows[0].style != Style::Compact) => {
            options.shape(width).map_err(|error| error.at(rows[0].start()))
        }
        _ if width > MAX_SIZE => {
            Err(rows[0].start().malformed("the row is over the limit of 1024 cells"))
        }
        _ => Err(one_line::wrong_length(rows[0].start(), width, options)),
    }
}

fn read_board(
    header: Header,
    board: &mut [Row],
    shape: Shape,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    sheet::trim_margins(board, shape.size());
    check_widths(board, shape)?;
    let grid = read_cells(board, shape, matches!(header, Header::Research(_)), options)?;
    let has_style = |style| board.iter().any(|row| row.style == style);
    let is_numeral = |mark: Mark| matches!(mark, Mark::Number(_) | Mark::Symbol(b'0'..=b'9'));
    let (label, line, format) = match header {
        Header::Size(size) | Header::Research(size) => (String::new(), size.line, Format::Grid),
        _ if has_style(Style::Delimited) => (String::new(), board[0].line, Format::Csv),
        _ => {
            let is_grid =
                board.iter().all(|row| row.style == Style::Spaced && row.marks().all(is_numeral));
            let title = if let Header::Title(title) = header { title } else { String::new() };
            (title, board[0].line, if is_grid { Format::Grid } else { Format::Block })
        }
    };
    Ok(Parsed { grid, label, line, format })
}

pub(super) fn check_widths(rows: &[Row], shape: Shape) -> Result<(), Error> {
    let size = shape.size();
    let Some(row) = rows.iter().find(|row| row.width() != size) else { return Ok(()) };
    let position = row.tokens.get(size).map_or(row.start(), |&extra| row.position(extra));
    let found = counted(row.width(), "cell");
    Err(position.malformed(format!("the row has {found}, but a row of a {shape} has {size}")))
}

/// Reports rows that make no whole boards. They may yet be small puzzles, one on each line.
fn salvage(
    header: &Header,
    rows: &[Row],
    shape: Shape,
    options: &ReadOptions,
    results: &mut Results,
) {
    let size = shape.size();
    let size_line = header.size_line();
    let small =
        options.size_with_cells(size).filter(|_| size_line.is_none() && !options.insists_on_rows());
    if let Some(small) = small {
        let is_puzzle = |row: &&Row| {
            row.width() == size && row.has_none_above(small) && row.style != Style::Barred
        };
        let is_compact = rows[0].style == Style::Compact;
        let puzzles = rows.iter().filter(is_puzzle).count();
        let are_puzzles = match is_compact {
            true => puzzles * 2 >= rows.len(),
            false => puzzles == rows.len() && rows.iter().all(Row::repeats_a_value),
        };
        if are_puzzles {
            return results.extend(rows.iter().map(|row| flat_puzzle(row, small, options)));
        }
    }
    let start = size_line.map_or(rows[0].start(), |size| size.position());
    let found = counted(rows.len(), "row");
    let hint = match small {
        _ if rows.len() > size && rows.iter().any(|row| row.filler().is_some()) => {
            "; it is not clear which of the empty rows belong to it".into()
        }
        _ if rows.len() > size + 1 => {
            "; if these are several puzzles, put an empty line between them".into()
        }
        Some(small) if rows.len() < size => format!(
            "; pass --from line if each line is a {small}×{small}, or --from block if each is a row"
        ),
        _ => String::new(),
    };
    let count_fault = || start.malformed(format!("{found}, but a {shape} has {size}{hint}"));
    let narrow = rows.iter().find(|row| row.style != Style::Delimited && row.width() != size);
    results.push(Err(narrow
        .and_then(|row| check_widths(std::slice::from_ref(row), shape).err())
        .unwrap_or_else(count_fault)));
}

/// A puzzle of `size` whose cells are all in `row`.
pub(super) fn flat_puzzle(row: &Row, size: usize, options: &ReadOptions) -> Result<Parsed, Error> {
    if row.width() != size * size {
        return Err(one_line::wrong_length(row.start(), row.width(), options));
    }
    let grid = one_line::read_flat(row, size, options)?;
    let format = if size > SYMBOLS.len() { Format::Grid } else { Format::Line };
    Ok(Parsed::unlabelled(grid, row.line, format))
}
