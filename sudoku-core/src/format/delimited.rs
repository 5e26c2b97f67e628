//! The fields of a row of a table, with their places.

use std::borrow::Cow;
use std::ops::Range;

use super::source::{is_space, leading};

/// Bounds the work on a hostile line.
const MAX_COLUMNS: usize = 4096;

/// One field, without its quotes.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) span: Range<usize>,
    is_quoted: bool,
}

/// How a row's quotes end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    Closed,
    /// The last field goes on in the next line.
    Open,
    /// Text follows a closing quote, which shows that the quotes are not paired as they seem.
    Broken,
}

impl Cell {
    pub(super) fn text<'a>(&self, row: &'a str) -> Cow<'a, str> {
        let text = &row[self.span.clone()];
        if self.is_quoted && text.contains('"') {
            text.replace("\"\"", "\"").into()
        } else {
            text.into()
        }
    }
}

/// Splits `row`, which has no line end after it. Quotes that are not closed well are plain text.
pub(super) fn split(row: &[u8], delimiter: u8) -> (Vec<Cell>, Quotes) {
    let is_padding = |byte| is_space(byte) && byte != delimiter;
    let (mut cells, mut quotes, mut start) = (Vec::with_capacity(8), Quotes::Closed, 0);
    while start <= row.len() {
        let first = start + leading(&row[start..], is_padding);
        let quoted = (row.get(first) == Some(&b'"') && quotes == Quotes::Closed).then(|| {
            let close = closing_quote(row, first + 1).ok_or(Quotes::Open)?;
            let end = close + 1 + leading(&row[close + 1..], is_padding);
            if row.get(end).is_none_or(|&byte| byte == delimiter) {
                Ok((close, end))
            } else {
                Err(Quotes::Broken)
            }
        });
        let (cell, end) = match quoted {
            Some(Ok((close, end))) => (Cell { span: first + 1..close, is_quoted: true }, end),
            _ => {
                quotes = quoted.and_then(Result::err).unwrap_or(quotes);
                let length =
                    memchr::memchr(delimiter, &row[start..]).filter(|_| cells.len() < MAX_COLUMNS);
                let end = length.map_or(row.len(), |length| start + length);
                (Cell { span: start..end, is_quoted: false }, end)
            }
        };
        cells.push(cell);
        start = end + 1;
    }
    (cells, quotes)
}

/// Two quotes together are one that is part of the text.
fn closing_quote(row: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let quote = from + memchr::memchr(b'"', &row[from..])?;
        if row.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
