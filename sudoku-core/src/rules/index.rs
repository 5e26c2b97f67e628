//! Indexing cells, whose values say where in their row or column their own position stands.

use super::common::LINE;
use crate::model::{ClueView, Colour, Decoration, Layout, Lowering, Rule};

pub(super) static COLUMN_INDEX: Rule = Rule {
    word: "column-index",
    noun: "list of column indexes",
    layout: Layout::Each,
    statement: |_| {
        "A cell tagged C says in which column of its row the number of its own column stands."
            .into()
    },
    holds: |clue, grid| holds(clue, grid, 1),
    lower: |clue, out| lower(clue, 1, out),
    decorate: |clue| tagged(clue, Colour::Red, "C"),
    ..LINE
};

pub(super) static ROW_INDEX: Rule = Rule {
    word: "row-index",
    noun: "list of row indexes",
    layout: Layout::Each,
    statement: |_| {
        "A cell tagged R says in which row of its column the number of its own row stands.".into()
    },
    holds: |clue, grid| holds(clue, grid, clue.shape.size()),
    lower: |clue, out| lower(clue, clue.shape.size(), out),
    decorate: |clue| tagged(clue, Colour::Blue, "R"),
    ..LINE
};

/// For a line whose cells are `stride` apart: the position of `cell` along it, from 1, and the
/// cell that a value points at.
fn line_of(clue: ClueView<'_>, cell: usize, stride: usize) -> (u32, impl Fn(u32) -> usize) {
    let index = cell / stride % clue.shape.size();
    (index as u32 + 1, move |value| cell - index * stride + (value as usize - 1) * stride)
}

fn holds(clue: ClueView<'_>, grid: &[u16], stride: usize) -> bool {
    clue.cells.iter().all(|&cell| {
        let (position, target) = line_of(clue, cell, stride);
        u32::from(grid[target(grid[cell].into())]) == position
    })
}

/// The position stands only once in the line, so each implication also holds backwards.
fn lower(clue: ClueView<'_>, stride: usize, out: &mut Lowering) {
    for &cell in &clue.cells {
        let (position, target) = line_of(clue, cell, stride);
        for value in (1..=clue.size()).filter(|&value| value != position) {
            let allows = |own, other| (own == value) == (other == position);
            out.pairs([[cell, target(value)]], "must agree as an index with", allows);
        }
    }
}

fn tagged(clue: ClueView<'_>, colour: Colour, tag: &str) -> Vec<Decoration> {
    let tags = clue.cells.iter().map(|&cell| Decoration::Tag { cell, text: tag.into() });
    [Decoration::Shade { cells: clue.cells.to_vec(), colour }].into_iter().chain(tags).collect()
}
