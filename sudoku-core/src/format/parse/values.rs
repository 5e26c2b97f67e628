//! Turns the cells of one puzzle into values.

use super::alphabet::{Alphabet, SYMBOLS};
use super::bytes::{is_blank, quote};
use super::cells::{Row, Style};
use super::entry::Entry;
use crate::model::{Puzzle, Shape};
use crate::support::{Error, Remedy, counted};

/// Which symbol is which value.
#[derive(Clone, Copy)]
pub(crate) enum Reading<'a> {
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

impl<'a> Reading<'a> {
    /// The reading that fits the cells of a board, or the choices if 0 leaves a doubt.
    pub(crate) fn choose(
        entries: impl Iterator<Item = Entry> + Clone,
        size: usize,
        symbols: Option<&'a Alphabet>,
    ) -> Result<Self, Remedy> {
        if size <= 9 && symbols.is_none() {
            return Ok(Self::Numbers);
        }
        // From size 33 on, X is a value.
        let is_number = |entry: Entry| {
            entry.number().is_some() && (size < 33 || !matches!(entry, Entry::Symbol(b'X' | b'x')))
        };
        let are_numbers = entries.clone().all(is_number);
        if let Some(named) = Alphabet::for_size(symbols, size) {
            // The formats of numbers are written without the user's alphabet.
            let is_foreign = |entry| match entry {
                Entry::Symbol(digit @ b'1'..=b'9') => named.value(digit).is_none(),
                entry => matches!(entry, Entry::Number(_)),
            };
            let is_named = !are_numbers || !entries.clone().any(is_foreign);
            return Ok(if is_named { Self::Named(named) } else { Self::Numbers });
        }
        let has_long_numbers = || entries.clone().any(|entry| matches!(entry, Entry::Number(_)));
        if size <= 9 || size > SYMBOLS.len() || are_numbers || has_long_numbers() {
            return Ok(Self::Numbers);
        }

        let mut is_written = [false; 256];
        for entry in entries {
            let symbol = if let Entry::Symbol(symbol) = entry { symbol } else { b'.' };
            is_written[usize::from(symbol.to_ascii_uppercase())] = true;
        }
        let has = |symbol: u8| is_written[usize::from(symbol)];
        let has_any = |symbols: &[u8]| symbols.iter().any(|&symbol| has(symbol));
        let (digits, letters) = SYMBOLS.split_at(9);
        let is_beyond_usual = SYMBOLS[size..].iter().any(|&symbol| has(symbol) && symbol != b'X');
        let x_is_a_value = size >= 24 && has(b'X') && has_any(b"._-*?0");
        if size <= letters.len() && !has_any(digits) && (is_beyond_usual || x_is_a_value) {
            return Ok(Self::Letters);
        }
        let has_other_blanks = has_any(b"._-*?") || size < 33 && has(b'X');
        match (has(b'0'), has_other_blanks, has(SYMBOLS[size - 1])) {
            (false, ..) | (true, false, true) => Ok(Self::Usual),
            (true, true, false) => Ok(Self::FromZero),
            _ => {
                let usual = String::from_utf8_lossy(&SYMBOLS[..size]).into_owned();
                Err(Remedy::SymbolsForZero(format!("0{}", &usual[..size - 1]), usual))
            }
        }
    }

    /// The value of an entry, with 0 for a blank. It may be too large for the board.
    #[inline]
    pub(crate) fn value(self, entry: Entry, size: usize) -> Option<usize> {
        let (Entry::Symbol(symbol), false) = (entry, matches!(self, Self::Numbers)) else {
            return entry.number();
        };
        let digit = char::from(symbol).to_digit(36).map(|digit| digit as usize);
        let value = match self {
            Self::Numbers | Self::Usual => digit,
            Self::FromZero => digit.map(|digit| digit + 1),
            Self::Letters => digit.filter(|&digit| digit > 9).map(|digit| digit - 9),
            Self::Named(alphabet) => alphabet.value(symbol),
        };
        let is_blank = is_blank(symbol) && value.is_none_or(|value| value > size);
        if is_blank { Some(0) } else { value }
    }
}

/// The puzzle of `size` whose cells are in `rows`: one row for each of its own, or one for all.
pub(crate) fn read_cells(rows: &[Row<'_>], size: usize) -> Result<Puzzle, Error> {
    let (start, options) = (|| rows[0].position(0), rows[0].options);
    let mut puzzle = options.empty_puzzle(size).map_err(|error| error.at_any(Some(start())))?;
    if rows.len() == size {
        check_widths(rows, size)?;
    }
    let entries = rows.iter().flat_map(Row::entries);
    let reading = Reading::choose(entries, size, options.symbols.as_ref()).map_err(|remedy| {
        start().malformed("0 could be a value or a blank here").with_remedy(remedy)
    })?;
    let shape = puzzle.grid.shape;
    for (row, cells) in rows.iter().zip(puzzle.grid.cells.chunks_mut(rows[0].width())) {
        for (column, (cell, entry)) in cells.iter_mut().zip(row.entries()).enumerate() {
            let value = reading.value(entry, size).filter(|&value| value <= size);
            *cell = value.ok_or_else(|| not_a_value(row, column, shape, reading))? as u16;
        }
    }
    Ok(puzzle)
}

pub(crate) fn check_widths(rows: &[Row<'_>], size: usize) -> Result<(), Error> {
    // Numbers of two digits could make up the width of a row of symbols by chance.
    let has_numbers =
        || rows.iter().flat_map(Row::entries).any(|it| matches!(it, Entry::Number(_)));
    let is_compact = |row: &Row<'_>| row.style == Style::Compact;
    let is_mixed = size > 9 && rows.iter().any(is_compact) && has_numbers();
    let is_wrong = |row: &&Row<'_>| row.width() != size || is_mixed && is_compact(row);
    let Some(row) = rows.iter().find(is_wrong) else { return Ok(()) };
    let found =
        if row.width() == size { "too few cells".into() } else { counted(row.width(), "cell") };
    let message = format!("the row has {found}, but a row of a {size}×{size} has {size}");
    Err(row.position(size).malformed(message))
}

fn not_a_value(row: &Row<'_>, column: usize, shape: Shape, reading: Reading<'_>) -> Error {
    let entry = row.tokens[column].entry;
    let written = quote(row.words().nth(column).unwrap_or_default());
    let written = if entry.is_numeral() { written.trim_matches('\'') } else { &written };
    let error = |hint: &str| {
        row.position(column).malformed(format!("{written} is not a value of a {shape}{hint}"))
    };
    match (entry, reading) {
        (_, Reading::Named(_)) => error(": it is not among the symbols named"),
        (Entry::Symbol(b'O' | b'o'), _) if shape.size() <= 9 => {
            error("; is it the letter O for a zero?")
        }
        _ if !entry.is_numeral() && written.chars().count() == 3 => {
            error("").with_remedy(Remedy::Symbols)
        }
        _ => error(&format!(", whose values are 1 to {}, with 0 for a blank", shape.size())),
    }
}
