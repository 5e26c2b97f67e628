//! Splits a line into cells, in the way that best gives it the width of a board.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::SYMBOLS;
use super::options::ReadOptions;
use super::row::Style;
use super::source::{ByteSet, Line, contains, count, is_space, leading};
use super::token::{Entry, Token, without_emphasis};
use crate::model::MAX_SIZE;

/// The most that one line can hold: a size and all the cells of the largest board.
pub(super) const MAX_TOKENS: usize = MAX_SIZE * MAX_SIZE + 1;

const WORD_BREAKS: ByteSet = ByteSet::of(b" \t|\"'[]");

/// Appends the cells of `line`, which starts at `offset`. `expected` is their number, if known.
pub(super) fn split(
    line: &Line<'_>,
    offset: usize,
    expected: Option<usize>,
    options: &ReadOptions,
    tokens: &mut Vec<Token>,
) -> Style {
    const PADDING: ByteSet = ByteSet::of(b" \t\"'[](){}~");
    let mut push = |cells: &mut dyn Iterator<Item = Range<usize>>, style| {
        tokens.extend(cells.take(MAX_TOKENS + 1).map(|cell| Token {
            offset: (offset + line.offset(cell.start)) as u32,
            entry: Entry::read(&line.bytes[cell]),
        }));
        style
    };
    let fields = |span, delimiter: u8| {
        let fields = line.fields(span, move |byte| byte == delimiter);
        fields.map(|field| line.trim(field, |byte| PADDING.has(byte)))
    };

    let span = cells_of(line);
    let text = &line.bytes[span.clone()];
    if let Some(delimiter) = delimiter_of(text) {
        return push(&mut fields(span, delimiter), Style::Delimited);
    }
    let has_slashed_rows = count(text, |byte| byte == b'/') >= 3 && !text.contains(&b' ');
    let words = line
        .words(span.clone(), move |byte| WORD_BREAKS.has(byte) || byte == b'/' && has_slashed_rows);
    let word_count = words.clone().count();
    if expected != Some(word_count) {
        if text.contains(&b'\t')
            && is_tabbed_sheet(line, span.clone(), word_count, expected, options)
        {
            return push(&mut fields(span, b'\t'), Style::Delimited);
        }
        if let Some(inside) = markdown_cells(line, span.clone(), options) {
            return push(&mut fields(inside, b'|'), Style::Barred);
        }
        if are_runs_of_symbols(line, words.clone(), options) {
            return push(&mut words.flatten().map(|index| index..index + 1), Style::Compact);
        }
    }
    push(&mut words.into_iter(), if text.contains(&b'|') { Style::Barred } else { Style::Spaced })
}

/// The line without a comment, a heading such as `Row 1:`, and what ends a row in a program.
fn cells_of(line: &Line<'_>) -> Range<usize> {
    let mut span = line.before_comment();
    span.start = row_heading_length(&line.bytes[span.clone()]);
    let text = &line.bytes[span.clone()];
    if text.contains(&b'&') {
        let start =
            span.start + text.strip_prefix(b"\\hline").map_or(0, |rest| text.len() - rest.len());
        let end =
            text.windows(2).position(|pair| pair == b"\\\\").map_or(span.end, |at| span.start + at);
        return start..end.max(start);
    }
    match text.trim_ascii_end() {
        [cells @ .., b'|', b'.']
            if cells.starts_with(b"|")
                && count(cells, |byte| byte == b'|') >= 4
                && !contains(cells, b"..") =>
        {
            span.start..span.start + cells.len() + 1
        }
        [cells @ .., end @ (b';' | b',')] if cells.len() > 3 && !cells.contains(end) => {
            span.start..span.start + cells.len()
        }
        _ => span,
    }
}

/// The length of `Row 1:` or `r1:` at the start of `text`, or 0.
fn row_heading_length(text: &[u8]) -> usize {
    let Some(colon) = text.iter().take(12).position(|&byte| byte == b':') else { return 0 };
    let heading = text[..colon].trim_ascii();
    let (word, number) = heading.split_at(leading(heading, |byte| byte.is_ascii_alphabetic()));
    let is_heading = [&b"row"[..], b"r"].iter().any(|known| known.eq_ignore_ascii_case(word))
        && matches!(number.trim_ascii(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
    if is_heading { colon + 1 } else { 0 }
}

fn delimiter_of(text: &[u8]) -> Option<u8> {
    let has = |byte| memchr::memchr(byte, text).is_some();
    match has(b'|') && has(b'&') {
        // Markdown's `&nbsp;` is a cell, not two delimiters.
        true => None,
        false if has(b'&') && count(text, |byte| byte == b'&') >= 3 => Some(b'&'),
        false => [b';', b',']
            .into_iter()
            .find(|&byte| has(byte))
            .or((has(b'\t') && has(b'"')).then_some(b'\t')),
    }
}

/// Tabs may be mere white space, or stand around a spreadsheet's empty cells.
fn is_tabbed_sheet(
    line: &Line<'_>,
    span: Range<usize>,
    words: usize,
    expected: Option<usize>,
    options: &ReadOptions,
) -> bool {
    let fields = line.fields(span, |byte| byte == b'\t');
    let count = fields.clone().count();
    let first_words = fields.clone().take(1).flat_map(|first| line.words(first, is_space)).count();
    let filled = fields.filter(|field| !line.trim(field.clone(), is_space).is_empty()).count();
    let fits = |width| options.is_size(width) && words < width;
    // A heading such as `Row 1` is two words in one field.
    let has_heading = first_words == 2 && filled + 1 == words && options.is_size(count - 1);
    expected == Some(count)
        || has_heading
        || filled == words
            && (fits(count) || fits(count - 1) || expected == Some(count - 1) && words < count)
}

/// The inside of a table's row that has a bar around every cell, and perhaps a heading.
fn markdown_cells(
    line: &Line<'_>,
    span: Range<usize>,
    options: &ReadOptions,
) -> Option<Range<usize>> {
    let span = line.trim(span, is_space);
    let [b'|', .., b'|'] = line.bytes[span.clone()] else { return None };
    let inside = span.start + 1..span.end - 1;
    let cells = line.fields(inside.clone(), |byte| byte == b'|');
    let count = cells.clone().count();
    let size = [count, count - 1].into_iter().find(|&size| options.is_size(size))?;
    let is_one_cell = |cell: Range<usize>| {
        let word = without_emphasis(line.bytes[cell].trim_ascii());
        let is_short = word.len() <= 2
            || !word.iter().all(|&byte| options.is_plain(byte))
            || word.ends_with(b".0");
        word.len() < 2
            || is_short && Entry::read(word).number().is_some_and(|number| number <= size.max(9))
    };
    cells.skip(count - size).all(is_one_cell).then_some(inside)
}

/// Whether words such as `408 000 500` are groups of one-character cells, not numbers or prose.
fn are_runs_of_symbols(
    line: &Line<'_>,
    words: impl Iterator<Item = Range<usize>> + Clone,
    options: &ReadOptions,
) -> bool {
    let lengths = words.clone().map(|word| word.len());
    let (count, symbols) = (lengths.clone().count(), lengths.clone().sum::<usize>());
    let are_boxes = options.is_size(symbols)
        && lengths.clone().all_equal()
        && (symbols <= SYMBOLS.len() || symbols == count * count);
    let has_float_zero = || words.clone().any(|word| line.bytes[word] == *b"0.");
    if symbols == count || options.is_size(count) && !are_boxes || has_float_zero() {
        return false;
    }
    // Few words are long if they are numbers, even in a row of the wrong width.
    let are_long = lengths.filter(|&length| length > 2).count() * 2 > count && count < 100;
    let plain = words.flatten().filter(|&index| options.is_plain(line.bytes[index])).count();
    are_boxes || are_long && (count == 1 || plain * 4 >= symbols * 3 || line.bytes.contains(&b'|'))
}
