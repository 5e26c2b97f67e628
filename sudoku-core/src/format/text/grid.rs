//! What a number alone on its line heads: the rows of a `grid`, or a count and `triples`.

use super::rows::{first_row, is_bare_numbers, judge, read_flat};
use super::run::Run;
use super::{label, triples, word};
use crate::format::name::Format;
use crate::format::parse::cells::{Row, Style};
use crate::format::parse::entry::Entry;
use crate::format::parse::kind::{Kind, lone_number};
use crate::format::parse::lines::{Line, Lines, plain};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Heading, Parsed, try_parser};
use crate::model::{GridView, MAX_SIZE};
use crate::support::{Error, Position, push_number, push_numbers};

/// What stands below a number.
enum Below<'a> {
    Rows(Row<'a>),
    /// A line with 1, and rows with -1 for a blank. The number is then the side of a box.
    ResearchRows(Row<'a>),
    Count(usize, Position),
    /// A puzzle that states its own size.
    Puzzle,
    Nothing,
}

fn number_in(line: Line<'_>) -> Option<usize> {
    lone_number(&plain(line.text), usize::MAX)
}

/// The size that the next line gives, and what is below it. `lines` moves to its first row.
fn size_and_below<'a>(lines: &mut Lines<'a>, options: &ReadOptions) -> Option<(usize, Below<'a>)> {
    let line = lines.next()?;
    let size = number_in(line)?;
    // A longer number is a row or an id, unless what follows leaves no doubt.
    let is_short = lone_number(&plain(line.text), 3).is_some();
    (is_short || size == MAX_SIZE).then_some(())?;
    let mut ahead = lines.clone();
    let below = match next_content(&mut ahead, options) {
        None => Below::Nothing,
        Some(row) => {
            let line = Line { text: &row.text, start: row.start };
            // Digits as wide as a small board are rather its first row.
            let is_count = || {
                row.width() < 4
                    || !line.text.starts_with(b"0")
                        && (size > 9 && row.width() < 8
                            || (size.saturating_add(3).max(10)..15).contains(&row.width()))
            };
            match number_in(line) {
                Some(count) if is_count() => {
                    ahead.next();
                    below_count(size, (count, row.start), &mut ahead, options)
                }
                _ if row.width() != size && !word::puzzles_in(&row.text, options).is_empty() => {
                    Below::Puzzle
                }
                _ => Below::Rows(row),
            }
        }
    };
    let is_sure = match &below {
        Below::Rows(row) => row.width() == size,
        Below::Count(0, _) => true,
        Below::Count(..) => ahead.peek().is_some_and(triples::is_triple),
        _ => false,
    };
    if !matches!(below, Below::Puzzle | Below::Nothing) {
        *lines = ahead;
    }
    (is_short || is_sure).then_some((size, below))
}

/// The next line that may be part of a puzzle. `lines` moves to it.
fn next_content<'a>(lines: &mut Lines<'a>, options: &ReadOptions) -> Option<Row<'a>> {
    loop {
        let line = lines.peek()?;
        if let Some(row) =
            first_row(lines, options).filter(|row| !row.is_empty() || row.width() > 3)
        {
            return Some(row);
        }
        let row = Row::split(line, None, options);
        let starts_puzzle = matches!(line.text.trim_ascii_start(), [b'@' | b'[' | b'{' | b'<', ..]);
        match Kind::of(&row, options) {
            Kind::Number(_) => return Some(row),
            _ if !word::puzzles_in(line.text, options).is_empty() => return Some(row),
            Kind::Prose if starts_puzzle || !label::is_simple(line.text) => return None,
            _ => lines.next(),
        };
    }
}

fn below_count<'a>(
    size: usize,
    (count, at): (usize, Position),
    lines: &mut Lines<'a>,
    options: &ReadOptions,
) -> Below<'a> {
    if count == 0 || size == 1 && count == 1 || lines.peek().is_some_and(triples::is_triple) {
        return Below::Count(count, at);
    }
    let mut ahead = lines.clone();
    match next_content(&mut ahead, options) {
        Some(row) if count == 1 && row.width() > 3 => {
            *lines = ahead;
            Below::ResearchRows(row)
        }
        Some(row)
            if row.width() > 3 && [count, count.saturating_mul(count)].contains(&row.width()) =>
        {
            Below::Puzzle
        }
        Some(row) if options.is_size(count) && lone_number(&row.text, 7).is_some() => Below::Puzzle,
        _ => Below::Count(count, at),
    }
}

/// Whether the next line is the number of puzzles, with which judges start their files.
pub(crate) fn is_count(lines: &Lines<'_>, options: &ReadOptions) -> bool {
    // Above the same number twice, it is rather the size of triples whose count is doubled.
    let is_doubled = || {
        let mut below = lines.clone().skip(1).map_while(number_in);
        below.next().is_some_and(|number| below.next() == Some(number))
    };
    matches!(size_and_below(&mut lines.clone(), options), Some((_, Below::Puzzle))) && !is_doubled()
}

pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let start = lines.start();
    let (size, below) = size_and_below(lines, options)?;
    let check_size = |size| options.check_size(size).map_err(|error| error.at_any(Some(start)));
    match below {
        Below::Count(value @ ..=1, _) if size == 1 => {
            found.heading = Heading::SizeLine;
            found.push(check_size(1).and(options.empty_puzzle(1)).map(|mut puzzle| {
                puzzle.grid.cells[0] = value as u16;
                Parsed::new(puzzle, start, Format::Grid)
            }));
        }
        Below::Count(count, at) => {
            let puzzle = triples::read((size, start), (count, at), lines, options);
            found.push(puzzle.map(|puzzle| Parsed::new(puzzle, start, Format::Triples)));
        }
        Below::ResearchRows(row) => {
            let mut run = Run::gather(row, lines, Some(size * size), options);
            let tokens = run.rows.iter_mut().flat_map(|row| &mut row.tokens);
            tokens
                .filter(|it| it.entry == Entry::Number(-1))
                .for_each(|it| it.entry = Entry::Empty);
            judge(run, Some(start), options, found);
        }
        Below::Rows(row)
            if row.width() == size * size
                && options.is_size(size)
                && row.has_none_above(size, options) =>
        {
            lines.next();
            found.heading = Heading::SizeLine;
            found.push(read_flat(row, size, Some(start), options));
        }
        Below::Rows(row) if options.is_size(size) && row.width().abs_diff(size) <= 2 => {
            judge(Run::gather(row, lines, Some(size), options), Some(start), options, found);
        }
        Below::Rows(row) => return read_other_rows(size, start, row, lines, options, found),
        // A size line only repeats what the length of a one-line puzzle says.
        Below::Puzzle
            if lines.peek().is_some_and(|line| line.text.trim_ascii().len() == size * size) => {}
        // Either number may be the size, so what stands below is no sure puzzle.
        Below::Puzzle if lines.peek().and_then(number_in).is_some() => {
            while lines.clone().take(3).filter_map(number_in).count() == 3 {
                lines.next();
            }
            if !matches!(size_and_below(&mut lines.clone(), options), Some((_, Below::Puzzle))) {
                try_parser(read, lines, options, &mut Findings::default());
            }
            found.push(Err(start.malformed(format!("{size} stands above another size line"))));
        }
        Below::Puzzle | Below::Nothing => {
            found.is_stray = matches!(below, Below::Puzzle);
            let message = match options.is_size(size) {
                true => format!("the size line of a {size}×{size}, but no rows"),
                false => format!("{size} stands alone, and is no size"),
            };
            found.push(Err(start.malformed(message)));
        }
    }
    Some(())
}

/// Reads rows whose first is not as wide as the number above them says. Above a whole board that
/// is no `grid`, the number is a title.
fn read_other_rows<'a>(
    size: usize,
    start: Position,
    first: Row<'a>,
    lines: &mut Lines<'a>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let (width, is_adjacent) = (first.width(), first.start.line == start.line + 1);
    let is_grid = is_bare_numbers(&first) && is_adjacent;
    let mut run = Run::gather(first, lines, None, options);
    if run.size.is_some_and(|own| run.rows.len() >= own && own == width) && !is_grid {
        return None;
    }
    let fault = if size * size == width && run.rows.len() > size {
        Err(Error::malformed(format!(
            "the size is {size}{}, but the rows have {width} cells: \
             the first line counts the rows, not the side of a box, so write {width}",
            if options.is_size(size) { "" } else { ", which is not a perfect square" },
        )))
    } else {
        options.check_size(size)
    };
    match fault {
        Err(error) => found.push(Err(error.at_any(Some(start)))),
        Ok(()) => {
            run.size = Some(size);
            judge(run, Some(start), options, found);
        }
    }
    Some(())
}

/// Moves past rows of numbers in a note, where course files keep the answer.
pub(crate) fn skip_note_rows(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    _: &mut Findings,
) -> Option<()> {
    let first = first_row(lines, options)
        .filter(|row| row.style == Style::Spaced && options.is_size(row.width()))?;
    let rows = Run::gather(first, lines, None, options).rows;
    // A slip in the answer does not make it a puzzle.
    (2 * rows.iter().filter(|row| is_bare_numbers(row)).count() > rows.len()).then_some(())
}

pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_numbers(out, row, b' ', b'\n'));
}
