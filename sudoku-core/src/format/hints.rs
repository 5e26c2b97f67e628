//! What to tell someone whose file was nearly right.

use itertools::Itertools;

use crate::model::{GridView, MAX_VARIANT_SIZE};

/// Follows the first lines of numbers in an input that are no puzzle.
pub(super) const RULES: &str = "cages, regions, dots and other rules are written before their \
    puzzle, as @cage=12:r1c1,r1c2, @regions=MAP, @white=r1c1,r1c2 and so on";

pub(super) const BINARY: &str = "the line holds binary data, not text; unpack an archive, \
    or save a document as text or CSV";

pub(super) const NOTE: &str =
    "rows of numbers in a note are ignored; to have them read, put a size line above them";

pub(super) const MAP: &str = "this is read as a grid, but looks like a map of regions; \
    if it is, write @regions=MAP above the puzzle, with a symbol for each cell";

/// Whether the values of a grid form as many connected regions as it has rows.
pub(super) fn is_map(grid: GridView<'_>) -> bool {
    let (cells, size) = (grid.cells, grid.shape.size());
    // Each cell takes the least number in its area, which spreads by a step in each round.
    let area_count = || {
        let mut areas = (0..cells.len()).collect_vec();
        let across = (1..cells.len()).filter(|cell| cell % size > 0).map(|cell| (cell - 1, cell));
        let pairs =
            across.chain((0..).zip(size..cells.len())).filter(|&(a, b)| cells[a] == cells[b]);
        for (a, b) in std::iter::repeat_n(pairs, size).flatten() {
            (areas[a], areas[b]) = (areas[a].min(areas[b]), areas[a].min(areas[b]));
        }
        areas.iter().unique().count()
    };
    (4..=MAX_VARIANT_SIZE).contains(&size)
        && may_be_map(grid)
        && cells.iter().counts().into_values().all(|count| count == size)
        && area_count() == size
}

/// A quick test that nearly every puzzle fails: in a map, a corner is like one of its neighbours.
/// Two corners are tried, since a region numbered 0 may have one of them.
#[inline(always)]
pub(super) fn may_be_map(GridView { shape, cells }: GridView<'_>) -> bool {
    let (size, last) = (shape.size(), cells.len() - 1);
    let repeats = |corner: usize, beside: usize, below: usize| {
        (cells[corner] != 0) & ((cells[corner] == cells[beside]) | (cells[corner] == cells[below]))
    };
    repeats(0, 1, size) | repeats(last, last - 1, last - size)
}
