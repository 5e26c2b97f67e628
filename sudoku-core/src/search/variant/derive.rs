//! Propagators that follow from the stated ones. They slow a sweep, but shrink a hard search more.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::pointing;
use super::propagators::{Cells, Overlap, Propagators, Sum, cell_list};
use crate::model::{Boxes, MAX_VARIANT_SIZE, Topology};
use crate::support::Set;

/// The bounds of a longer sum seldom say anything.
const MAX_SUM_CELLS: usize = 5;
/// Beside further constraints, cages seldom cover the board, and a sweep takes longer anyway.
const MAX_SUM_CELLS_WITH_CONSTRAINTS: usize = 7;
const MAX_LEFTOVER_CELLS: usize = 12;
/// On smaller boards, what two houses share gains nothing.
const MIN_SIZE_FOR_HOUSE_OVERLAPS: usize = 10;

/// A set of cells.
type Area<const WORDS: usize> = Set<WORDS>;
const MAX_WORDS: usize = MAX_VARIANT_SIZE.pow(2).div_ceil(64);

/// The stated rules. A jigsaw also gets the leftovers of the ranges of lines that start at its
/// edge, which are few, and halve even a short search.
pub(super) fn initial(topology: &Topology) -> Propagators {
    let mut propagators = Propagators::stated(topology);
    if is_jigsaw(topology) {
        propagators.leftovers = match propagators.cell_count() {
            ..=128 => leftovers_from_edges::<2>(&propagators),
            _ => leftovers_from_edges::<MAX_WORDS>(&propagators),
        };
    }
    propagators
}

/// The initial propagators with all the derived ones.
pub(super) fn extended(initial: &Propagators, topology: &Topology) -> Propagators {
    match initial.cell_count() {
        ..=128 => extend::<2>(initial, topology),
        _ => extend::<MAX_WORDS>(initial, topology),
    }
}

fn is_jigsaw(topology: &Topology) -> bool {
    topology.variant().is_some_and(|variant| matches!(variant.boxes, Boxes::Regions(_)))
}

fn leftovers_from_edges<const WORDS: usize>(stated: &Propagators) -> Vec<[Cells; 2]> {
    let size = stated.size;
    let houses = stated.houses.chunks(size).map(area_of::<WORDS>).collect_vec();
    let (lines, others) = houses.split_at(2 * size);
    let areas = lines.chunks(size).flat_map(prefixes);
    areas.filter_map(|area| leftovers(area, &others[..size], usize::MAX)).collect()
}

fn extend<const WORDS: usize>(initial: &Propagators, topology: &Topology) -> Propagators {
    let (mut propagators, size) = (initial.clone(), initial.size);
    let houses = initial.houses.chunks(size).map(area_of::<WORDS>).collect_vec();
    let (lines, others) = houses.split_at(2 * size);
    let cages = (topology.cages().iter())
        .filter_map(|cage| Some((cage.cells.iter().copied().collect(), cage.sum? as i16)))
        .collect_vec();
    if !cages.is_empty() {
        let max_cells = match initial.has_further_constraints {
            true => MAX_SUM_CELLS_WITH_CONSTRAINTS,
            false => MAX_SUM_CELLS,
        };
        let areas = adjacent(lines).chain(others.iter().copied());
        propagators.sums.extend(
            areas
                .filter_map(|area| innies_and_outies(area, size, &cages, max_cells))
                .sorted()
                .dedup(),
        );
    }
    if is_jigsaw(topology) {
        let small =
            adjacent(lines).filter_map(|area| leftovers(area, &others[..size], MAX_LEFTOVER_CELLS));
        propagators.leftovers = small.chain(initial.leftovers.clone()).sorted().dedup().collect();
    }

    let cages = initial.cages.iter().map(|cage| area_of(&cage.cells)).enumerate();
    let with_cages = iproduct!(cages, &houses)
        .filter_map(|((index, cage), &house)| overlap(initial.cage_slot(index), cage, house));
    propagators.overlaps.extend(with_cages);
    if initial.has_further_constraints {
        propagators.pointings = pointing::find(topology);
    }
    if size >= MIN_SIZE_FOR_HOUSE_OVERLAPS {
        let pairs = houses.iter().tuple_combinations();
        propagators
            .overlaps
            .extend(pairs.filter_map(|(&a, &b)| overlap(initial.house_slot(), a, b)));
    }
    propagators
}

fn area_of<const WORDS: usize>(cells: &[u16]) -> Area<WORDS> {
    cells.iter().map(|&cell| usize::from(cell)).collect()
}

/// Every range of rows, and every range of columns.
fn adjacent<const WORDS: usize>(lines: &[Area<WORDS>]) -> impl Iterator<Item = Area<WORDS>> {
    let tails = lines
        .chunks(lines.len() / 2)
        .flat_map(|lines| (0..lines.len()).map(|first| &lines[first..]));
    tails.flat_map(prefixes)
}

/// The first line, the first two together, and so on.
fn prefixes<const WORDS: usize>(lines: &[Area<WORDS>]) -> impl Iterator<Item = Area<WORDS>> {
    lines.iter().scan(Area::EMPTY, |area, &line| {
        *area |= line;
        Some(*area)
    })
}

/// The sum of an area of whole houses, less the cages that lie mostly in it.
fn innies_and_outies<const WORDS: usize>(
    area: Area<WORDS>,
    size: usize,
    cages: &[(Area<WORDS>, i16)],
    max_cells: usize,
) -> Option<Sum> {
    let (mut total, mut caged) = ((area.len() * (size + 1) / 2) as i16, Area::EMPTY);
    for &(cage, sum) in cages {
        let is_mostly_inside =
            !(cage & area).is_empty() && (cage & area).len() > (cage - area).len();
        if is_mostly_inside && (cage & caged).is_empty() {
            (total, caged) = (total - sum, caged | cage);
        }
    }
    let (innies, outies) = (area - caged, caged - area);
    if (innies | outies).len() > max_cells || area == caged && total == 0 {
        return None;
    }
    // Areas that complement each other give one equation, with opposite signs.
    let (added, subtracted, total) = match innies.first() > outies.first() {
        true => (innies, outies, total),
        false => (outies, innies, -total),
    };
    Some(Sum { cells: cell_list(added.iter().chain(subtracted.iter())), added: added.len(), total })
}

/// The law of leftovers: some lines hold the same values as the same number of regions, and so
/// do the cells that are only in the one and only in the other. The topology has these too, but
/// builds them with its innies and outies, which a search has no use for.
fn leftovers<const WORDS: usize>(
    lines: Area<WORDS>,
    regions: &[Area<WORDS>],
    max_cells: usize,
) -> Option<[Cells; 2]> {
    let by_share = regions.iter().sorted_by_cached_key(|&&region| Reverse((region & lines).len()));
    let nearest =
        by_share.take(lines.len() / regions.len()).fold(Area::EMPTY, |all, &region| all | region);
    (1..=max_cells).contains(&(lines - nearest).len()).then(|| {
        let mut sides = remainders(lines, nearest);
        sides.sort();
        sides
    })
}

fn overlap<const WORDS: usize>(
    needed: usize,
    first: Area<WORDS>,
    house: Area<WORDS>,
) -> Option<Overlap> {
    (first & house).has_several().then(|| Overlap { needed, remainders: remainders(first, house) })
}

/// The cells of each area that the other lacks.
fn remainders<const WORDS: usize>(one: Area<WORDS>, other: Area<WORDS>) -> [Cells; 2] {
    [one - other, other - one].map(|rest| cell_list(rest.iter()))
}
