//! The `marks` format: a grid with each cell's candidates, as the forums write it, or as `.sdx`.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::block::ruled_sides;
use super::options::ReadOptions;
use super::source::{Line, Text, is_space, whole_number};
use crate::model::{MAX_MARKED_SIZE, Marks, Puzzle, PuzzleView};
use crate::support::{Error, Position, Set, append, counted, value_of};

/// Stands in a cell that has no candidate left.
const NO_CANDIDATE: &str = "!";

/// What one group of symbols says about its cell.
#[derive(Clone, Copy)]
struct Group {
    mask: u64,
    /// The player has entered it, as `u5` says.
    is_entry: bool,
}

/// The number of cells in `line`, if it is a row of pencil marks and no row of values.
pub(super) fn row_width(line: &Line<'_>, options: &ReadOptions) -> Option<usize> {
    let size = groups(line).take(MAX_MARKED_SIZE + 1).count();
    let words = || groups(line).map(|group| &line.bytes[group]);
    // The rows of a whole puzzle, set side by side, have as many symbols, but not in order.
    let is_whole_puzzle =
        || words().all(|word| word.len() == size) && !words().all(<[u8]>::is_sorted);
    let is_row = size <= MAX_MARKED_SIZE
        && options.is_size(size)
        && words().all(|word| parse_group(word, size, options).is_some())
        && words().any(|word| is_no_value(word, size))
        && (options.symbols.is_some() || !is_whole_puzzle());
    is_row.then_some(size)
}

/// Whether `lines` are pencil marks, and not values with one slip among them.
pub(super) fn are_marks(lines: &[Line<'_>], size: usize, options: &ReadOptions) -> bool {
    let words = || lines.iter().flat_map(|line| groups(line).map(|group| &line.bytes[group]));
    // Outside a boxed grid, the sign for no candidate is rather a 1 that was typed with Shift.
    let is_boxed = lines[0].bytes.contains(&b'|');
    let marked = words()
        .filter(|&word| is_boxed || word != NO_CANDIDATE.as_bytes())
        .filter(|word| is_no_value(word, size) && parse_group(word, size, options).is_some());
    // A slip makes its line longer than the others, while marks are padded to fit.
    let slips = usize::from(!lines.iter().map(|line| line.trimmed().len()).all_equal());
    marked.count() > slips + words().filter(|word| matches!(word, [b'0' | b'.'])).count()
}

/// Reads a line for each row.
pub(super) fn read(lines: &[Line<'_>], options: &ReadOptions) -> Result<Puzzle, Error> {
    let (size, start) = (lines.len(), lines[0].position(0));
    let mut puzzle = options.empty_puzzle(size).map_err(|error| error.at_any(Some(start)))?;
    let shape = puzzle.grid.shape;
    if size > MAX_MARKED_SIZE {
        return Err(
            Error::unsupported(format!("pencil marks end at size {MAX_MARKED_SIZE}")).at(start)
        );
    }
    let mut masks = Vec::with_capacity(size * size);
    for line in lines {
        if groups(line).count() != size {
            let found = counted(groups(line).count(), "group");
            let message =
                format!("the row has {found} of pencil marks, but a row of a {shape} has {size}");
            return Err(Position::start_of(line.number()).malformed(message));
        }
        for span in groups(line) {
            let group = parse_group(&line.bytes[span.clone()], size, options).ok_or_else(|| {
                let message =
                    format!("{} is not a set of values of a {shape}", line.quote(span.clone()));
                line.position(span.start).malformed(message)
            })?;
            if group.is_entry {
                puzzle.grid.cells[masks.len()] = value_of(group.mask.trailing_zeros() as usize);
            }
            masks.push(group.mask);
        }
    }
    Ok(mark(puzzle, masks))
}

/// The lines of `text` that have these numbers, which ascend.
pub(super) fn lines_numbered<'a>(
    text: Text<'a>,
    numbers: impl Iterator<Item = u64>,
    options: &ReadOptions,
) -> Vec<Line<'a>> {
    let mut lines = text.lines().map(|(line, _)| line);
    let line = |number| lines.find(|line| line.start.line == number);
    numbers.filter_map(line).map(|line| Line::new(line, options.symbols.as_ref())).collect()
}

/// Gives a puzzle its marks. A lone candidate fills its cell, unless a peer still lists it.
pub(super) fn mark(mut puzzle: Puzzle, masks: Vec<u64>) -> Puzzle {
    let topology = puzzle.view().topology();
    for (cell, &mask) in masks.iter().enumerate().filter(|(_, mask)| mask.is_power_of_two()) {
        if topology.peers(cell).all(|peer| masks[peer] & mask == 0) {
            puzzle.grid.cells[cell] = value_of(mask.trailing_zeros() as usize);
        }
    }
    Puzzle { marks: Some(Marks::new(masks)), ..puzzle }
}

fn groups(line: &Line<'_>) -> impl Iterator<Item = Range<usize>> + Clone {
    line.words(line.whole(), |byte| is_space(byte) || byte == b'|')
}

fn is_no_value(word: &[u8], size: usize) -> bool {
    word == NO_CANDIDATE.as_bytes()
        || word.len() > 1 && whole_number(word).is_none_or(|number| number > size)
}

/// Players put signs before a group to point at it, and `-` before a value that they strike.
fn parse_group(word: &[u8], size: usize, options: &ReadOptions) -> Option<Group> {
    let value = |symbol: u8| options.value_of(symbol, size);
    let is_pointer = |symbol: u8| {
        b"*#@".contains(&symbol) || symbol.is_ascii_uppercase() && value(symbol).is_none()
    };
    let (symbols, is_entry) = match word {
        _ if word == NO_CANDIDATE.as_bytes() => return Some(Group { mask: 0, is_entry: false }),
        // Nobody strikes a cell's only candidate, and many files have -1 for a blank.
        [b'-', _] => return None,
        [b'u', _] if value(b'u').is_none() => (&word[1..], true),
        [pointer, symbols @ ..] if is_pointer(*pointer) => (symbols, false),
        _ => (word.strip_suffix(b"*").unwrap_or(word), false),
    };
    let add = |mask: u64, &symbol: &u8| {
        let bit = 1 << (value(symbol)? - 1);
        (mask & bit == 0).then_some(mask | bit)
    };
    let is_struck_well = !symbols.ends_with(b"-") && !symbols.windows(2).any(|pair| pair == b"--");
    let mask = symbols.iter().filter(|&&symbol| symbol != b'-').try_fold(0, add)?;
    (mask != 0 && is_struck_well).then_some(Group { mask, is_entry })
}

pub(super) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    let (size, (box_height, box_width)) = (puzzle.shape().size(), ruled_sides(puzzle));
    let spell = |mask: u64| -> String {
        let symbol = |digit| Alphabet::symbol(symbols, value_of(digit));
        if mask == 0 {
            NO_CANDIDATE.into()
        } else {
            Set::<1>::of_mask(mask).iter().map(symbol).collect()
        }
    };
    let groups = puzzle.open_values().into_iter().map(spell).collect_vec();
    let widest =
        |column| groups[column..].iter().step_by(size).map(|group| group.chars().count()).max();
    let widths = (0..size).filter_map(widest).collect_vec();
    let border = |out: &mut Vec<u8>, end: &str, joint: &str| {
        let dashes = |stack: &[usize]| "-".repeat(stack.iter().map(|width| width + 2).sum());
        append!(out, "{end}{}{end}\n", widths.chunks(box_width).map(dashes).join(joint));
    };

    border(out, ".", ".");
    for (index, row) in groups.chunks(size).enumerate() {
        if index > 0 && index % box_height == 0 {
            border(out, ":", "+");
        }
        for (column, (group, width)) in row.iter().zip(&widths).enumerate() {
            append!(out, "{} {group:width$} ", if column % box_width == 0 { "|" } else { "" });
        }
        out.extend_from_slice(b"|\n");
    }
    border(out, "'", "'");
}
