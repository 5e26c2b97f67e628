//! The `marks` format: a grid with each cell's candidates, as the forums write it, or as `.sdx`.

use itertools::Itertools;

use super::pretty::ruled_sides;
use crate::format::name::Format;
use crate::format::parse::{
    Alphabet, ByteSet, Entry, Layout, Line, Lines, Parsed, ReadOptions, Row, Step, Style, quote,
};
use crate::model::{MAX_MARKED_SIZE, Marks, Puzzle, PuzzleView};
use crate::support::{Error, Position, Set, append, value_of};

/// Stands in a cell that has no candidate left.
const NO_CANDIDATE: &str = "!";

/// Reads a 9×9 that is laid out as the tools write it: three bands between four borders, all of
/// one width. It needs no tokens, which take four times as long.
pub(crate) fn read_boxed(lines: &mut Lines<'_>) -> Option<Step> {
    lines.rest.text.starts_with(b".--").then_some(())?;
    let (Line { text: top, start, options }, mut masks) = (lines.peek()?, Vec::with_capacity(81));
    for index in 0..13 {
        match (index % 4, lines.next().filter(|line| line.text.len() == top.len())?.text) {
            (0, border @ [_, b'-', b'-', ..]) if ByteSet::of(border).has_only(b".-:+'") => {}
            (1.., [b'|', cells @ .., b' ', b'|']) => masks.extend(row_of_nine(cells)?),
            _ => return None,
        }
    }
    // With one value in each cell, it is a full grid.
    (options.symbols.is_none() && !masks.iter().all(|mask| mask.is_power_of_two())).then_some(())?;
    let puzzle = options.empty_puzzle(9).map(|puzzle| mark(puzzle, masks));
    let start = Position::start_of(start.line + 1);
    Some(Parsed { layout: Layout::BareRows, ..Parsed::new(puzzle, start, Format::Marks) }.into())
}

/// Nine groups of ascending digits, with two bars among them. How long a group is cannot be
/// predicted, so nothing here branches on that.
fn row_of_nine(text: &[u8]) -> Option<[u64; 9]> {
    let (mut groups, mut count, mut mask, mut bars, mut is_sound) = ([0; 16], 0, 0_u64, 0, true);
    for &byte in text {
        let digit = byte.wrapping_sub(b'1');
        let (is_digit, bit) = (digit < 9, 1 << (digit % 16));
        is_sound &= (is_digit & (bit > mask)) | (byte == b' ') | (byte == b'|');
        bars += usize::from(byte == b'|');
        count += usize::from(is_digit & (mask == 0));
        mask = (mask | bit) * u64::from(is_digit);
        groups[count % 16] |= mask;
    }
    groups[1..].first_chunk().copied().filter(|_| is_sound && count == 9 && bars == 2)
}

/// Whether the rows of a board are pencil marks, and not values with a slip among them.
pub(super) fn are_marks(board: &[Row<'_>]) -> bool {
    let (size, is_boxed, options) = (board.len(), board[0].bytes.has(b'|'), board[0].options);
    if size > MAX_MARKED_SIZE || !matches!(board[0].style, Style::Spaced | Style::Delimited(b'|')) {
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

pub(super) fn read(board: &[Row<'_>]) -> Result<Puzzle, Error> {
    let (size, options) = (board.len(), board[0].options);
    let mut puzzle = options.empty_puzzle(size)?;
    if size > MAX_MARKED_SIZE {
        return Err(Error::unsupported(format!("pencil marks end at size {MAX_MARKED_SIZE}")));
    }
    // The digits of a row that was cut may happen to be as many as its cells.
    if let Some(row) = board.iter().find(|row| row.style == Style::Compact) {
        return Err(row.start.malformed("the row is not laid out as the first one is"));
    }
    let mut masks = Vec::with_capacity(size * size);
    for row in board {
        for (column, word) in row.words().enumerate() {
            let (mask, is_entry) = parse_group(word, size, options).ok_or_else(|| {
                let message =
                    format!("{} is not a set of values of a {}", quote(word), puzzle.grid.shape);
                row.position(column).malformed(message)
            })?;
            if is_entry {
                puzzle.grid.cells[masks.len()] = value_of(mask.trailing_zeros() as usize);
            }
            masks.push(mask);
        }
    }
    Ok(mark(puzzle, masks))
}

/// Gives a puzzle its marks. A lone candidate fills its cell, unless a peer still lists it.
pub(super) fn mark(mut puzzle: Puzzle, masks: Vec<u64>) -> Puzzle {
    let listed = puzzle.view().topology().among_peers(&masks);
    for ((cell, &mask), listed) in puzzle.grid.cells.iter_mut().zip(&masks).zip(listed) {
        let is_filled = (mask.count_ones() == 1) & (listed & mask == 0);
        *cell = if is_filled { value_of(mask.trailing_zeros() as usize) } else { *cell };
    }
    Puzzle { marks: Some(Marks::new(masks)), ..puzzle }
}

/// The values of a cell, and whether the player has entered it, as `u5` says.
///
/// Players put signs before a group to point at it, and `-` before a value that they strike.
fn parse_group(word: &[u8], size: usize, options: &ReadOptions) -> Option<(u64, bool)> {
    let word = &*options.symbols_of(word);
    let value = |symbol: u8| options.value_of(symbol, size);
    let is_pointer = |symbol: u8| {
        b"*#@".contains(&symbol) || symbol.is_ascii_uppercase() && value(symbol).is_none()
    };
    let (symbols, is_entry) = match word {
        _ if word == NO_CANDIDATE.as_bytes() => return Some((0, false)),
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
    (mask != 0 && !symbols.ends_with(b"-")).then_some((mask, is_entry))
}

pub(crate) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    let (size, (box_height, box_width)) = (puzzle.shape().size(), ruled_sides(puzzle));
    let spell = |mask: u64| -> String {
        let symbol = |digit| Alphabet::symbol(symbols, value_of(digit));
        let values = Set::<1>::of_mask(mask);
        if mask == 0 { NO_CANDIDATE.into() } else { values.iter().map(symbol).collect() }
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
