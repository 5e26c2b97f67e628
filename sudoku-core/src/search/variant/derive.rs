//! Rules that follow from the stated ones. They slow a sweep down, and shrink a hard search far more.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::rules::{Cells, Overlap, Rules, Sum, narrow};
use crate::model::{Boxes, Topology};

/// The bounds of a longer sum seldom say anything.
const MAX_SUM_CELLS: usize = 5;
const MAX_LEFTOVER_CELLS: usize = 8;
/// On smaller boards, what two houses share gains nothing.
const MIN_SIZE_FOR_HOUSE_OVERLAPS: usize = 10;

/// The stated rules with the derived ones.
pub(super) fn extended(stated: &Rules, topology: &Topology) -> Rules {
    let mut rules = stated.clone();
    if topology.variant().is_some_and(|variant| variant.has_sums()) {
        let others = (2 * rules.size..topology.house_count()).map(|house| house..house + 1);
        let areas = adjacent_lines(rules.size).chain(others);
        rules.sums.extend(
            areas.filter_map(|houses| innies_and_outies(topology, houses)).sorted().dedup(),
        );
    }
    if let Some(Boxes::Regions(regions)) = topology.variant().map(|variant| &variant.boxes) {
        let all =
            adjacent_lines(rules.size).filter_map(|lines| leftovers(topology, regions, lines));
        rules.leftovers.extend(all.sorted().dedup());
    }
    rules.overlaps = overlaps(stated);
    rules
}

/// Every range of rows, and of columns, as numbers of houses.
fn adjacent_lines(size: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = (0..=size).tuple_combinations();
    iproduct!([0, size], ends).map(|(first, (start, end))| first + start..first + end)
}

/// For each cell, whether it is in one of `houses`.
fn area(topology: &Topology, houses: Range<usize>) -> Vec<bool> {
    let mut is_inside = vec![false; topology.shape().cell_count()];
    houses.flat_map(|house| topology.cells(house)).for_each(|cell| is_inside[cell] = true);
    is_inside
}

/// The sum of some houses, less the cages that lie mostly in them.
fn innies_and_outies(topology: &Topology, houses: Range<usize>) -> Option<Sum> {
    let size = topology.shape().size();
    let mut total = (houses.len() * size * (size + 1) / 2) as i16;
    let is_inside = area(topology, houses);
    let mut is_caged = vec![false; is_inside.len()];
    for cage in topology.cages() {
        let inside = cage.cells.iter().filter(|&&cell| is_inside[cell]).count();
        if let Some(sum) = cage.sum
            && 2 * inside > cage.cells.len()
            && !cage.cells.iter().any(|&cell| is_caged[cell])
        {
            cage.cells.iter().for_each(|&cell| is_caged[cell] = true);
            total -= sum as i16;
        }
    }
    let (mut added, mut subtracted) =
        (only_in(&is_inside, &is_caged), only_in(&is_caged, &is_inside));
    // Areas that complement each other give one equation, with opposite signs.
    if added < subtracted {
        (added, subtracted, total) = (subtracted, added, -total);
    }
    let sum = Sum { added: added.len(), cells: [added, subtracted].concat(), total };
    let says_something = !sum.cells.is_empty() || total != 0;
    (says_something && sum.cells.len() <= MAX_SUM_CELLS).then_some(sum)
}

/// The law of leftovers: some lines hold the same values as the same number of regions, and so
/// do the cells that are only in the one and only in the other.
fn leftovers(topology: &Topology, regions: &[u8], lines: Range<usize>) -> Option<[Cells; 2]> {
    let mut shares = vec![0; topology.shape().size()];
    for cell in lines.clone().flat_map(|line| topology.cells(line)) {
        shares[usize::from(regions[cell])] += 1;
    }
    let by_share = (0..shares.len()).sorted_by_key(|&region| Reverse(shares[region]));
    let nearest = by_share.take(lines.len()).fold(0_u32, |set, region| set | 1 << region);
    let in_regions = regions.iter().map(|&region| nearest >> region & 1 == 1).collect_vec();
    let in_lines = area(topology, lines);
    let mut sides = [only_in(&in_lines, &in_regions), only_in(&in_regions, &in_lines)];
    sides.sort();
    (1..=MAX_LEFTOVER_CELLS).contains(&sides[0].len()).then_some(sides)
}

fn only_in(one: &[bool], other: &[bool]) -> Cells {
    narrow(one.iter().zip(other).positions(|(&one, &other)| one && !other))
}

fn overlaps(rules: &Rules) -> Vec<Overlap> {
    let houses = rules.houses.chunks(rules.size);
    let overlap = |needed, first: &[u16], house: &[u16]| {
        let shared = first.iter().filter(|cell| house.contains(cell)).count();
        let rest = |own: &[u16], other: &[u16]| {
            own.iter().copied().filter(|cell| !other.contains(cell)).collect()
        };
        (shared >= 2)
            .then(|| Overlap { needed, remainders: [rest(first, house), rest(house, first)] })
    };
    let mut overlaps = iproduct!(rules.cages.iter().enumerate(), houses.clone())
        .filter_map(|((index, cage), house)| overlap(rules.cage_slot(index), &cage.cells, house))
        .collect_vec();
    if rules.size >= MIN_SIZE_FOR_HOUSE_OVERLAPS {
        let pairs = houses.tuple_combinations();
        overlaps.extend(pairs.filter_map(|(a, b)| overlap(rules.house_slot(), a, b)));
    }
    overlaps
}
