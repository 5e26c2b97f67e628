//! The `line` format: a whole puzzle as one word, with any other text as its label.

use std::ops::Range;

use itertools::Itertools;
use wide::u8x16;

use super::{label, sukaku, word};
use crate::format::name::Format;
use crate::format::parse::{
    Alphabet, ByteSet, Line, Lines, MIN_SYMBOLS, Parsed, Row, SYMBOLS, Step, Style, contains,
    is_blank, is_blank_sign, plain, quote, read_cells, split_symbols, trim,
};
use crate::format::record::fields::{Fields, Value};
use crate::model::{GridView, Puzzle};
use crate::support::{Error, counted, push_char};

/// Reads every puzzle of a line. A word that may as well be a row is left to the lines around it.
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let line @ Line { text, options, .. } = lines.next()?;
    let words = word::puzzles_in(label::before_guarded(text), options);
    let symbols = |word: &Range<usize>| options.symbols_of(&text[word.clone()]);
    if words.first()?.len() == trim(text.trim_ascii(), b" |").len() && options.from.is_none() {
        let row = symbols(&words[0]);
        let is_row = row.len() <= SYMBOLS.len()
            && options.is_size(row.len())
            && row.iter().all(|&it| it.is_ascii_alphabetic() || options.is_plain(it));
        (!is_row && Alphabet::for_size(options.symbols.as_ref(), row.len()).is_none())
            .then_some(())?;
    }

    // A full grid beside a puzzle is its solution. A part of the line ends at the next puzzle.
    let has_blanks = |word: &Range<usize>| symbols(word).iter().any(|&symbol| is_blank(symbol));
    let first = words.iter().position(has_blanks);
    let mut places =
        (0..words.len()).filter(|&at| first.is_none() || has_blanks(&words[at])).peekable();
    let (mut rest, mut next_word, mut puzzles) = (line, 0, Vec::new());
    while let Some(own) = places.next() {
        let done = text.len() - rest.text.len();
        let end = places.peek().copied().unwrap_or(words.len());
        let solution = (std::mem::replace(&mut next_word, end)..end).find(|&at| at != own);
        let span = |at: usize| words[at].start - done..words[at].end - done;
        let part = rest.part(0..words.get(end).map_or(text.len(), |next| next.start) - done);
        puzzles.push(read_part(part, span(own), solution.map(span)));
        rest = rest.after(part.text.len());
    }
    Some(Step::Puzzles(puzzles))
}

/// Reads the part of a line that has one puzzle, and perhaps its solution.
fn read_part(part: Line<'_>, own: Range<usize>, solution: Option<Range<usize>>) -> Parsed {
    let wanted = solution.clone().filter(|_| part.options.column.as_deref() == Some("solution"));
    let puzzle = read_word(part.part(wanted.clone().unwrap_or(own.clone())));
    let format = puzzle.as_ref().map_or(Format::Line, Format::of_word);
    let grids = [own.clone()].into_iter().merge_by(solution.clone(), |a, b| a.start < b.start);
    let parsed = Parsed { format, ..label::attach(puzzle, part, grids) };
    let fields = solution.filter(|_| parsed.puzzle.is_ok()).map(|solution| {
        let mut fields = Fields::default();
        let texts = [&part.text[own], &parsed.label, &part.text[solution]];
        let members = ["puzzle", "label", "solution"].into_iter().zip(texts);
        for (name, text) in members.filter(|(_, text)| !text.is_empty()) {
            fields.push(name.as_bytes(), Value::of_text(text));
        }
        fields.puzzle_path.push(wanted.map_or(0, |_| fields.members.len() - 1));
        fields
    });
    Parsed { fields, ..parsed }
}

/// The puzzle that is one word: its cells, or its candidates as a sukaku.
pub(crate) fn read_word(word: Line<'_>) -> Result<Puzzle, Error> {
    let Line { text, start, options } = word;
    if let Some(size) = options.size_with_cells(text.len())
        && options.symbols.is_none()
        && options.from != Some(Format::Sukaku)
        && let Ok(mut puzzle) = options.empty_puzzle(size)
        && read_plain(text, size, &mut puzzle.grid.cells)
    {
        return Ok(puzzle);
    }
    if word::is_rounded(text) {
        return Err(start.malformed(format!(
            "{} is a puzzle that a spreadsheet has rounded as a number; \
             get the original again, and import its column as text",
            quote(text)
        )));
    }
    let puzzle = sukaku::read_word(Line { text: &options.symbols_of(text), ..word });
    let puzzle =
        puzzle.unwrap_or_else(|| read_symbols(&split(Line { text: &plain(text), ..word })));
    puzzle.map_err(|error| error.at_any(Some(start)))
}

/// The cells of a word, without what parts its groups, or a `+` before a player's digit.
fn split(word: Line<'_>) -> Row<'_> {
    let spans = split_symbols(word.text, ByteSet::of(b""));
    let is_sign = |at: usize| matches!(word.text[at..], [b'+', b'1'..=b'9', ..]);
    let is_blank = contains(word.text, b"++");
    let spans = spans.filter(|span| is_blank || !is_sign(span.start));
    let mut row = Row::of(word, Style::Compact, spans);
    let size = word::size_in_groups(word.text, word.options);
    if let Some(size) = size.filter(|size| size * size < row.width()) {
        let mut places = (0..=size).cycle();
        row.tokens.retain(|_| places.next() != Some(size));
    }
    row
}

/// Sets `cells` if a word is plainly a board up to 16×16, as nearly all are, which need no tokens.
#[inline]
pub(crate) fn read_plain(word: &[u8], size: usize, cells: &mut [u16]) -> bool {
    let mut highest = 0;
    for (cell, &symbol) in cells.iter_mut().zip(word) {
        let (digit, letter) = (symbol.wrapping_sub(b'0'), symbol.wrapping_sub(b'A'));
        let other =
            if letter < 7 { letter + 10 } else { u8::MAX * u8::from(!is_blank_sign(symbol)) };
        let value = if digit < 10 { digit } else { other };
        (*cell, highest) = (value.into(), highest.max(value));
    }
    // Above 9×9, 0 may be a value. An 8×8 is as long as the sukaku of a 4×4.
    let is_doubtful = size > 9 && word.contains(&b'0') || size == 8 && highest <= 4;
    (4..=16).contains(&size) && usize::from(highest) <= size && !is_doubtful
}

/// The puzzle that is all the symbols of `row`.
pub(super) fn read_symbols(row: &Row<'_>) -> Result<Puzzle, Error> {
    let (length, side, options) = (row.width(), row.width().isqrt(), row.options);
    let nearest = options.symbol_sizes().find(|size| size * (size + 1) >= length);
    Err(Error::malformed(match options.size_with_cells(length) {
        Some(size) if size > SYMBOLS.len() && options.symbols.is_none() => {
            format!("a {size}×{size} has too many values for symbols, which end at size 35")
        }
        _ if side * side == length && (side > 5 || options.is_size(side)) => {
            return read_cells(std::slice::from_ref(row), side);
        }
        _ if length < MIN_SYMBOLS && row.entries().any(|entry| entry.number().is_none()) => {
            format!("{} is not a puzzle", quote(&row.text))
        }
        _ => {
            let found = counted(length, "symbol");
            let size = options.variant.size().or(nearest).unwrap_or(25);
            format!("{found}, but a {size}×{size} on one line has {}", size * size)
        }
    }))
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
    for values in classic.as_chunks::<16>().0 {
        let values = u8x16::from(values.map(|value| value as u8));
        let blanks = values.simd_eq(u8x16::ZERO) & u8x16::splat(b'0' - b'.');
        out.extend((values + u8x16::splat(b'0') - blanks).to_array());
    }
    out.push(symbol(last));
}
