//! The constraints that go beyond houses and cages, in the form in which a sweep applies them.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::look_up::LookUp;
use crate::model::{Automaton, Combination, Linear, Pair, Table, Topology, Transitions};

/// One direction of some pairs that share a cell and a table.
#[derive(Clone)]
pub(super) struct Arcs {
    pub(super) source: u16,
    /// The index of the look-up that gives the values which the source leaves to the targets.
    pub(super) support: u16,
    pub(super) targets: SmallVec<[u16; 8]>,
}

/// A [`Linear`] whose numbers fit the lanes.
#[derive(Clone)]
pub(super) struct Equation {
    /// The cells of all its groups, end to end.
    pub(super) cells: Vec<u16>,
    /// For each group, its factor and its number of cells.
    pub(super) groups: Vec<(u16, u16)>,
    /// For each side that has cells, its constant and its number of groups.
    pub(super) sides: Vec<(u16, u16)>,
    /// The least and the greatest that every side can come to.
    pub(super) bounds: (u16, u16),
}

#[derive(Clone, Default)]
pub(super) struct Constraints {
    pub(super) arcs: Vec<Arcs>,
    pub(super) supports: Vec<LookUp>,
    pub(super) equations: Vec<Equation>,
    pub(super) automata: Vec<Automaton>,
}

impl Constraints {
    pub(super) fn is_empty(&self) -> bool {
        self.arcs.is_empty() && self.equations.is_empty() && self.automata.is_empty()
    }

    /// Sets the arcs. All pairs go forwards and then all backwards, so that one sweep carries a
    /// bound along a whole thermometer in both directions.
    pub(super) fn set_pairs(&mut self, pairs: Vec<Pair>, topology: &Topology) {
        if pairs.is_empty() {
            return;
        }
        let pairs = merged(pairs, topology);
        let mut known: Vec<(Table, [u16; 2])> = Vec::new();
        let mut supports_of = |table: Table| {
            if let Some(&(_, supports)) = known.iter().rfind(|(own, _)| *own == table) {
                return supports;
            }
            let (first, transposed) = (self.supports.len() as u16, table.transposed());
            let tables = [table, transposed].into_iter().dedup();
            self.supports.extend(tables.map(|table| LookUp::union_of(table.0)));
            known.push((table, [first, self.supports.len() as u16 - 1]));
            known[known.len() - 1].1
        };
        let pairs = pairs.iter().map(|pair| (pair.cells, supports_of(pair.table))).collect_vec();
        let forwards = pairs.iter().map(|&([a, b], [support, _])| (a, support, b));
        let backwards = pairs.iter().rev().map(|&([a, b], [_, support])| (b, support, a));
        let mut arcs_from = vec![SmallVec::<[usize; 2]>::new(); topology.shape().cell_count()];
        for (source, support, target) in forwards.chain(backwards) {
            match arcs_from[source].iter().find(|&&index| self.arcs[index].support == support) {
                Some(&index) => self.arcs[index].targets.push(target as u16),
                None => {
                    arcs_from[source].push(self.arcs.len());
                    let targets = SmallVec::from_slice(&[target as u16]);
                    self.arcs.push(Arcs { source: source as u16, support, targets });
                }
            }
        }
    }

    /// Returns false if its sides cannot meet, whatever the cells hold.
    pub(super) fn add_linear(&mut self, linear: &Linear, size: usize) -> bool {
        let (mut low, mut high) = (0, i64::MAX);
        let (mut cells, mut groups, mut sides) = (Vec::new(), Vec::new(), Vec::new());
        for side in &linear.sides {
            let weight: i64 = side.terms().map(|(factor, _)| factor).sum();
            low = low.max(side.constant + weight);
            high = high.min(side.constant + weight * size as i64);
            cells.extend(side.terms().map(|(_, cell)| cell as u16));
            groups
                .extend(side.groups.iter().map(|own| (own.factor as u16, own.cells.len() as u16)));
            sides.extend((weight > 0).then_some((side.constant as u16, side.groups.len() as u16)));
        }
        self.equations.push(Equation { cells, groups, sides, bounds: (low as u16, high as u16) });
        low <= high
    }

    /// Adds a combination that leaves room for other values. A state is the values still missing.
    pub(super) fn add_loose(&mut self, Combination { cells, sets }: &Combination, size: usize) {
        let step = |missing: u32, _, value: u32| Some(missing & !(1 << (value - 1)));
        let dimensions = (size as u32, cells.len());
        let transitions = Transitions::new(dimensions, sets.clone(), step, |missing| missing == 0);
        self.automata.push(Automaton { cells: cells.clone(), transitions: Arc::new(transitions) });
    }
}

/// One pair for any two cells, whose table also knows if they are peers.
fn merged(pairs: Vec<Pair>, topology: &Topology) -> Vec<Pair> {
    let mut merged: Vec<Pair> = Vec::with_capacity(pairs.len());
    let mut by_cell = vec![SmallVec::<[usize; 2]>::new(); topology.shape().cell_count()];
    for mut pair in pairs {
        let [a, b] = pair.cells;
        let others = &mut by_cell[a.min(b)];
        let is_same = |&&index: &&usize| merged[index].cells.into_iter().max() == Some(a.max(b));
        if let Some(&index) = others.iter().find(is_same) {
            let earlier = &mut merged[index];
            let table =
                if earlier.cells == pair.cells { pair.table } else { pair.table.transposed() };
            earlier.table.0.iter_mut().zip(table.0).for_each(|(row, allowed)| *row &= allowed);
            continue;
        }
        if topology.are_peers(a, b) {
            pair.table.0.iter_mut().zip(0..).for_each(|(row, digit)| *row &= !(1 << digit));
        }
        others.push(merged.len());
        merged.push(pair);
    }
    merged
}
