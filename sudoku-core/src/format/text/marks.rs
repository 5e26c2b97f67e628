//! The `marks` format: a grid with each cell's candidates, as the forums write it, or as `.sdx`.

use itertools::Itertools;

use super::pretty::ruled_sides;
use crate::format::parse::alphabet::Alphabet;
use crate::format::parse::cells::{Row, Style};
use crate::format::parse::entry::Entry;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::values::check_widths;
use crate::model::{MAX_MARKED_SIZE, Marks, Puzzle, PuzzleView};
use crate::support::{Error, Set, append, value_of};

/// Stands in a cell that has no candidate left.
const NO_CANDIDATE: &str = "!";

/// What one group of symbols says about its cell.
#[derive(Clone, Copy)]
struct Group {
    mask: u64,
    /// The player has entered it, as `u5` says.
    is_entry: bool,
}

/// Whether the rows of a board are pencil marks, and not values with a slip among them.
pub(super) fn are_marks(board: &[Row<'_>], options: &ReadOptions) -> bool {
    let (size, is_boxed) = (board.len(), board[0].style == Style::Barred);
    if size > MAX_MARKED_SIZE || !is_boxed && board[0].style != Style::Spaced {
        return false;
    }
    let entries = || board.iter().flat_map(Row::entries);
    let has_letters = size > 9 && entries().any(Entry::is_letter);
    let is_group = |&(entry, word): &(Entry, &[u8])| match entry {
        // Outside a boxed grid, that sign is rather a 1 that was typed with Shift.
        Entry::Symbol(_) => is_boxed && word == NO_CANDIDATE.as_bytes(),
        _ => {
            (has_letters || entry.number().is_none_or(|number| number > size))
                && parse_group(word, size, options).is_some()
        }
    };
    let cells = board.iter().flat_map(|row| row.entries().zip(row.words()));
    // A slip makes its line longer than the others, while marks are padded to fit.
    let slips = usize::from(!board.iter().map(|row| row.text.trim_ascii().len()).all_equal());
    let blanks = || entries().filter(|entry| matches!(entry, Entry::Symbol(b'0' | b'.'))).count();
    let mut groups = cells.filter(is_group).peekable();
    groups.peek().is_some() && groups.nth(slips + blanks()).is_some()
}

pub(super) fn read(board: &[Row<'_>], options: &ReadOptions) -> Result<Puzzle, Error> {
    let (size, start) = (board.len(), board[0].start);
    let mut puzzle = options.empty_puzzle(size).map_err(|error| error.at_any(Some(start)))?;
    let shape = puzzle.grid.shape;
    if size > MAX_MARKED_SIZE {
        let message = format!("pencil marks end at size {MAX_MARKED_SIZE}");
        return Err(Error::unsupported(message).at(start));
    }
    check_widths(board, size)?;
    // The digits of a row that was cut may happen to be as many as its cells.
    if let Some(row) = board.iter().find(|row| row.style != board[0].style) {
        return Err(row.start.malformed("the row is not laid out as the first one is"));
    }
    let mut masks = Vec::with_capacity(size * size);
    for row in board {
        for (column, word) in row.words().enumerate() {
            let group = parse_group(word, size, options).ok_or_else(|| {
                let message = format!("{} is not a set of values of a {shape}", row.quote(column));
                row.position(column).malformed(message)
            })?;
            if group.is_entry {
                puzzle.grid.cells[masks.len()] = value_of(group.mask.trailing_zeros() as usize);
            }
            masks.push(group.mask);
        }
    }
    Ok(mark(puzzle, masks))
}

/// Gives a puzzle its marks. A lone candidate fills its cell, unless a peer still lists it.
pub(crate) fn mark(mut puzzle: Puzzle, masks: Vec<u64>) -> Puzzle {
    let listed = puzzle.view().topology().among_peers(&masks);
    for ((cell, &mask), listed) in puzzle.grid.cells.iter_mut().zip(&masks).zip(listed) {
        let is_filled = (mask.count_ones() == 1) & (listed & mask == 0);
        *cell = if is_filled { value_of(mask.trailing_zeros() as usize) } else { *cell };
    }
    Puzzle { marks: Some(Marks::new(masks)), ..puzzle }
}

/// Players put signs before a group to point at it, and `-` before a value that they strike.
fn parse_group(word: &[u8], size: usize, options: &ReadOptions) -> Option<Group> {
    let word = &*options.symbols_of(word);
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
    let mask = symbols.iter().filter(|&&symbol| symbol != b'-').try_fold(0, add)?;
    (mask != 0 && !symbols.ends_with(b"-")).then_some(Group { mask, is_entry })
}

pub(crate) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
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
