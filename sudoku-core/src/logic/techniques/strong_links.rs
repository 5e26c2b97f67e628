//! Houses in which a digit has just two places, so that one of them holds it.

use itertools::Itertools;

use super::subsets::scarce_digits;
use crate::logic::deduction::{Node, StrongLink};
use crate::model::Candidates;

/// A digit's two places in a house.
#[derive(Clone, Copy)]
pub(in crate::logic) struct ConjugatePair {
    pub(super) house: usize,
    pub(super) cells: [usize; 2],
}

impl ConjugatePair {
    /// The pair as it is, and turned round.
    pub(super) fn both_ways(self) -> [Self; 2] {
        [self, Self { cells: [self.cells[1], self.cells[0]], ..self }]
    }

    pub(super) fn link(self, digit: usize) -> StrongLink {
        StrongLink { house: Some(self.house), ends: self.cells.map(|cell| Node::one(cell, digit)) }
    }
}

/// The pairs of each digit, in the order of their houses.
pub(in crate::logic) fn conjugate_pairs(board: &Candidates<1>) -> Vec<Vec<ConjugatePair>> {
    let mut pairs = vec![Vec::new(); board.shape().size()];
    for house in 0..board.topology().house_count() {
        for (digit, positions) in scarce_digits(board, house, 2) {
            let cells = positions.iter().map(|position| board.topology().cell(house, position));
            pairs[digit].extend(cells.collect_array().map(|cells| ConjugatePair { house, cells }));
        }
    }
    pairs
}

/// The candidates of `digit` in the cells that see all of `cells`.
pub(super) fn seeing_all(
    board: &Candidates<1>,
    cells: &[usize],
    digit: usize,
) -> Vec<(usize, usize)> {
    let topology = board.topology();
    let sees_all = |&peer: &usize| {
        board.of(peer).contains(digit) && cells.iter().all(|&cell| topology.are_peers(cell, peer))
    };
    topology.peers(cells[0]).filter(sees_all).map(|cell| (cell, digit)).collect()
}
