//! The `line` format: a whole puzzle as one word, with any other text as its label.

use std::ops::Range;

use itertools::Itertools;
use wide::u8x16;

use super::alphabet::{Alphabet, SYMBOLS};
use super::cells::read_cells;
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::row::{Row, Style};
use super::source::{ByteSet, Line, contains, is_blank, is_space};
use super::sukaku;
use super::token::{Entry, Token};
use super::variant::VariantWords;
use super::word::{self, Likeness, MIN_SYMBOLS};
use crate::model::{GridView, Puzzle, Shape};
use crate::support::{Error, Position, counted, one_line, push_char};

/// Whether the line holds a puzzle. A short word alone may as well be a row, so it is left to
/// the lines around it. `width` is that of the rows being read, if any are.
pub(super) fn detect(line: &Line<'_>, width: Option<usize>, options: &ReadOptions) -> bool {
    let Some((likeness, words)) = word::find_all(line, 0, options) else {
        return is_short_fragment(line, options);
    };
    let length = words[0].len();
    let is_alone = words[0] == line.trim(line.whole(), |byte| is_space(byte) || byte == b'|');
    let is_row_of_symbols = options.symbols.as_ref().is_some_and(|symbols| symbols.len() == length);
    let may_be_row = length <= SYMBOLS.len() && likeness != Likeness::Sure || is_row_of_symbols;
    !(may_be_row && is_alone || width == Some(length) && (may_be_row || options.insists_on_rows()))
}

/// Whether the line is a few cells, a tab and a label: what is left of a puzzle cut very short.
fn is_short_fragment(line: &Line<'_>, options: &ReadOptions) -> bool {
    let Some((cells, label)) = line.bytes.splitn(2, |&byte| byte == b'\t').collect_tuple() else {
        return false;
    };
    let starts_grid = |size| word::starts_like_grid(cells, size, options);
    (contains(cells, b"..") || cells.len() >= 12 && options.symbol_sizes().take(3).any(starts_grid))
        && cells.iter().all(|&byte| options.is_plain(byte))
        && cells.iter().any(|&byte| !is_blank(byte))
        && label.iter().any(u8::is_ascii_alphabetic)
}

/// Reads every puzzle of a line. A full grid beside one with blanks is a solution, and is left out.
pub(super) fn read(line: &Line<'_>, options: &ReadOptions, found: &mut Findings) {
    let first_word = || line.words(line.whole(), is_space).take(1).collect();
    let words = word::find_all(line, 0, options).map_or_else(first_word, |(_, words)| words);
    read_words(line, 0, &words, options, found);
}

/// Reads `words`, each labelled with the text after it; the first also with the text from `start`.
pub(super) fn read_words(
    line: &Line<'_>,
    start: usize,
    words: &[Range<usize>],
    options: &ReadOptions,
    found: &mut Findings,
) {
    let has_blanks =
        |word: &Range<usize>| line.bytes[word.clone()].iter().any(|&byte| is_blank(byte));
    let has_solutions = words.len() > 1 && words.iter().any(has_blanks);
    let is_puzzle = |word: &Range<usize>| !has_solutions || has_blanks(word);
    let before = start..words.first().map_or(start, |first| first.start);
    let mut pieces = vec![before];
    let mut puzzle = None;
    for (index, word) in words.iter().enumerate() {
        if is_puzzle(word)
            && let Some(earlier) = puzzle.replace(word.clone())
        {
            read_labelled(line, earlier, &std::mem::take(&mut pieces), options, found);
        }
        pieces.push(word.end..words.get(index + 1).map_or(line.bytes.len(), |next| next.start));
    }
    if let Some(puzzle) = puzzle {
        read_labelled(line, puzzle, &pieces, options, found);
    }
}

fn read_labelled(
    line: &Line<'_>,
    word: Range<usize>,
    pieces: &[Range<usize>],
    options: &ReadOptions,
    found: &mut Findings,
) {
    let label = match pieces {
        // What the tools wrote comes back exactly.
        [before, after] if before.is_empty() && line.bytes.get(word.end) == Some(&b'\t') => {
            one_line(line.original(after.clone()).trim())
        }
        _ => label_of(line, pieces),
    };
    let is_rule = |word: &str| word.strip_prefix('@').is_some_and(VariantWords::is_known);
    if let Some(rule) = label.split_whitespace().find(|word| is_rule(word)) {
        let message = format!("{rule} is taken for a label; a variant's words must start the line");
        found.warnings.push(line.position(word.start).malformed(message));
    }
    found.puzzles.push(read_word(line, word, options).map(|puzzle| {
        let format = Format::of_word(&puzzle);
        Parsed::new(puzzle, line.number(), format).labelled(label)
    }));
}

/// The pieces of a line as one label, without the punctuation that joined them to a puzzle.
pub(super) fn label_of(line: &Line<'_>, pieces: &[Range<usize>]) -> String {
    const JOINTS: ByteSet = ByteSet::of(b" \t,;:|=\"'`");
    const BRACKETS: ByteSet = ByteSet::of(b"[](){}");
    let pieces = pieces.iter().map(|piece| line.trim(piece.clone(), |byte| JOINTS.has(byte)));
    let pieces = pieces.filter(|piece| !BRACKETS.has_all(&line.bytes[piece.clone()]));
    one_line(&pieces.map(|piece| line.original(piece)).join(" "))
}

/// The puzzle that is one word: its cells, or its candidates as a sukaku.
pub(super) fn read_word(
    line: &Line<'_>,
    word: Range<usize>,
    options: &ReadOptions,
) -> Result<Puzzle, Error> {
    let (bytes, position) = (&line.bytes[word.clone()], line.position(word.start));
    if word::rounded_exponent(bytes).is_some() {
        return Err(position.malformed(format!(
            "{} is a puzzle that a spreadsheet has rounded as a number; \
             get the original again, and import its column as text",
            line.quote(word)
        )));
    }
    if let Some(read) = sukaku::read(bytes, position, options) {
        return read;
    }
    if let Some(puzzle) = read_classic(bytes, options) {
        return puzzle.map_err(|error| error.at_any(Some(position)));
    }
    let tokens = (word.clone().filter(|&at| !word::is_plus(&line.bytes[..word.end], at)))
        .map(|at| Token { entry: Entry::Symbol(line.bytes[at]), offset: line.offset(at) as u32 })
        .collect_vec();
    match options.size_with_cells(tokens.len()) {
        Some(size) if size > SYMBOLS.len() && options.symbols.is_none() => {
            let why = "has too many values for one-character symbols, which end at size 35";
            Err(position.malformed(format!("a {size}×{size} {why}")))
        }
        Some(size) => {
            let row = Row::new(line.number(), Style::Compact, &tokens);
            read_cells(&[row], size, line.text(line.whole()), options)
        }
        None if tokens.len() < MIN_SYMBOLS && !bytes.iter().all(|&byte| options.is_plain(byte)) => {
            Err(position.malformed(format!("{} is not a puzzle", line.quote(word))))
        }
        None => Err(wrong_length(position, tokens.len(), options)),
    }
}

/// Nearly all words are 81 digits with one usual blank, which need no tokens.
fn read_classic(word: &[u8], options: &ReadOptions) -> Option<Result<Puzzle, Error>> {
    let word: &[u8; 81] = word.try_into().ok()?;
    let all = |is_cell: fn(u8) -> bool| word.iter().fold(true, |all, &byte| all & is_cell(byte));
    let is_usual =
        all(|byte| byte.is_ascii_digit()) || all(|byte| matches!(byte, b'1'..=b'9' | b'.'));
    (is_usual && options.symbols.is_none()).then(|| {
        let mut puzzle = options.empty_puzzle(Shape::CLASSIC.size())?;
        for (cell, symbol) in puzzle.grid.cells.iter_mut().zip(word) {
            *cell = symbol.saturating_sub(b'0').into();
        }
        Ok(puzzle)
    })
}

/// The error for `length` symbols that are no whole puzzle.
pub(super) fn wrong_length(position: Position, length: usize, options: &ReadOptions) -> Error {
    let side = length.isqrt();
    if let (true, Err(error)) = (side * side == length && side > 5, options.check_size(side)) {
        return error.at_any(Some(position));
    }
    let nearest = options.symbol_sizes().find(|size| size * size * 9 / 8 + 1 >= length);
    let size = options.variant.size().or(nearest).unwrap_or(25);
    let found = counted(length, "symbol");
    position.malformed(format!("{found}, but a {size}×{size} on one line has {}", size * size))
}

/// The cells as one word.
#[inline(always)]
pub(super) fn write(out: &mut Vec<u8>, grid: GridView<'_>, symbols: Option<&Alphabet>) {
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

/// What follows the word: its label, if it has one, and the end of the line.
#[inline(always)]
pub(super) fn write_label(out: &mut Vec<u8>, label: &[u8]) {
    if !label.is_empty() {
        out.push(b'\t');
        out.extend_from_slice(label);
    }
    out.push(b'\n');
}
