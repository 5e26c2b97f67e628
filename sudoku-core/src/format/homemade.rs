//! Cages and regions as each author writes them: as lists of cells, or as a map. They cannot be
//! read with any certainty, so they are recognised only to say what to write instead.

use itertools::Itertools;

use super::source::{Line, contains, leading};
use crate::model::{GridView, MAX_VARIANT_SIZE};

const REGIONS: &str = "write @regions=MAP above the puzzle, with a symbol for each cell";
const CAGES: &str = "write each as @cage=12:r1c1,r1c2 above the puzzle";

/// What to say about `line` if it lists cells, as `(0,1) (0,2)`, `16;0,0;0,1` or `7 r1c1 r1c2` do.
pub(super) fn cell_list_advice(line: &Line<'_>) -> Option<String> {
    let mut text = line.trimmed();
    for name in [&b"cage"[..], b"region"] {
        text = text
            .split_at_checked(name.len())
            .filter(|(head, _)| head.eq_ignore_ascii_case(name))
            .map_or(text, |(_, rest)| rest);
    }
    // These are rows of a sheet, with empty cells or with decimal commas.
    if text.len() > 4096 || text.starts_with(b",") || contains(text, b",,") || contains(text, b";;")
    {
        return None;
    }
    let (mut cells, mut numbers, mut ends_in_zero) = (0, 0, true);
    while let [first, after @ ..] = text {
        text = match take_cell(text) {
            Some((is_zero, rest)) => {
                (cells, ends_in_zero) = (cells + 1, ends_in_zero && is_zero);
                rest
            }
            None if first.is_ascii_digit() => {
                numbers += 1;
                skip_number(text).filter(|rest| !rest.starts_with(b","))?
            }
            None if b" \t,;:=()[]{}|+".contains(first) => after,
            None => return None,
        };
    }
    let (what, advice) = if numbers == 0 { ("a region", REGIONS) } else { ("a cage", CAGES) };
    (cells >= 2 && numbers <= 2 && !(ends_in_zero && numbers == 0))
        .then(|| format!("this looks like the cells of {what}, and is not read; {advice}"))
}

/// The text after `r1c2` or `1,2`, and whether the second number is 0.
fn take_cell(text: &[u8]) -> Option<(bool, &[u8])> {
    let second = match text {
        [b'r' | b'R', rest @ ..] => {
            skip_number(rest)?.split_first().filter(|(c, _)| c.eq_ignore_ascii_case(&b'c'))?.1
        }
        _ => skip_number(text)?.strip_prefix(b",")?.trim_ascii_start(),
    };
    let rest = skip_number(second)?;
    let goes_on = text[0].is_ascii_digit() && rest.starts_with(b",");
    (!goes_on).then_some((second[0] == b'0', rest))
}

fn skip_number(text: &[u8]) -> Option<&[u8]> {
    let digits = leading(text, |byte| byte.is_ascii_digit());
    (1..=3).contains(&digits).then(|| &text[digits..])
}

/// What to say about a board of symbols that are no values, if each fills one connected area.
pub(super) fn map_advice<T: Copy + Eq + std::hash::Hash>(
    symbols: &[T],
    size: usize,
) -> Option<String> {
    if size > MAX_VARIANT_SIZE || symbols.len() != size * size {
        return None;
    }
    let areas = symbols.iter().counts();
    if areas.values().any(|&cells| cells > size) {
        return None;
    }
    let count = areas.len();
    let (what, advice) = if count == size { ("regions", REGIONS) } else { ("cages", CAGES) };
    ((size..=size * size * 3 / 4).contains(&count) && area_count(symbols, size) == count)
        .then(|| format!("this looks like a map of {what}, and is not read; {advice}"))
}

/// What to say about a grid whose values form as many connected regions as it has rows.
pub(super) fn grid_advice(grid: GridView<'_>) -> Option<String> {
    let size = grid.shape.size();
    let is_map = (4..=MAX_VARIANT_SIZE).contains(&size)
        && may_be_map(grid.cells, size)
        && grid.cells.iter().counts().into_values().all(|count| count == size)
        && area_count(grid.cells, size) == size;
    is_map.then(|| {
        format!("this is read as a grid, but looks like a map of regions; if it is, {REGIONS}")
    })
}

/// A quick test that nearly every puzzle fails: in a map, a corner is like one of its neighbours.
/// Two corners are tried, since a region numbered 0 may have one of them.
#[inline]
pub(super) fn may_be_map(cells: &[u16], size: usize) -> bool {
    let last = cells.len() - 1;
    let repeats = |corner: usize, beside: usize, below: usize| {
        (cells[corner] != 0) & ((cells[corner] == cells[beside]) | (cells[corner] == cells[below]))
    };
    repeats(0, 1, size) | repeats(last, last - 1, last - size)
}

/// The number of areas of equal neighbours.
fn area_count<T: Eq>(cells: &[T], size: usize) -> usize {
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
