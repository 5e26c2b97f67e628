//! Turns the tokens of one puzzle into values.

use super::alphabet::{Alphabet, SYMBOLS};
use super::options::ReadOptions;
use super::row::{Row, Style};
use super::source::{Text, is_blank};
use super::token::{Entry, Token};
use crate::model::{Puzzle, Shape};
use crate::support::{Error, Remedy, counted};

/// Which symbol is which value.
#[derive(Clone, Copy)]
enum Reading<'a> {
    /// Numbers, and no letters.
    Numbers,
    /// `1-9` then `A-Z`.
    Usual,
    /// `0-9` then `A-Z`: 0 is the first value.
    FromZero,
    /// `A-Z` alone.
    Letters,
    Named(&'a Alphabet),
}

impl Reading<'_> {
    fn value(self, symbol: u8, size: usize) -> Option<usize> {
        let digit = |radix| char::from(symbol).to_digit(radix).map(|digit| digit as usize);
        let value = match self {
            Self::Numbers => digit(10),
            Self::Usual => digit(36),
            Self::FromZero => digit(36).map(|digit| digit + 1),
            Self::Letters => {
                digit(36).and_then(|digit| digit.checked_sub(9)).filter(|&value| value > 0)
            }
            Self::Named(alphabet) => alphabet.value(symbol),
        };
        value.filter(|&value| value <= size).or(is_blank(symbol).then_some(0))
    }
}

/// The puzzle of `size` whose cells are in `rows`: one row for each of its own, or one for all.
/// `text` is what they were split from.
pub(super) fn read_cells(
    rows: &[Row<'_>],
    size: usize,
    text: Text<'_>,
    options: &ReadOptions,
) -> Result<Puzzle, Error> {
    let mut puzzle =
        options.empty_puzzle(size).map_err(|error| error.at_any(Some(rows[0].start())))?;
    let shape = puzzle.grid.shape;
    if rows.len() > 1 {
        check_widths(rows, size, text)?;
    }
    let named = named_alphabet(rows, size, options).map(Reading::Named);
    let reading = named.map_or_else(|| choose_reading(rows, size), Ok)?;
    let tokens = rows.iter().flat_map(|row| row.tokens);
    for (cell, &token) in puzzle.grid.cells.iter_mut().zip(tokens) {
        let value = match token.entry {
            Entry::Symbol(symbol) => reading.value(symbol, size),
            entry => entry.number().filter(|&number| number <= size),
        };
        *cell = value.ok_or_else(|| not_a_value(token, shape, reading, text))? as u16;
    }
    Ok(puzzle)
}

pub(super) fn check_widths(rows: &[Row<'_>], size: usize, text: Text<'_>) -> Result<(), Error> {
    let Some(row) = rows.iter().find(|row| row.width() != size) else { return Ok(()) };
    let position =
        row.tokens.get(size).map_or(row.start(), |extra| text.position(extra.offset as usize));
    let found = counted(row.width(), "cell");
    Err(position.malformed(format!("the row has {found}, but a row of a {size}×{size} has {size}")))
}

/// The user's alphabet, if it is for this size. The formats of numbers are written without it, so
/// it gives way to rows of numbers that it does not fit.
fn named_alphabet<'a>(
    rows: &[Row<'_>],
    size: usize,
    options: &'a ReadOptions,
) -> Option<&'a Alphabet> {
    let alphabet = Alphabet::for_size(options.symbols.as_ref(), size)?;
    let entries = || rows.iter().flat_map(|row| row.entries());
    let is_foreign = |entry| match entry {
        Entry::Symbol(digit @ b'1'..=b'9') => alphabet.value(digit).is_none(),
        entry => matches!(entry, Entry::Number(_)),
    };
    let are_numbers = rows[0].style != Style::Compact
        && entries().any(is_foreign)
        && entries().all(|entry| entry.number().is_some());
    (!are_numbers).then_some(alphabet)
}

fn choose_reading(rows: &[Row<'_>], size: usize) -> Result<Reading<'static>, Error> {
    let entries = || rows.iter().flat_map(|row| row.entries());
    let (mut written, mut has_numbers, mut has_empty) = ([false; 256], false, false);
    for entry in entries() {
        match entry {
            Entry::Symbol(symbol) => written[usize::from(symbol.to_ascii_uppercase())] = true,
            Entry::Number(_) => has_numbers = true,
            Entry::Empty => has_empty = true,
            Entry::Unreadable(_) => {}
        }
    }
    let has = |symbol: u8| written[usize::from(symbol)];
    let has_any = |symbols: &[u8]| symbols.iter().any(|&symbol| has(symbol));
    let is_compact = rows[0].style == Style::Compact;
    if size > SYMBOLS.len()
        || has_numbers
        || !is_compact && (size <= 9 || !entries().any(Entry::is_letter))
    {
        return Ok(Reading::Numbers);
    }

    let (digits, letters) = SYMBOLS.split_at(9);
    let is_beyond_usual = SYMBOLS[size..].iter().any(|&symbol| has(symbol) && symbol != b'X');
    let x_is_a_value = size >= 24 && has(b'X') && has_any(b"._-*?0");
    if (10..=letters.len()).contains(&size) && !has_any(digits) && (is_beyond_usual || x_is_a_value)
    {
        return Ok(Reading::Letters);
    }
    let has_other_blanks = has_empty || has_any(b"._-*?") || size < 33 && has(b'X');
    match (has(b'0'), has_other_blanks, has(SYMBOLS[size - 1])) {
        (false, ..) | (true, false, true) => Ok(Reading::Usual),
        (true, false, false) | (true, true, true) if size <= 9 => Ok(Reading::Usual),
        (true, true, false) if size > 9 => Ok(Reading::FromZero),
        _ => {
            let usual = String::from_utf8_lossy(&SYMBOLS[..size]).into_owned();
            let remedy = Remedy::SymbolsForZero(format!("0{}", &usual[..size - 1]), usual);
            Err(rows[0].start().malformed("0 could be a value or a blank here").with_remedy(remedy))
        }
    }
}

fn not_a_value(token: Token, shape: Shape, reading: Reading<'_>, text: Text<'_>) -> Error {
    let error = |hint: &str| {
        let message = format!("{} is not a value of a {shape}{hint}", token.spelled(text));
        text.position(token.offset as usize).malformed(message)
    };
    match (token.entry, reading) {
        (_, Reading::Named(_)) => error(": it is not among the symbols named"),
        (Entry::Symbol(b'O' | b'o'), _) if shape.size() <= 9 => {
            error("; is it the letter O for a zero?")
        }
        (Entry::Symbol(_), _) if token.entry.number().is_none() => {
            error("").with_remedy(Remedy::Symbols)
        }
        _ => error(&format!(", whose values are 1 to {}, with 0 for a blank", shape.size())),
    }
}
