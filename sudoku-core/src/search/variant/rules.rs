//! A board's rules, in the form in which a sweep applies them.
//!
//! A node of the search is a row of *slots*, each a set of values: the candidates of each cell,
//! then for each cage the values that it is known to need, and last every value, which is what a
//! house needs.

use itertools::Itertools;

use crate::model::Topology;

/// A cage with more combinations is treated as a sum, and cells that differ.
const MAX_COMBINATIONS: usize = 128;

pub(super) type Cells = Vec<u16>;

#[derive(Clone, Default)]
pub(super) struct Rules {
    pub(super) size: usize,
    /// The cells of all the houses, end to end.
    pub(super) houses: Cells,
    /// Cells with the peers that no house or cage here keeps apart from them.
    pub(super) peers: Vec<(u16, Cells)>,
    pub(super) cages: Vec<Cage>,
    pub(super) sums: Vec<Sum>,
    /// Pairs of sets of cells that hold the same values.
    pub(super) leftovers: Vec<[Cells; 2]>,
    pub(super) overlaps: Vec<Overlap>,
    /// Whether some cage cannot be filled, whatever the others hold.
    pub(super) is_impossible: bool,
}

#[derive(Clone)]
pub(super) struct Cage {
    pub(super) cells: Cells,
    /// The sets of values that have the cage's size and sum.
    pub(super) combinations: Vec<u32>,
}

/// The first `added` cells, less the others, come to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub(super) cells: Cells,
    pub(super) added: usize,
    pub(super) total: i16,
}

/// A cage or a house that shares several cells with a house.
#[derive(Clone)]
pub(super) struct Overlap {
    /// The slot of the values that the first of them needs.
    pub(super) needed: usize,
    /// The cells of each that the other lacks.
    pub(super) remainders: [Cells; 2],
}

impl Rules {
    /// The rules as the puzzle states them.
    pub(super) fn stated(topology: &Topology) -> Self {
        let size = topology.shape().size();
        let houses = (0..topology.house_count()).flat_map(|house| topology.cells(house));
        let mut rules = Self { size, houses: narrow(houses), ..Self::default() };
        let mut differing = topology.move_pairs().map(|(_, pair)| pair).collect_vec();
        for cage in topology.cages() {
            let cells = narrow(cage.cells.iter().copied());
            let combinations = cage.sum.map(|sum| combinations(size, cells.len(), sum));
            if cells.len() > size || combinations.as_ref().is_some_and(Vec::is_empty) {
                return Self { is_impossible: true, ..rules };
            }
            if let Some(combinations) = combinations.filter(|all| all.len() <= MAX_COMBINATIONS) {
                rules.cages.push(Cage { cells, combinations });
                continue;
            }
            differing.extend(cage.cells.iter().tuple_combinations().map(|(&a, &b)| [a, b]));
            if let Some(sum) = cage.sum {
                rules.sums.push(Sum { added: cells.len(), cells, total: sum as i16 });
            }
        }
        // Cages of one size run the same code, which the CPU then predicts better.
        rules.cages.sort_by_key(|cage| cage.cells.len());
        rules.peers = peer_lists(topology, differing);
        rules
    }

    pub(super) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    pub(super) fn every_value(&self) -> u32 {
        (1 << self.size) - 1
    }

    /// A node with these candidates, whose cages are not yet known to need anything.
    pub(super) fn node(&self, mut candidates: Vec<u32>) -> Vec<u32> {
        candidates.resize(self.house_slot(), 0);
        candidates.push(self.every_value());
        candidates
    }

    /// The slot of the values that a cage needs.
    pub(super) fn cage_slot(&self, cage: usize) -> usize {
        self.cell_count() + cage
    }

    /// The last slot, which holds every value.
    pub(super) fn house_slot(&self) -> usize {
        self.cage_slot(self.cages.len())
    }
}

pub(super) fn narrow(cells: impl Iterator<Item = usize>) -> Cells {
    cells.map(|cell| cell as u16).collect()
}

fn peer_lists(topology: &Topology, pairs: Vec<[usize; 2]>) -> Vec<(u16, Cells)> {
    let share_a_house = |a, b| topology.houses(a).any(|house| topology.houses(b).contains(&house));
    let apart = pairs.into_iter().filter(|&[a, b]| !share_a_house(a, b));
    let both_ways = apart.flat_map(|[a, b]| [(a, b), (b, a)]).sorted().dedup().collect_vec();
    (both_ways.chunk_by(|a, b| a.0 == b.0))
        .map(|pairs| (pairs[0].0 as u16, narrow(pairs.iter().map(|&(_, peer)| peer))))
        .collect()
}

/// The sets of `count` values up to `size` that add up to `sum`. It stops once there are too many.
fn combinations(size: usize, count: usize, sum: u32) -> Vec<u32> {
    fn extend(chosen: u32, largest: u32, count: u32, sum: u32, found: &mut Vec<u32>) {
        let least = count * (count + 1) / 2;
        let can_reach =
            count <= largest && (least..=least + count * (largest - count)).contains(&sum);
        if !can_reach || found.len() > MAX_COMBINATIONS {
            return;
        }
        if count == 0 {
            return found.push(chosen);
        }
        for value in count..=largest.min(sum) {
            extend(chosen | 1 << (value - 1), value - 1, count - 1, sum - value, found);
        }
    }
    let mut found = Vec::new();
    extend(0, size as u32, count as u32, sum, &mut found);
    found
}
