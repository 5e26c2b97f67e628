//! Innies, outies and leftovers: a house or some adjacent lines, set against the cages or the
//! regions that nearly cover them. Each finder looks at the areas that start with one house.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::cages::remainder;
use crate::logic::deduction::{Elimination, Pattern};
use crate::model::{Boxes, Candidates, Topology};
use crate::support::{Set, digit_of, value_of};

/// The most blanks whose sum is worth working through.
const MAX_BLANKS: usize = 4;

/// The cells of an area that its inner cages leave have a known sum.
pub(in crate::logic) fn innies<const WORDS: usize>(
    board: &Candidates<WORDS>,
    first: usize,
) -> Option<Elimination> {
    by_remainder(board, first, false)
}

/// So have the cells by which the cages that cover an area stick out.
pub(in crate::logic) fn outies<const WORDS: usize>(
    board: &Candidates<WORDS>,
    first: usize,
) -> Option<Elimination> {
    by_remainder(board, first, true)
}

fn by_remainder<const WORDS: usize>(
    board: &Candidates<WORDS>,
    first: usize,
    sticks_out: bool,
) -> Option<Elimination> {
    let topology = board.topology();
    if topology.cages().is_empty() {
        return None;
    }
    areas(topology, first).find_map(|houses| {
        let inside = membership(topology, houses.clone());
        let (mut covered, mut cages_sum) = (vec![false; inside.len()], 0_u32);
        for cage in topology.cages() {
            let within = cage.cells.iter().filter(|&&cell| inside[cell]).count();
            let belongs = if sticks_out { within > 0 } else { within == cage.cells.len() };
            // Cages may overlap, and no cell must count twice.
            if let Some(sum) = cage.sum
                && belongs
                && cage.cells.iter().all(|&cell| !covered[cell])
            {
                cages_sum = cages_sum.checked_add(sum)?;
                cage.cells.iter().for_each(|&cell| covered[cell] = true);
            }
        }
        let cells = (0..inside.len()).filter(|&cell| inside[cell] != covered[cell]).collect_vec();
        if cages_sum == 0 || cells.iter().any(|&cell| inside[cell] == sticks_out) {
            return None;
        }
        let area_sum = topology.house_sum() * houses.len() as u32;
        let (more, less) = if sticks_out { (cages_sum, area_sum) } else { (area_sum, cages_sum) };
        let (blanks, Some(sum)) = remainder(board, &cells, more.checked_sub(less)?) else {
            return None;
        };
        if blanks.len() > MAX_BLANKS {
            return None;
        }
        let mut used = [Set::EMPTY; MAX_BLANKS];
        try_sums(board, &blanks, &mut Vec::new(), sum, &mut used);
        let unused = (blanks.iter().zip(used)).flat_map(|(&cell, used)| {
            (board.of(cell) - used).iter().map(move |digit| (cell, digit))
        });
        let pattern =
            || Pattern::Remainder { houses, cages_sum, cells, blanks: blanks.clone(), sum };
        Elimination::of(unused, pattern)
    })
}

/// Adds to `used` each way for `cells` to make `sum` more than the digits `chosen` so far.
fn try_sums<const WORDS: usize>(
    board: &Candidates<WORDS>,
    cells: &[usize],
    chosen: &mut Vec<usize>,
    sum: u32,
    used: &mut [Set<WORDS>],
) {
    let Some(&cell) = cells.get(chosen.len()) else {
        return used.iter_mut().zip(chosen).for_each(|(used, &mut digit)| used.insert(digit));
    };
    let is_last = chosen.len() + 1 == cells.len();
    for digit in board.of(cell).iter() {
        let Some(left) = sum.checked_sub(value_of(digit).into()) else { break };
        let repeats = |(&other, &own): (&usize, &usize)| {
            own == digit && board.topology().are_peers(cell, other)
        };
        if (left == 0) == is_last && !cells.iter().zip(&*chosen).any(repeats) {
            chosen.push(digit);
            try_sums(board, cells, chosen, left, used);
            chosen.pop();
        }
    }
}

/// Adjacent lines hold the same values as the same number of jigsaw regions. So the cells that
/// are only in the lines hold the same values as those that are only in the regions.
pub(in crate::logic) fn leftovers<const WORDS: usize>(
    board: &Candidates<WORDS>,
    first: usize,
) -> Option<Elimination> {
    let (topology, size) = (board.topology(), board.shape().size());
    if !matches!(topology.variant()?.boxes, Boxes::Regions(_)) {
        return None;
    }
    areas(topology, first).find_map(|lines| {
        let in_lines = membership(topology, lines.clone());
        let overlap =
            |&region: &usize| topology.cells(region).filter(|&cell| in_lines[cell]).count();
        let nearest = (2 * size..3 * size).sorted_by_cached_key(|region| Reverse(overlap(region)));
        let regions = nearest.take(lines.len()).sorted().collect_vec();
        let in_regions = membership(topology, regions.iter().copied());
        let only = |one: &[bool], other: &[bool]| {
            (0..one.len()).filter(|&cell| one[cell] && !other[cell]).collect_vec()
        };
        let (a, b) = (only(&in_lines, &in_regions), only(&in_regions, &in_lines));
        if a.len() >= size {
            return None;
        }
        [[&a, &b], [&b, &a]].into_iter().find_map(|[side, other]| {
            let possible =
                other.iter().fold(Set::EMPTY, |all, &cell| match board.grid().cells[cell] {
                    0 => all | board.of(cell),
                    value => all | Set::only(digit_of(value)),
                });
            let struck = (side.iter()).flat_map(|&cell| {
                (board.of(cell) - possible).iter().map(move |digit| (cell, digit))
            });
            Elimination::of(struck.clone(), || Pattern::Leftovers {
                lines: lines.clone(),
                regions: regions.clone(),
                sides: [side.clone(), other.clone()],
                digits: struck.map(|(_, digit)| digit).sorted().dedup().collect(),
            })
        })
    })
}

/// The house alone and, if it is a line, with more and more of the lines after it.
fn areas(topology: &Topology, first: usize) -> impl Iterator<Item = Range<usize>> {
    let size = topology.shape().size();
    let last_end = if first < 2 * size { (first / size + 1) * size } else { first + 1 };
    (first + 1..=last_end).map(move |end| first..end)
}

/// For each cell, whether it is in one of the houses.
fn membership(topology: &Topology, houses: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut is_member = vec![false; topology.shape().cell_count()];
    houses.flat_map(|house| topology.cells(house)).for_each(|cell| is_member[cell] = true);
    is_member
}
