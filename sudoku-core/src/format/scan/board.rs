//! Cuts rows that belong together into grids.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::symbols::Symbols;
use crate::format::parse::{Entry, USUAL};

/// A whole grid that stands in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FoundGrid {
    /// The values in row-major order, with 0 for a blank. A few may be too large for the board.
    pub cells: Vec<u16>,
    /// The bytes of the plain text from its first row to its last.
    pub span: Range<usize>,
}

/// What the words before a row call it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Label {
    /// No word stands before it.
    #[default]
    Bare,
    Prose,
    Row(usize),
    /// A column, a box or the like.
    OtherHouse,
}

pub(super) struct Row {
    pub(super) cells: Vec<Entry>,
    pub(super) label: Label,
    /// Whether an empty line or a rule stands above it.
    pub(super) follows_gap: bool,
    pub(super) span: Range<usize>,
}

/// The grids in consecutive rows. Spare rows are headings, a student's number, or what is left of
/// a grid that was cut off.
pub(super) fn cut(mut rows: &[Row], symbols: &Symbols, found: &mut Vec<FoundGrid>) {
    let size = symbols.size;
    while rows.len() >= size {
        let is_edge = |at: usize| at == 0 || rows.get(at).is_none_or(|row| row.follows_gap);
        let likelihood = |&start: &usize| {
            let edges = u8::from(is_edge(start)) + u8::from(is_edge(start + size));
            (edges, Reverse(repeats_in_columns(&rows[start..start + size])))
        };
        let start = match rows.len() % size {
            0 => 0,
            spare => (0..=spare).rev().max_by_key(likelihood).unwrap_or(0),
        };
        found.extend(grid_of(&rows[start..start + size], symbols));
        rows = &rows[start + size..];
    }
}

fn repeats_in_columns(rows: &[Row]) -> usize {
    let repeats = |column: usize| {
        let values = rows.iter().map(|row| row.cells[column]).filter(|it| it.number() != Some(0));
        values.clone().count() - values.unique().count()
    };
    (0..rows.len()).map(repeats).sum()
}

/// The grid that as many rows as its size make, unless they are something else.
fn grid_of(rows: &[Row], symbols: &Symbols) -> Option<FoundGrid> {
    let cells = symbols.values(rows.iter().flat_map(|row| &row.cells).copied());
    let strays = cells.iter().filter(|&&value| usize::from(value) > symbols.size).count();
    let span = rows.first()?.span.start..rows.last()?.span.end;
    (strays <= symbols.size && !rows.iter().all(is_doubtful)).then_some(FoundGrid { cells, span })
}

/// Whether a row may be part of a check, such as a column or the values in order, or may be a
/// figure in prose, such as 2024 or 1.23.
fn is_doubtful(row: &Row) -> bool {
    let value = |&cell| USUAL.read(cell, row.cells.len());
    let is_in_order = || row.cells.iter().map(value).eq((1..=row.cells.len()).map(Some));
    match row.label {
        Label::Bare => false,
        Label::OtherHouse => true,
        Label::Row(_) => is_in_order(),
        Label::Prose => is_in_order() || row.cells.iter().any(|cell| value(cell) == Some(0)),
    }
}
