//! The `sukaku` format: for each cell in turn, each value if it is a candidate, and else a blank.

use super::marks::mark;
use crate::format::name::Format;
use crate::format::parse::alphabet::Alphabet;
use crate::format::parse::bytes::is_blank;
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::model::{Puzzle, PuzzleView};
use crate::support::{Error, Position, counted, push_char, value_of};

/// Reads a 9×9 that is wrapped into nine lines, each with the candidates of a row.
pub(crate) fn read_wrapped(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let (start, mut word, mut count) = (lines.start(), Vec::new(), 0);
    let is_row = |row: &&[u8]| row.len() == 81 && is_start(row, 9, options);
    while count < 9
        && let Some(row) = lines.peek().map(|line| line.text.trim_ascii()).filter(is_row)
    {
        word.extend_from_slice(row);
        count += 1;
        lines.next();
    }
    // A puzzle of that pattern that has blanks would repeat values in its columns.
    word.iter().any(|&symbol| is_blank(symbol)).then_some(())?;
    let puzzle = match count {
        9 => parse(&word, 9, start, options),
        1 if word.iter().filter(|&&symbol| !is_blank(symbol)).count() == 9 => return None,
        _ => Err(start.malformed(format!("{} of a sukaku, but it has 9", counted(count, "row")))),
    };
    found.push(puzzle.map(|puzzle| Parsed::new(puzzle, start, Format::Sukaku)));
    Some(())
}

/// Reads `word` if it is a sukaku, whole or damaged.
pub(super) fn read_word(
    word: &[u8],
    start: Position,
    options: &ReadOptions,
) -> Option<Result<Puzzle, Error>> {
    let is_demanded = options.from == Some(Format::Sukaku);
    let is_line = options.size_with_cells(word.len()).is_some_and(|size| size <= 35);
    let mut sizes = options.symbol_sizes().take_while(|size| size * size < word.len());
    if let Some(size) = options.symbol_sizes().find(|size| size.pow(3) >= word.len())
        && size.pow(3) == word.len()
        && (is_demanded
            || is_start(&word[..if is_line { word.len() } else { size }], size, options)
            || !is_line && size > 4)
    {
        return Some(parse(word, size, start, options));
    }
    let is_cut = |&size: &usize| is_start(&word[..word.len() / size * size], size, options);
    let size = sizes.find(|size| (!is_line || *size == 9) && is_cut(size));
    let size = size.or(is_demanded.then_some(9))?;
    let found = counted(word.len(), "symbol");
    let message = format!("{found}, but the sukaku of a {size}×{size} has {}", size.pow(3));
    Some(Err(start.malformed(message)))
}

/// Whether `word` is the candidates of some cells, each of which has at least one.
fn is_start(word: &[u8], size: usize, options: &ReadOptions) -> bool {
    let symbols = symbols(size, options);
    word.chunks(size).all(|cell| mask(cell, &symbols).is_ok_and(|mask| mask != 0))
}

fn parse(
    word: &[u8],
    size: usize,
    start: Position,
    options: &ReadOptions,
) -> Result<Puzzle, Error> {
    let puzzle = options.empty_puzzle(size).map_err(|error| error.at_any(Some(start)))?;
    let (symbols, mut masks) = (symbols(size, options), Vec::with_capacity(size * size));
    for cell in word.chunks(size) {
        masks.push(mask(cell, &symbols).map_err(|digit| {
            let named = Alphabet::for_size(options.symbols.as_ref(), size);
            let due = Alphabet::symbol(named, value_of(digit));
            let column = start.column + masks.len() * size + digit;
            Position { column, ..start }.malformed(format!("a sukaku has {due} or a blank here"))
        })?);
    }
    Ok(mark(puzzle, masks))
}

/// The symbol of each value, in upper case.
fn symbols(size: usize, options: &ReadOptions) -> [u8; 35] {
    let mut symbols = *crate::format::parse::alphabet::SYMBOLS;
    if let Some(named) = Alphabet::for_size(options.symbols.as_ref(), size) {
        let text: String = named.chars().iter().map(char::to_ascii_uppercase).collect();
        symbols[..size].copy_from_slice(&options.symbols_of(text.as_bytes())[..size]);
    }
    symbols
}

/// The candidates of a cell, or the place of the first symbol that does not belong there.
#[inline]
fn mask(cell: &[u8], symbols: &[u8; 35]) -> Result<u64, usize> {
    let (mut mask, mut misplaced) = (0, 0_u64);
    for (digit, (symbol, &due)) in cell.iter().zip(symbols).enumerate() {
        let is_due = symbol.to_ascii_uppercase() == due;
        mask |= u64::from(is_due) << digit;
        misplaced |= u64::from(!is_due & (*symbol != b'.') & (*symbol != b'0')) << digit;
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
