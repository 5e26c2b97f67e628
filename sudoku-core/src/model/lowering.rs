//! The constraints that a board's clues come to. Engines know these, and no rule.

use std::sync::Arc;

use smallvec::SmallVec;

use super::constraint::{
    Automaton, Combination, Constraint, Domain, Linear, Pair, Side, Table, Transitions,
};
use super::house::House;

/// Cells that differ, and have no sum.
#[derive(Debug)]
pub(crate) struct Distinct {
    /// The index of its clue.
    pub(crate) clue: usize,
    pub(crate) cells: SmallVec<[usize; 2]>,
    /// How two cells lie, if that is why they differ: "a king's move apart".
    pub(crate) relation: Option<&'static str>,
}

/// Cells that differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cage {
    /// What they add up to, if that is given. It may be impossible.
    pub(crate) sum: Option<u32>,
    /// At least one cell, and none twice. There may be more than could differ.
    pub(crate) cells: Vec<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Lowering {
    size: usize,
    /// The index of the clue that is being lowered, and its word and number.
    clue: usize,
    kind: (&'static str, u32),
    /// The transitions so far, by word, number and length. They take long to build.
    known_transitions: Vec<((&'static str, u32), Arc<Transitions>)>,
    pub(super) houses: Vec<House>,
    pub(super) distinct: Vec<Distinct>,
    pub(super) cages: Vec<Cage>,
    /// Each with the index of its clue.
    pub(super) constraints: Vec<(usize, Constraint)>,
}

impl Lowering {
    pub(super) fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn start_clue(&mut self, index: usize, word: &'static str, number: u32) {
        (self.clue, self.kind) = (index, (word, number));
    }

    pub(crate) fn houses(&mut self, houses: impl Iterator<Item = House>) {
        self.houses.extend(houses);
    }

    pub(crate) fn distinct(&mut self, cells: &[usize], relation: Option<&'static str>) {
        self.distinct.push(Distinct { clue: self.clue, cells: cells.into(), relation });
    }

    pub(crate) fn cage(&mut self, cells: &[usize], sum: Option<u32>) {
        self.cages.push(Cage { sum, cells: cells.to_vec() });
    }

    /// Each of `cells` has a value that is allowed.
    pub(crate) fn domain(&mut self, cells: &[usize], allows: impl Fn(u32) -> bool) {
        let values = (1..=self.size as u32).map(|value| u32::from(allows(value)) << (value - 1));
        let values = values.sum();
        cells.iter().for_each(|&cell| self.add(Constraint::Domain(Domain { cell, values })));
    }

    /// Each of `pairs` has values that are allowed. The `relation` goes between two cells' names,
    /// with the clue's number in place of `{K}`.
    pub(crate) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        relation: &'static str,
        allows: impl Fn(u32, u32) -> bool,
    ) {
        let (table, relation) = (Table::new(self.size, allows), (relation, self.kind.1));
        for cells in pairs {
            self.add(Constraint::Pair(Pair { cells, table, relation }));
        }
    }

    /// All `sides` have one sum.
    pub(crate) fn equal_sums(&mut self, sides: impl IntoIterator<Item = Side>) {
        self.add(Constraint::Linear(Linear { sides: sides.into_iter().collect() }));
    }

    /// The `cells` hold every value of one of the `sets`.
    pub(crate) fn combination(&mut self, cells: &[usize], sets: Vec<u32>) {
        self.add(Constraint::Combination(Combination { cells: cells.to_vec(), sets }));
    }

    /// The transitions accept the values of `cells`. Clues that have the same word, number and
    /// length must have the same transitions.
    pub(crate) fn automaton(&mut self, cells: &[usize], build: impl FnOnce() -> Transitions) {
        let is_same = |(kind, known): &(_, Arc<Transitions>)| {
            *kind == self.kind && known.layers.len() == cells.len()
        };
        let index = self.known_transitions.iter().position(is_same).unwrap_or_else(|| {
            self.known_transitions.push((self.kind, Arc::new(build())));
            self.known_transitions.len() - 1
        });
        self.own_automaton(cells, self.known_transitions[index].1.clone());
    }

    /// The same, with transitions that no other clue shares.
    pub(crate) fn own_automaton(&mut self, cells: &[usize], transitions: Arc<Transitions>) {
        self.add(Constraint::Automaton(Automaton { cells: cells.to_vec(), transitions }));
    }

    fn add(&mut self, constraint: Constraint) {
        self.constraints.push((self.clue, constraint));
    }
}
