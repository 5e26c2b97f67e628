//! What to tell someone whose file was nearly right.

use itertools::Itertools;

use crate::model::{GridView, MAX_VARIANT_SIZE};

/// Follows the first lines of numbers in an input that are no puzzle.
pub(super) const RULES: &str = "cages, regions, dots and other rules are written before their \
    puzzle, as @cage=12:r1c1,r1c2, @regions=MAP, @white=r1c1,r1c2 and so on";

pub(super) const BINARY: &str = "the line holds binary data, not text; unpack an archive, \
    save a document as text or CSV, or name the encoding";

/// What to say about a grid whose values form as many connected regions as it has rows.
pub(super) fn about_map(grid: GridView<'_>) -> Option<&'static str> {
    let size = grid.shape.size();
    let is_map = (4..=MAX_VARIANT_SIZE).contains(&size)
        && may_be_map(grid.cells, size)
        && grid.cells.iter().counts().into_values().all(|count| count == size)
        && area_count(grid.cells, size) == size;
    is_map.then_some(
        "this is read as a grid, but looks like a map of regions; \
         if it is, write @regions=MAP above the puzzle, with a symbol for each cell",
    )
}

/// A quick test that nearly every puzzle fails: in a map, a corner is like one of its neighbours.
/// Two corners are tried, since a region numbered 0 may have one of them.
#[inline]
pub(crate) fn may_be_map(cells: &[u16], size: usize) -> bool {
    let last = cells.len() - 1;
    let repeats = |corner: usize, beside: usize, below: usize| {
        (cells[corner] != 0) & ((cells[corner] == cells[beside]) | (cells[corner] == cells[below]))
    };
    repeats(0, 1, size) | repeats(last, last - 1, last - size)
}

/// The number of areas of equal neighbours.
fn area_count(cells: &[u16], size: usize) -> usize {
    let (mut is_seen, mut count) = (vec![false; cells.len()], 0);
    for first in 0..cells.len() {
        count += usize::from(!is_seen[first]);
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if cells.get(cell) == Some(&cells[first])
                && !std::mem::replace(&mut is_seen[cell], true)
            {
                waiting.extend([cell.wrapping_sub(size), cell + size]);
                waiting.extend((cell % size > 0).then(|| cell - 1));
                waiting.extend((cell % size + 1 < size).then_some(cell + 1));
            }
        }
    }
    count
}
