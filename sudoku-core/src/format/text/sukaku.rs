//! The `sukaku` format: for each cell in turn, each value if it is a candidate, and else a blank.

use super::marks::mark;
use crate::format::name::Format;
use crate::format::parse::{
    Alphabet, Line, Lines, Parsed, ReadOptions, SYMBOLS, Step, count, is_blank,
};
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, Position, counted, push_char, value_of};

/// Reads a 9×9 that is wrapped into nine lines, each with the candidates of a row.
pub(crate) fn read_wrapped(lines: &mut Lines<'_>) -> Option<Step> {
    let (Line { start, options, .. }, mut word) = (lines.rest, Vec::new());
    let is_row = |row: &&[u8]| row.len() == 81 && is_start(row, 9, options);
    while word.len() < 9 * 81
        && let Some(row) = lines.peek().map(|line| line.text.trim_ascii()).filter(is_row)
    {
        word.extend_from_slice(row);
        lines.next();
    }
    let puzzle = match (word.len() / 81, count(&word, is_blank)) {
        // A puzzle of that pattern would repeat values in its columns, unless it has one row or nine clues.
        (_, 0) | (1, 72) => return None,
        (9, _) => parse(Line { text: &word, start, options }, 9),
        (rows, _) => {
            Err(Error::malformed(format!("{} of a sukaku, but it has 9", counted(rows, "row"))))
        }
    };
    Some(Parsed::new(puzzle, start, Format::Sukaku).into())
}

/// Reads `word` if it is a sukaku, whole or damaged.
pub(super) fn read_word(word: Line<'_>) -> Option<Result<Puzzle, Error>> {
    let (Line { text, options, .. }, length) = (word, word.text.len());
    let is_demanded = options.from == Some(Format::Sukaku);
    let is_line = options.size_with_cells(length).is_some_and(|size| size <= SYMBOLS.len());
    let is_whole = |&size: &usize| {
        size.pow(3) == length
            && (is_demanded
                || !is_line && size > 4
                || is_start(&text[..if is_line { length } else { size }], size, options))
    };
    let sizes = || options.symbol_sizes().take_while(|size| size * size < length);
    if let Some(size) = sizes().find(is_whole) {
        return Some(parse(word, size));
    }
    let is_cut = |&size: &usize| {
        (!is_line || size == 9) && is_start(&text[..length / size * size], size, options)
    };
    let size = sizes().find(is_cut).or(is_demanded.then_some(9))?;
    let (found, due) = (counted(length, "symbol"), size.pow(3));
    Some(Err(Error::malformed(format!("{found}, but the sukaku of a {size}×{size} has {due}"))))
}

/// Whether `word` is the candidates of some cells, each of which has at least one.
fn is_start(word: &[u8], size: usize, options: &ReadOptions) -> bool {
    word.chunks(size).all(|cell| mask(cell, options.alphabet(size)).is_ok_and(|mask| mask != 0))
}

fn parse(word: Line<'_>, size: usize) -> Result<Puzzle, Error> {
    let (puzzle, alphabet) = (word.options.empty_puzzle(size)?, word.options.alphabet(size));
    let mut masks = Vec::with_capacity(size * size);
    for cell in word.text.chunks(size) {
        masks.push(mask(cell, alphabet).map_err(|digit| {
            let column = word.start.column + masks.len() * size + digit;
            let message = format!("a sukaku has {} or a blank here", alphabet.chars()[digit]);
            Position { column, ..word.start }.malformed(message)
        })?);
    }
    Ok(mark(puzzle, masks))
}

/// The candidates of a cell, or the place of the first symbol that does not belong there.
#[inline]
fn mask(cell: &[u8], alphabet: &Alphabet) -> Result<u64, usize> {
    let (mut mask, mut misplaced) = (0, 0_u64);
    for (digit, &symbol) in cell.iter().enumerate() {
        let is_due = alphabet.value(symbol).unwrap_or(0) == digit + 1;
        mask |= u64::from(is_due) << digit;
        misplaced |= u64::from(!is_due & (symbol != b'.') & (symbol != b'0')) << digit;
    }
    if misplaced == 0 { Ok(mask) } else { Err(misplaced.trailing_zeros() as usize) }
}

/// The candidates as one word.
pub(crate) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    for mask in puzzle.open_values() {
        for digit in 0..puzzle.shape().size() {
            match mask >> digit & 1 {
                0 => out.push(b'.'),
                _ => push_char(out, Alphabet::symbol(symbols, value_of(digit))),
            }
        }
    }
}
