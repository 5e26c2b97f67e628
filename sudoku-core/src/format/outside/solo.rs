//! The game IDs of Simon Tatham's Solo: `PARAMS:GRID[,REGIONS][,CAGES,SUMS]`.

use bstr::ByteSlice;
use itertools::Itertools;
use percent_encoding::percent_decode;

use crate::format::parse::{Lines, ReadOptions, SYMBOLS, Step, leading, whole_number};
use crate::format::text::label;
use crate::model::Puzzle;
use crate::support::{Error, counted};

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let line = lines.next().filter(|line| line.text.contains(&b':'))?;
    let word = label::first_word(line.text)?;
    // In a link, the ID follows `#`, and a browser may have escaped its punctuation.
    let id = percent_decode(line.text[word.clone()].rsplit_str("solo.html#").next()?).collect_vec();
    // The parameters are `3x3`, or `9j` for a jigsaw, and then letters for further rules.
    let (params, parts) = id.split_once_str(":")?;
    let (height, rest) = take_number(params)?;
    let (width, letters) = rest.strip_prefix(b"x").and_then(take_number).unwrap_or((1, rest));
    // `4x4:easy` is a title.
    let is_word =
        parts.iter().all(u8::is_ascii_lowercase) && !parts.starts_with(b"z") && parts.len() > 1;
    let is_id = (2..=SYMBOLS.len()).contains(&height.saturating_mul(width))
        && (letters.contains(&b'j') || letters.len() < rest.len())
        && letters.iter().all(u8::is_ascii_alphanumeric)
        && matches!(parts, [b'a'..=b'z' | b'0'..=b'9', ..])
        && !(is_word || parts.contains(&b'.') || whole_number(parts).is_some());
    let puzzle = is_id.then(|| parse((height, width), letters, parts, line.options.clone()))?;
    Some(label::attach(puzzle, line, [word]).into())
}

fn take_number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = text.split_at(leading(text, |byte| byte.is_ascii_digit()));
    Some((whole_number(digits)?, rest))
}

fn parse(
    (height, width): (usize, usize),
    letters: &[u8],
    parts: &[u8],
    mut options: ReadOptions,
) -> Result<Puzzle, Error> {
    let [is_jigsaw, has_diagonals, has_cages] = b"jxk".map(|letter| letters.contains(&letter));
    let (size, parts) = (height * width, parts.split_str(",").collect_vec());
    let needed = 1 + usize::from(is_jigsaw) + 2 * usize::from(has_cages);
    if parts.len() != needed {
        return Err(fault(format!("has {}, but needs {needed}", counted(parts.len(), "part"))));
    }
    if is_jigsaw {
        let areas = areas(parts[1], size)?;
        let firsts = areas.iter().unique().collect_vec();
        let symbol =
            |first| char::from(SYMBOLS[firsts.partition_point(|&own| own < first) % SYMBOLS.len()]);
        let map: String = areas.iter().map(symbol).collect();
        options.variant.add(&format!("regions={map}"), None)?;
    } else if height != width {
        options.variant.add(&format!("box={height}x{width}"), None)?;
    }
    if has_diagonals {
        options.variant.add("diagonal", None)?;
    }
    if let (true, [.., walls, sums]) = (has_cages, &parts[..]) {
        let (areas, sums) = (areas(walls, size)?, numbers(sums, size)?);
        for (cell, (&first, &sum)) in areas.iter().zip(&sums).enumerate() {
            if (first == cell) != (sum > 0) {
                return Err(fault("has sums that are not at the first cells of its cages".into()));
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
    Ok(puzzle)
}

fn fault(what: String) -> Error {
    Error::malformed(format!("this game ID {what}"))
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
        return Err(fault(format!("has too {amount} cells for a {size}×{size}")));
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
        return Err(fault(format!("has walls that do not fit a {size}×{size}")));
    }
    Ok(areas)
}

fn out_of_place(byte: u8) -> Error {
    Error::malformed(format!("'{}' has no meaning there in a game ID", byte.escape_ascii()))
}
