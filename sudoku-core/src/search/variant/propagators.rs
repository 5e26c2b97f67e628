//! A board's rules, in the form in which a sweep applies them.
//!
//! A node of the search is a row of *slots*, each a set of values: the candidates of each cell,
//! then for each cage the values that it is known to need, and last every value, which is what a
//! house needs.

use itertools::Itertools;

use super::constraints::Constraints;
use crate::model::{CellSet, Constraint, Domain, Pair, Table, Topology, sets_with_sum};

/// A cage with more combinations is treated as a sum, and cells that differ.
const MAX_COMBINATIONS: usize = 128;

pub(super) type Cells = Vec<u16>;

#[derive(Clone, Default)]
pub(super) struct Propagators {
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
    pub(super) pointings: Vec<Pointing>,
    pub(super) constraints: Constraints,
    /// Whether the board has more than houses and a killer's cages.
    pub(super) has_further_constraints: bool,
    /// Whether some clue cannot be filled, whatever the others hold.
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

/// Cells that see the same part of a house.
#[derive(Clone)]
pub(super) struct Pointing {
    /// The rest of the house.
    pub(super) unseen: Cells,
    pub(super) targets: Cells,
}

impl Propagators {
    /// The rules as the puzzle states them.
    pub(super) fn stated(topology: &Topology) -> Self {
        let size = topology.shape().size();
        let houses = (0..topology.house_count()).flat_map(|house| topology.cells(house));
        let mut propagators = Self { size, houses: cell_list(houses), ..Self::default() };
        let mut differing = topology.distinct().iter().map(|own| &own.cells[..]).collect_vec();
        for cage in topology.cages() {
            let cells = cell_list(cage.cells.iter().copied());
            match cage.sum.map(|sum| (sum, sets_with_sum(size, cells.len(), sum, MAX_COMBINATIONS)))
            {
                Some((_, Some(combinations))) => propagators.add_cage(cells, combinations),
                Some((sum, None)) => {
                    differing.push(&cage.cells);
                    propagators.sums.push(Sum { added: cells.len(), cells, total: sum as i16 });
                }
                None => differing.push(&cage.cells),
            }
        }
        propagators.add_constraints(topology);
        propagators.is_impossible |= differing.iter().any(|cells| cells.len() > size);
        // Cages of one size run the same code, which the CPU then predicts better.
        propagators.cages.sort_by_key(|cage| cage.cells.len());
        propagators.peers = propagators.peer_lists(&differing);
        propagators
    }

    fn add_cage(&mut self, cells: Cells, combinations: Vec<u32>) {
        self.is_impossible |= combinations.is_empty();
        self.cages.push(Cage { cells, combinations });
    }

    fn add_constraints(&mut self, topology: &Topology) {
        let (size, mut pairs) = (self.size, Vec::new());
        for (_, constraint) in topology.constraints() {
            match constraint {
                // It is a pair of the cell with itself.
                &Constraint::Domain(Domain { cell, values }) => {
                    let table = Table::new(size, |a, b| a == b && values >> (a - 1) & 1 == 1);
                    pairs.push(Pair { cells: [cell; 2], table, relation: ("", 0) });
                }
                Constraint::Pair(pair) => pairs.push(pair.clone()),
                Constraint::Linear(linear) => {
                    self.is_impossible |= !self.constraints.add_linear(linear, size);
                }
                Constraint::Combination(own) if own.is_tight() => {
                    self.add_cage(cell_list(own.cells.iter().copied()), own.sets.clone());
                }
                Constraint::Combination(loose) => self.constraints.add_loose(loose, size),
                Constraint::Automaton(automaton) => {
                    self.constraints.automata.push(automaton.clone())
                }
            }
        }
        self.constraints.set_pairs(pairs, topology);
        self.has_further_constraints = !topology.constraints().is_empty();
    }

    /// Cells with those of the `groups` that they differ from, unless a house or a cage says so.
    fn peer_lists(&self, groups: &[&[usize]]) -> Vec<(u16, Cells)> {
        if groups.is_empty() {
            return Vec::new();
        }
        let mut peers = vec![CellSet::EMPTY; self.cell_count()];
        for &group in groups {
            let all: CellSet = group.iter().copied().collect();
            group.iter().for_each(|&cell| peers[cell] |= all);
        }
        for cells in
            self.houses.chunks(self.size).chain(self.cages.iter().map(|cage| &cage.cells[..]))
        {
            let cells = cells.iter().map(|&cell| usize::from(cell));
            let all: CellSet = cells.clone().collect();
            cells.for_each(|cell| peers[cell] = peers[cell] - all);
        }
        let lists = (0..).zip(peers).filter(|(_, peers)| !peers.is_empty());
        lists.map(|(cell, peers)| (cell, cell_list(peers.iter()))).collect()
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

pub(super) fn cell_list(cells: impl Iterator<Item = usize>) -> Cells {
    cells.map(|cell| cell as u16).collect()
}
