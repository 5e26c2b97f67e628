//! Reads a run of cells, with no prose or line end among them, as rows.

use bstr::ByteSlice;
use itertools::Itertools;

use super::symbols::{Symbols, row_number};
use crate::format::parse::{Entry, Line, Row, split_symbols, split_words};

/// Punctuation that may end a row.
pub(super) const PAUSES: &[u8] = b"[]():=/<>";

/// Whole rows, end to end, and the number that stood before a single one.
type Rows = (Vec<Entry>, Option<usize>);

/// The rows of a run. Those that punctuation sets apart are preferred, since what stands between
/// them is then no part of a row.
pub(super) fn read_rows(run: &[u8], symbols: &Symbols) -> Option<Rows> {
    let read = |piece| read_piece(piece, symbols);
    let join = |(mut cells, _): Rows, (more, _): Rows| {
        cells.extend(more);
        (cells, None)
    };
    // A grid on one line may have a number or a rating beside it.
    let words = split_words(run, symbols.breaks[2]).map(|word| &run[word]);
    let grids = words.filter(|word| word.len() >= symbols.size.pow(2)).filter_map(read);
    let pieces = run.split(|&byte| PAUSES.contains(&byte)).filter_map(read);
    grids.reduce(join).or_else(|| pieces.reduce(join)).or_else(|| read(run))
}

/// Tries the cells between delimiters, which may be empty, and then ever fewer signs as cells.
fn read_piece(piece: &[u8], symbols: &Symbols) -> Option<Rows> {
    let words = |breaks| split_words(piece, breaks).map(|word| &piece[word]);
    // A line drawn between rows may have as many strokes as a row has cells.
    let has_cells = split_words(piece, symbols.breaks[2]).next().is_some();
    let has_blanks = piece.find_byteset("_?").is_some() && piece.find_byteset("-*").is_none();
    (piece.len() >= symbols.size && (has_cells || has_blanks)).then_some(())?;
    let row = Row::split(Line::of(piece, &symbols.options), None);
    let fields = row.has(Entry::Empty).then(|| row.words().collect_vec());
    let readings = symbols.breaks.into_iter().map(|breaks| words(breaks).collect_vec());
    let without_dots =
        std::iter::once_with(|| words(symbols.breaks[2]).filter(|&it| it != b".").collect());
    fields.into_iter().chain(readings).chain(without_dots).find_map(|words| {
        let rows = |words, number| Some((read_words(words, symbols)?, number));
        rows(&words, None).or_else(|| match &words[..] {
            // Some writers put a separator after every cell.
            [row @ .., b""] => rows(row, None),
            [number, row @ ..] => rows(row, Some(row_number(number)?)),
            [] => None,
        })
    })
}

/// Takes each word for a cell, or failing that each character.
fn read_words(words: &[&[u8]], symbols: &Symbols) -> Option<Vec<Entry>> {
    let size = symbols.size;
    // Emphasis, empty fields or one long number could make up several rows by chance.
    let is_bare =
        |word: &&[u8]| !word.is_empty() && !word.iter().any(|&it| symbols.breaks[2].has(it));
    let may_be_several = words.len() > 1 && words.iter().all(is_bare);
    let is_whole = |count: usize| {
        count == size || count == size * size || may_be_several && count.is_multiple_of(size)
    };
    let is_letter = |&byte: &u8| !byte.is_ascii() || Entry::Symbol(byte).is_letter();
    let has_letters = words.iter().copied().flatten().any(is_letter);
    let by_word = || {
        let cells: Vec<Entry> =
            words.iter().map(|word| symbols.cell(word)).collect::<Option<_>>()?;
        let strays = cells.iter().filter(|cell| cell.number() > Some(size)).count();
        (has_letters || 2 * strays <= cells.len()).then_some(cells)
    };
    let by_character = || {
        let text = words
            .iter()
            .map(|&word| if word.is_empty() { b"_" } else { word })
            .collect_vec()
            .concat();
        let cells = split_symbols(&text, symbols.breaks[0]).map(|span| symbols.symbol(&text[span]));
        let mut cells: Vec<Entry> = cells.collect::<Option<_>>()?;
        let has_full_stop = matches!(words, [.., [.., _, b'.']]);
        while has_full_stop && !is_whole(cells.len()) && cells.last() == Some(&Entry::Symbol(b'.'))
        {
            cells.pop();
        }
        // Numbers of two digits, such as the sum of each row, are no groups of symbols.
        let may_be_numbers = size > 9 && !has_letters || words.len() == size;
        (is_whole(cells.len()) && (!may_be_numbers || cells.len() > 2 * words.len()))
            .then_some(cells)
    };
    is_whole(words.len()).then(by_word).flatten().or_else(by_character).filter(|it| !it.is_empty())
}
