//! The `sukaku` format: for each cell in turn, each value if it is a candidate, and else a blank.

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::marks::mark;
use super::name::Format;
use super::options::ReadOptions;
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, Position, counted, push_char, value_of};

/// A 9×9 may be wrapped into nine lines of this length, one for each row.
pub(super) const WRAPPED_LENGTH: usize = 81;

/// Reads `word` if it is a sukaku, whole or damaged.
pub(super) fn read(
    word: &[u8],
    position: Position,
    options: &ReadOptions,
) -> Option<Result<Puzzle, Error>> {
    let is_demanded = options.from == Some(Format::Sukaku);
    if word.len() == WRAPPED_LENGTH && !is_demanded {
        return None;
    }
    let may_be_line =
        !is_demanded && options.size_with_cells(word.len()).is_some_and(|size| size <= 35);
    let Some(size) = options.symbol_sizes().find(|size| size.pow(3) == word.len()) else {
        let is_cut = |&size: &usize| {
            word.len() > size.pow(2) && is_start(&word[..word.len() / size * size], size, options)
        };
        let size = options
            .symbol_sizes()
            .find(|size| !may_be_line && is_cut(size) || *size == 9 && is_cut(size));
        let size = size.or(is_demanded.then_some(9))?;
        let found = counted(word.len(), "symbol");
        let message = format!("{found}, but the sukaku of a {size}×{size} has {}", size.pow(3));
        return Some(Err(position.malformed(message)));
    };
    if may_be_line && !is_start(word, size, options) {
        return None;
    }
    let mut misplaced = (0..word.len()).filter(|&at| bit(word, at, size, options).is_none());
    match misplaced.next() {
        None => Some(parse(word, size, options).map_err(|error| error.at_any(Some(position)))),
        Some(_) if !is_demanded && misplaced.count() * 50 > word.len() => None,
        Some(at) => {
            let due = Alphabet::symbol(
                Alphabet::for_size(options.symbols.as_ref(), size),
                value_of(at % size),
            );
            let message = format!("a sukaku has {due} or a blank here");
            Some(Err(Position { column: position.column + at, ..position }.malformed(message)))
        }
    }
}

/// Whether `word` is the candidates of some cells, each of which has at least one.
pub(super) fn is_start(word: &[u8], size: usize, options: &ReadOptions) -> bool {
    word.chunks(size).all(|cell| mask(cell, size, options).is_some_and(|mask| mask != 0))
}

/// The puzzle in a word that is known to be a sukaku of `size`.
pub(super) fn parse(word: &[u8], size: usize, options: &ReadOptions) -> Result<Puzzle, Error> {
    let masks = word.chunks(size).filter_map(|cell| mask(cell, size, options)).collect_vec();
    Ok(mark(options.empty_puzzle(size)?, masks))
}

fn mask(cell: &[u8], size: usize, options: &ReadOptions) -> Option<u64> {
    (0..cell.len()).map(|at| bit(cell, at, size, options)).sum()
}

/// The bit that a symbol sets in its cell's mask, unless it is out of place.
fn bit(word: &[u8], at: usize, size: usize, options: &ReadOptions) -> Option<u64> {
    match options.value_of(word[at], size) {
        Some(value) => (value == at % size + 1).then_some(1 << (value - 1)),
        None => matches!(word[at], b'.' | b'0').then_some(0),
    }
}

/// The candidates as one word.
pub(super) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    for mask in puzzle.open_values() {
        for digit in 0..puzzle.shape().size() {
            match mask >> digit & 1 {
                0 => out.push(b'.'),
                _ => push_char(out, Alphabet::symbol(symbols, value_of(digit))),
            }
        }
    }
}
