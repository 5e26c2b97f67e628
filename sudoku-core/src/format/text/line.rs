//! The `line` format: a whole puzzle as one word, with any other text as its label.

use std::ops::Range;

use itertools::Itertools;
use wide::u8x16;

use super::{label, sukaku, word};
use crate::format::name::Format;
use crate::format::parse::alphabet::{Alphabet, SYMBOLS};
use crate::format::parse::bytes::{ByteSet, is_blank, quote};
use crate::format::parse::cells::Row;
use crate::format::parse::kind::MIN_SYMBOLS;
use crate::format::parse::lines::{Line, Lines, plain};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::parse::values::read_cells;
use crate::format::record::fields::{Fields, Value};
use crate::model::{GridView, Puzzle};
use crate::support::{Error, Position, counted, push_char};

/// Reads every puzzle of a line. A word that may as well be a row is left to the lines around it.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    const BORDERS: ByteSet = ByteSet::of(b" \t|");
    let line = lines.next()?;
    let words = word::puzzles_in(label::before_guarded(line.text), options);
    let first = &line.text[words.first()?.clone()];
    if BORDERS.trim(line.text).len() == first.len() && options.from.is_none() {
        let symbols = options.symbols_of(first);
        let is_named = options.symbols.as_ref().is_some_and(|named| named.len() == symbols.len());
        let is_row = symbols.len() <= SYMBOLS.len()
            && options.is_size(symbols.len())
            && symbols.iter().all(|&it| it.is_ascii_alphabetic() || options.is_plain(it));
        (!is_named && !is_row).then_some(())?;
    }

    // A full grid beside a puzzle is its solution.
    let has_blanks = |word: &Range<usize>| {
        options.symbols_of(&line.text[word.clone()]).iter().any(|&symbol| is_blank(symbol))
    };
    let starts = words.iter().positions(has_blanks).filter(|_| words.len() > 1).collect_vec();
    let starts = if starts.is_empty() { (0..words.len()).collect() } else { starts };
    let mut rest = line;
    for (index, &own) in starts.iter().enumerate() {
        let group =
            if index == 0 { 0 } else { own }..*starts.get(index + 1).unwrap_or(&words.len());
        let (done, end) = (line.text.len() - rest.text.len(), words.get(group.end));
        let text = &line.text[done..end.map_or(line.text.len(), |next| next.start)];
        let spans = words[group.clone()].iter().map(|word| word.start - done..word.end - done);
        let part = Line { text, ..rest };
        found.push(read_part(part, &spans.collect_vec(), own - group.start, options));
        if end.is_some() {
            rest = rest.after(text.len());
        }
    }
    Some(())
}

/// Reads the part of a line that has one puzzle among its `words`, and perhaps its solution.
fn read_part(
    part: Line<'_>,
    words: &[Range<usize>],
    own: usize,
    options: &ReadOptions,
) -> Result<Parsed, Error> {
    let solution = (0..words.len()).find(|&index| index != own);
    let grids = [Some(own), solution].into_iter().flatten().sorted().map(|at| words[at].clone());
    let label = label::around(part, grids)?;
    let chosen = solution.filter(|_| options.column.as_deref() == Some("solution")).unwrap_or(own);
    let puzzle =
        read_word(&part.text[words[chosen].clone()], part.position(words[chosen].start), options)?;
    let format = Format::of_word(&puzzle);
    let mut parsed = Parsed::new(puzzle, part.start, format).labelled(&label);
    if let Some(solution) = solution {
        let fields = parsed.fields.insert(Fields::default());
        fields.push(b"puzzle", Value::Text(&part.text[words[own].clone()]));
        if !parsed.label.is_empty() {
            fields.push(b"label", Value::Text(&parsed.label));
        }
        fields.push(b"solution", Value::Text(&part.text[words[solution].clone()]));
        fields.set_puzzle(&[if chosen == own { 0 } else { fields.iter().len() - 1 }]);
    }
    Ok(parsed)
}

/// The puzzle that is one word: its cells, or its candidates as a sukaku.
pub(crate) fn read_word(
    word: &[u8],
    start: Position,
    options: &ReadOptions,
) -> Result<Puzzle, Error> {
    let at_start = |error: Error| error.at_any(Some(start));
    // Nearly all words are digits and dots, which need no tokens. An 8×8 is as long as a sukaku.
    if let Some(size @ ..=9) = options.size_with_cells(word.len())
        && options.symbols.is_none()
        && options.from != Some(Format::Sukaku)
        && size != 8
        && word.iter().fold(true, |all, &symbol| {
            all & ((symbol == b'.') | (symbol.wrapping_sub(b'0') <= size as u8))
        })
    {
        let mut puzzle = options.empty_puzzle(size).map_err(at_start)?;
        for (cell, symbol) in puzzle.grid.cells.iter_mut().zip(word) {
            *cell = symbol.saturating_sub(b'0').into();
        }
        return Ok(puzzle);
    }
    if word::is_rounded(word) {
        return Err(start.malformed(format!(
            "{} is a puzzle that a spreadsheet has rounded as a number; \
             get the original again, and import its column as text",
            quote(word)
        )));
    }
    if let Some(read) = sukaku::read_word(&options.symbols_of(word), start, options) {
        return read;
    }
    let word = plain(word);
    let mut row = Row::of_word(&word, start, options);
    if let Some(size) =
        word::size_in_groups(&word, options).filter(|size| size * size < row.width())
    {
        let mut places = (0..=size).cycle();
        row.tokens.retain(|_| places.next() != Some(size));
    }
    match options.size_with_cells(row.width()) {
        Some(size) if size > SYMBOLS.len() && options.symbols.is_none() => {
            let why = "has too many values for one-character symbols, which end at size 35";
            Err(start.malformed(format!("a {size}×{size} {why}")))
        }
        Some(size) => read_cells(&[row], size, options),
        None if row.width() < MIN_SYMBOLS
            && row.entries().any(|entry| entry.number().is_none()) =>
        {
            Err(start.malformed(format!("{} is not a puzzle", quote(&word))))
        }
        None => Err(wrong_length(start, row.width(), options)),
    }
}

/// The error for `length` symbols that are no whole puzzle.
pub(super) fn wrong_length(start: Position, length: usize, options: &ReadOptions) -> Error {
    let side = length.isqrt();
    if let (true, Err(error)) = (side * side == length && side > 5, options.check_size(side)) {
        return error.at_any(Some(start));
    }
    let nearest = options.symbol_sizes().find(|size| size * (size + 1) >= length);
    let size = options.variant.size().or(nearest).unwrap_or(25);
    let found = counted(length, "symbol");
    start.malformed(format!("{found}, but a {size}×{size} on one line has {}", size * size))
}

/// The cells as one word.
#[inline(always)]
pub(crate) fn write(out: &mut Vec<u8>, grid: GridView<'_>, symbols: Option<&Alphabet>) {
    if symbols.is_some() {
        let symbol = |&value| if value == 0 { '.' } else { Alphabet::symbol(symbols, value) };
        return grid.cells.iter().map(symbol).for_each(|symbol| push_char(out, symbol));
    }
    // Arithmetic, where a table of symbols would keep the loops from being vectorised.
    let symbol = |&value: &u16| match value as u8 {
        0 => b'.',
        digit @ 1..=9 => b'0' + digit,
        letter => letter.wrapping_add(SYMBOLS[9] - 10),
    };
    let Ok([classic @ .., last]) = <&[u16; 81]>::try_from(grid.cells) else {
        return out.extend(grid.cells.iter().map(symbol));
    };
    let mut word = [[0; 16]; 5];
    for (symbols, values) in word.iter_mut().zip(classic.as_chunks::<16>().0) {
        let values = u8x16::from(values.map(|value| value as u8));
        let blanks = values.simd_eq(u8x16::ZERO) & u8x16::splat(b'0' - b'.');
        *symbols = (values + u8x16::splat(b'0') - blanks).to_array();
    }
    out.extend_from_slice(word.as_flattened());
    out.push(symbol(last));
}
