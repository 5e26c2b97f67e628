//! Turns the marks of one puzzle into values.

use super::options::ReadOptions;
use super::row::{Mark, Row, Style, Token};
use super::text::is_blank_mark;
use crate::format::{Alphabet, SYMBOLS};
use crate::model::{Grid, Shape};
use crate::support::Error;

/// Which symbol is which value.
#[derive(Clone, Copy)]
enum Reading<'a> {
    /// Numbers, and no letters.
    Numbers,
    /// `1-9` then `A-Z`.
    Own,
    /// `0-9` then `A-Z`: 0 is the first value.
    FromZero,
    /// `A-Z` alone.
    Letters,
    Given(&'a Alphabet),
}

impl Reading<'_> {
    fn value(self, symbol: u8, size: usize) -> Option<usize> {
        let digit = |radix| char::from(symbol).to_digit(radix).map(|digit| digit as usize);
        let value = match self {
            Self::Numbers => digit(10),
            Self::Own => digit(36),
            Self::FromZero => digit(36).map(|digit| digit + 1),
            Self::Letters => {
                digit(36).and_then(|digit| digit.checked_sub(9)).filter(|&value| value > 0)
            }
            Self::Given(alphabet) => alphabet.value(symbol),
        };
        let is_blank = symbol == b'0' || is_blank_mark(symbol);
        value.filter(|&value| value <= size).or(is_blank.then_some(0))
    }
}

/// The values of `rows`, which hold exactly the cells of `shape`. Research instances alone have
/// -1 for a blank.
pub(super) fn read_cells(
    rows: &[Row],
    shape: Shape,
    minus_one_is_blank: bool,
    options: &ReadOptions,
) -> Result<Grid, Error> {
    let size = shape.size();
    let reading = choose_reading(rows, size, options)?;
    let mut cells = Vec::with_capacity(shape.cell_count());
    for row in rows {
        for &token in &row.tokens {
            let value = match token.mark {
                Mark::Symbol(symbol) => reading.value(symbol, size),
                Mark::Number(-1) if minus_one_is_blank => Some(0),
                mark => mark.number().filter(|&number| number <= size),
            };
            cells.push(value.ok_or_else(|| not_a_value(row, token, shape, reading))? as u16);
        }
    }
    Ok(Grid { shape, cells })
}

fn choose_reading<'a>(
    rows: &[Row],
    size: usize,
    options: &'a ReadOptions,
) -> Result<Reading<'a>, Error> {
    if let Some(alphabet) = options.symbols.as_ref().filter(|alphabet| alphabet.len() == size) {
        return Ok(Reading::Given(alphabet));
    }
    let (mut written, mut has_numbers, mut has_empty) = ([false; 256], false, false);
    for mark in rows.iter().flat_map(Row::marks) {
        match mark {
            Mark::Symbol(symbol) => written[usize::from(symbol.to_ascii_uppercase())] = true,
            Mark::Number(_) => has_numbers = true,
            Mark::Empty => has_empty = true,
            Mark::Unreadable => {}
        }
    }
    let has = |symbol: u8| written[usize::from(symbol)];
    let has_any = |symbols: &[u8]| symbols.iter().any(|&symbol| has(symbol));
    let has_letters = || rows.iter().flat_map(Row::marks).any(Mark::is_letter);
    let is_compact = rows[0].style == Style::Compact;
    if size > SYMBOLS.len() || has_numbers || !is_compact && (size <= 9 || !has_letters()) {
        return Ok(Reading::Numbers);
    }

    let (digits, letters) = SYMBOLS.split_at(9);
    let beyond_own = SYMBOLS[size..].iter().any(|&symbol| has(symbol) && symbol != b'X');
    let (has_top, has_marks) =
        (has(SYMBOLS[size - 1]), has_empty || has_any(b"._-*?") || size < 33 && has(b'X'));
    if size > 9
        && size <= letters.len()
        && !has_any(digits)
        && (beyond_own || size >= 24 && has(b'X') && has_any(b"._-*?0"))
    {
        return Ok(Reading::Letters);
    }
    match (has(b'0'), has_marks, has_top) {
        (false, ..) | (true, false, true) => Ok(Reading::Own),
        (true, false, false) | (true, true, true) if size <= 9 => Ok(Reading::Own),
        (true, true, false) if size > 9 => Ok(Reading::FromZero),
        _ => {
            let own = String::from_utf8_lossy(&SYMBOLS[..size]);
            Err(rows[0].start().malformed(format!(
                "0 could be a value or a blank here; pass --symbols 0{} if it is a value, \
                 or --symbols {own} if it is a blank",
                &own[..size - 1]
            )))
        }
    }
}

fn not_a_value(row: &Row, token: Token, shape: Shape, reading: Reading<'_>) -> Error {
    let text = match token.mark {
        Mark::Number(number) => number.to_string(),
        Mark::Symbol(digit @ b'0'..=b'9') => char::from(digit).to_string(),
        Mark::Symbol(symbol @ ..0x80) => format!("'{}'", char::from(symbol)),
        _ => row.strange.clone().unwrap_or_default(),
    };
    let size = shape.size();
    let hint = match (token.mark, reading) {
        (_, Reading::Given(_)) => ": it is not in --symbols".to_owned(),
        (Mark::Symbol(b'O' | b'o'), _) if size <= 9 => {
            "; is it the letter O for a zero?".to_owned()
        }
        (Mark::Symbol(_), _) if token.mark.number().is_none() => {
            "; for another alphabet, pass --symbols".to_owned()
        }
        _ => format!(", whose values are 1 to {size}, with 0 for a blank"),
    };
    row.position(token).malformed(format!("{text} is not a value of a {shape}{hint}"))
}
