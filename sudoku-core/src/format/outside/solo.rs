//! The game IDs of Simon Tatham's Solo: `PARAMS:GRID[,REGIONS][,CAGES,SUMS]`.

use std::ops::Range;

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::name::Format;
use crate::format::parse::alphabet::{Alphabet, SYMBOLS};
use crate::format::parse::bytes::{leading, whole_number};
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::text::label;
use crate::support::{Error, counted, value_of};

/// What stands before the colon: `3x3`, or `9j` for a jigsaw; then `x` and `k` for further rules.
struct Params {
    box_sides: (usize, usize),
    is_jigsaw: bool,
    has_diagonals: bool,
    has_cages: bool,
}

pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let line = lines.next().filter(|line| line.text.contains(&b':'))?;
    let word = label::first_word(line.text);
    // In a link, the ID follows `#`, and a browser may have escaped its punctuation.
    let id = line.text[word.clone()].rsplit_str("solo.html#").next()?;
    let id = id.replace("%3A", ":").replace("%2C", ",");
    let (params, parts) = split_id(&id)?;
    found.push(
        parse(line, word, &params, parts, options).map_err(|error| error.at_any(Some(line.start))),
    );
    Some(())
}

fn split_id(id: &[u8]) -> Option<(Params, &[u8])> {
    let (params, parts) = id.splitn(2, |&byte| byte == b':').collect_tuple()?;
    let (first, rest) = take_number(params)?;
    let (second, letters) = rest.strip_prefix(b"x").and_then(take_number).unwrap_or((1, rest));
    let has = |letter| letters.contains(&letter);
    let params = Params {
        box_sides: (first, second),
        is_jigsaw: has(b'j'),
        has_diagonals: has(b'x'),
        has_cages: has(b'k'),
    };
    // `4x4:easy` is a title.
    let is_word =
        parts.iter().all(u8::is_ascii_lowercase) && !parts.starts_with(b"z") && parts.len() > 1;
    let is_id = (2..=SYMBOLS.len()).contains(&first.saturating_mul(second))
        && (params.is_jigsaw || letters.len() < rest.len())
        && letters.iter().all(u8::is_ascii_alphanumeric)
        && parts.first().is_some_and(|first| first.is_ascii_lowercase() || first.is_ascii_digit())
        && whole_number(parts).is_none()
        && !parts.contains(&b'.')
        && !is_word;
    is_id.then_some((params, parts))
}

fn take_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = text.split_at(leading(text, |byte| byte.is_ascii_digit()));
    Some((whole_number(digits)?, rest))
}

fn parse(
    line: Line<'_>,
    word: Range<usize>,
    params: &Params,
    parts: &[u8],
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let ((height, width), mut options) = (params.box_sides, options.clone());
    let size = height * width;
    let needed = 1 + usize::from(params.is_jigsaw) + 2 * usize::from(params.has_cages);
    let parts = parts.split(|&byte| byte == b',').collect_vec();
    if parts.len() != needed {
        let found = counted(parts.len(), "part");
        return Err(Error::malformed(format!(
            "this game ID of Solo has {found}, but needs {needed}"
        )));
    }

    if params.is_jigsaw {
        let areas = areas(parts[1], size)?;
        let symbol =
            |first| areas.iter().unique().position(|own| own == first).unwrap_or(0) % SYMBOLS.len();
        let map: String =
            areas.iter().map(|first| Alphabet::symbol(None, value_of(symbol(first)))).collect();
        options.variant.add(&format!("regions={map}"), None)?;
    } else if height != width {
        options.variant.add(&format!("box={height}x{width}"), None)?;
    }
    if params.has_diagonals {
        options.variant.add("diagonal", None)?;
    }
    if let (true, [.., walls, sums]) = (params.has_cages, &parts[..]) {
        let (areas, sums) = (areas(walls, size)?, numbers(sums, size)?);
        for (cell, (&first, &sum)) in areas.iter().zip(&sums).enumerate() {
            if (first == cell) != (sum > 0) {
                return Err(Error::malformed(
                    "the sums of this game ID are not at the first cells of its cages",
                ));
            }
            if first == cell {
                options.variant.add_cage(sum, areas.iter().positions(|&own| own == first), size)?;
            }
        }
    }

    let mut puzzle = options.empty_puzzle(size)?;
    for (cell, value) in puzzle.grid.cells.iter_mut().zip(numbers(parts[0], size)?) {
        if value > size {
            return Err(Error::malformed(format!("{value} is not a value of a {size}×{size}")));
        }
        *cell = value as u16;
    }
    let label = label::around(line, std::iter::once(word))?;
    Ok(Parsed::new(puzzle, line.start, Format::Line).labelled(&label))
}

/// A number for each cell: a letter is a run of 1 to 26 zeros, and `_` only parts two numbers.
fn numbers(mut text: &[u8], size: usize) -> Result<Vec<usize>, Error> {
    let mut numbers = Vec::new();
    while let [first, after @ ..] = text
        && numbers.len() <= size * size
    {
        let (number, rest) = take_number(text).unzip();
        match first {
            b'a'..=b'z' => numbers.resize(numbers.len() + usize::from(first - b'a') + 1, 0),
            b'0'..=b'9' | b'_' => numbers.extend(number),
            _ => return Err(out_of_place(*first)),
        }
        text = rest.unwrap_or(after);
    }
    if numbers.len() != size * size {
        let amount = if numbers.len() < size * size { "few" } else { "many" };
        return Err(Error::malformed(format!(
            "this game ID has too {amount} cells for a {size}×{size}"
        )));
    }
    Ok(numbers)
}

/// For each cell, the first cell of its area. `walls` goes over the edges between left and right
/// neighbours, row by row; then those between upper and lower ones, column by column; then one
/// more. A letter is a run of open edges, and all but `z` end in a wall, as `_` is one.
fn areas(walls: &[u8], size: usize) -> Result<Vec<usize>, Error> {
    let inner = size * (size - 1);
    let cells_at = |edge: usize| {
        let (line, along) = (edge % inner / (size - 1), edge % (size - 1));
        if edge < inner { (line * size + along, 1) } else { (along * size + line, size) }
    };
    let (mut areas, mut edge) = ((0..size * size).collect_vec(), 0);
    for &letter in walls {
        let (open, walls) = match letter {
            b'_' => (0, 1),
            b'a'..=b'y' => (usize::from(letter - b'a') + 1, 1),
            b'z' => (25, 0),
            _ => return Err(out_of_place(letter)),
        };
        for (cell, step) in (edge..(edge + open).min(2 * inner)).map(cells_at) {
            let (a, b) = (areas[cell], areas[cell + step]);
            areas.iter_mut().filter(|area| **area == a.max(b)).for_each(|area| *area = a.min(b));
        }
        edge += open + walls;
    }
    if edge != 2 * inner + 1 {
        return Err(Error::malformed(format!(
            "the walls of this game ID do not fit a {size}×{size}"
        )));
    }
    Ok(areas)
}

fn out_of_place(byte: u8) -> Error {
    Error::malformed(format!("'{}' has no meaning there in a game ID", byte.escape_ascii()))
}
