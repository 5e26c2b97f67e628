//! Turns the cells of one puzzle into values.

use std::sync::LazyLock;

use super::alphabet::{Alphabet, SYMBOLS, USUAL};
use super::bytes::is_blank;
use super::cells::Row;
use super::clean::quote;
use super::entry::Entry;
use crate::model::{Puzzle, Shape};
use crate::support::{Error, Remedy, counted};

static DIGITS: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::of("1-9"));
static LETTERS: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::of("A-Z"));
pub(crate) static FROM_ZERO: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::of("0-9A-Z"));

impl Alphabet {
    /// The alphabet of the cells of a board, unless 0 could be a value or a blank.
    pub(crate) fn choose(
        entries: impl Iterator<Item = Entry> + Clone,
        size: usize,
        named: Option<&Self>,
    ) -> Option<&Self> {
        let fits = |alphabet: &Self| entries.clone().all(|it| alphabet.read(it, size).is_some());
        let has_numbers = || entries.clone().any(|entry| matches!(entry, Entry::Number(_)));
        let symbol =
            |entry| if let Entry::Symbol(it) = entry { it.to_ascii_uppercase() } else { b'.' };
        let has = |symbols: &[u8]| entries.clone().any(|entry| symbols.contains(&symbol(entry)));
        match Self::for_size(named, size) {
            // The formats of numbers are written without the user's alphabet.
            Some(named) if !fits(&DIGITS) || fits(named) && !has_numbers() => return Some(named),
            None if (10..=SYMBOLS.len()).contains(&size) && !has_numbers() => {}
            _ => return Some(&DIGITS),
        }
        // X is a value from size 24 on in letters, and from 33 on after the digits.
        let is_beyond_usual = || SYMBOLS[size..].iter().any(|&it| it != b'X' && has(&[it]));
        let x_is_a_value = || size >= 24 && has(b"X") && has(b"._-*?0");
        if size <= 26 && !has(&SYMBOLS[..9]) && (is_beyond_usual() || x_is_a_value()) {
            return Some(&LETTERS);
        }
        let has_other_blanks = || has(b"._-*?") || size < 33 && has(b"X");
        let has_highest = || has(&[SYMBOLS[size - 1]]);
        let are_digits = || fits(&DIGITS) && (size < 33 || !has(b"X"));
        if !has(b"0") || are_digits() || has_highest() && !has_other_blanks() {
            return Some(&USUAL);
        }
        (has_other_blanks() && !has_highest()).then(|| &*FROM_ZERO)
    }

    /// The value of an entry on a board of `size`, with 0 for a blank.
    #[inline]
    pub(crate) fn read(&self, entry: Entry, size: usize) -> Option<usize> {
        let Entry::Symbol(symbol) = entry else { return entry.number().filter(|&it| it <= size) };
        let value = usize::from(self.values[usize::from(symbol)]);
        // A branch on whether the cell is blank would often be mispredicted.
        let is_value = value.wrapping_sub(1) < size;
        (is_value | is_blank(symbol)).then_some(value * usize::from(is_value))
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
    let alphabet = Alphabet::choose(entries, size, options.symbols.as_ref()).ok_or_else(|| {
        let usual = String::from_utf8_lossy(&SYMBOLS[..size]).into_owned();
        let remedy = Remedy::SymbolsForZero(format!("0{}", &usual[..size - 1]), usual);
        start().malformed("0 could be a value or a blank here").with_remedy(remedy)
    })?;
    let (cells, width) = (&mut puzzle.grid.cells, rows[0].width());
    for (row, cells) in rows.iter().zip(cells.chunks_mut(width)) {
        for (cell, entry) in cells.iter_mut().zip(row.entries()) {
            *cell = alphabet.read(entry, size).map_or(u16::MAX, |value| value as u16);
        }
    }
    match cells.iter().position(|&value| value == u16::MAX) {
        Some(cell) => Err(not_a_value(&rows[cell / width], cell % width, puzzle.grid.shape)),
        None => Ok(puzzle),
    }
}

pub(crate) fn check_widths(rows: &[Row<'_>], size: usize) -> Result<(), Error> {
    let Some(row) = rows.iter().find(|row| row.width() != size) else { return Ok(()) };
    let found = counted(row.width(), "cell");
    let message = format!("the row has {found}, but a row of a {size}×{size} has {size}");
    Err(row.position(size).malformed(message))
}

fn not_a_value(row: &Row<'_>, column: usize, shape: Shape) -> Error {
    let (entry, size) = (row.tokens[column].entry, shape.size());
    let written = quote(row.words().nth(column).unwrap_or_default());
    let written = if entry.is_numeral() { written.trim_matches('\'') } else { &written };
    let error = |hint: &str| {
        row.position(column).malformed(format!("{written} is not a value of a {shape}{hint}"))
    };
    match entry {
        _ if Alphabet::for_size(row.options.symbols.as_ref(), size).is_some() => {
            error(": it is not among the symbols named")
        }
        Entry::Symbol(b'O' | b'o') if size <= 9 => error("; is it the letter O for a zero?"),
        Entry::Symbol(sign) if sign.is_ascii_punctuation() => {
            error("; a blank is 0 or one of ._-*?x")
        }
        _ if !entry.is_numeral() && written.chars().count() == 3 => {
            error("").with_remedy(Remedy::Symbols)
        }
        _ => error(&format!(", whose values are 1 to {size}, with 0 for a blank")),
    }
}
