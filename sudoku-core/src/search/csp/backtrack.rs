//! The one backtracking search. Its stack is explicit, since a 100×100 is 10,000 levels deep.

use std::cmp::Reverse;

use super::inference::Failure;
use super::network::Network;
use super::strategy::{Inference, Order, Select, Strategy};
use crate::search::outcome::Collector;
use crate::support::{Limit, Set};

/// One level of the search.
struct Choice {
    cell: usize,
    untried: std::vec::IntoIter<usize>,
    /// The length of the trail before the cell was assigned.
    checkpoint: usize,
}

pub(super) struct Backtracker<'n, 'a, const WORDS: usize> {
    network: &'n mut Network<'a, WORDS>,
    strategy: Strategy,
    /// For each cell, its number of unassigned peers; kept only if the strategy asks.
    degrees: Vec<usize>,
}

impl<'n, 'a, const WORDS: usize> Backtracker<'n, 'a, WORDS> {
    pub(super) fn new(network: &'n mut Network<'a, WORDS>, strategy: Strategy) -> Self {
        let degree =
            |cell| network.topology.peers(cell).filter(|&peer| network.is_unassigned(peer)).count();
        let degrees = match strategy.select {
            Select::Degree | Select::MrvDegree => (0..network.cells.len()).map(degree).collect(),
            Select::Static | Select::Mrv => Vec::new(),
        };
        Self { network, strategy, degrees }
    }

    pub(super) fn search(&mut self, solutions: &mut Collector<'_>) -> Result<(), Limit> {
        if !survives(self.network.infer_from_givens(self.strategy.inference))? {
            return Ok(());
        }
        let mut path: Vec<Choice> = Vec::new();
        loop {
            match self.select_variable(path.len())? {
                Some(cell) => {
                    let untried = self.order_values(cell)?.into_iter();
                    self.adjust_degrees(cell, -1);
                    path.push(Choice { cell, untried, checkpoint: self.network.checkpoint() });
                }
                None => solutions.accept(&self.network.cells),
            }
            if solutions.is_satisfied() {
                return Ok(());
            }
            loop {
                let Some(choice) = path.last_mut() else { return Ok(()) };
                if self.assign_next_value(choice)? {
                    break;
                }
                self.adjust_degrees(choice.cell, 1);
                path.pop();
            }
        }
    }

    /// Gives the cell its next value that survives inference, if it has one.
    fn assign_next_value(
        &mut self,
        Choice { cell, untried, checkpoint }: &mut Choice,
    ) -> Result<bool, Limit> {
        let inference = self.strategy.inference;
        loop {
            if !self.network.is_unassigned(*cell) {
                self.network.unassign(*cell, *checkpoint);
            }
            let Some(digit) = untried.next() else { return Ok(false) };
            // Any inference has already removed the values that conflict with an assignment.
            if inference != Inference::None || self.network.is_consistent(*cell, digit)? {
                self.network.assign(*cell, digit);
                if survives(self.network.infer(inference, *cell, digit))? {
                    return Ok(true);
                }
            }
        }
    }

    fn select_variable(&mut self, depth: usize) -> Result<Option<usize>, Limit> {
        let select = self.strategy.select;
        if select == Select::Static {
            return Ok(self.network.variables.get(depth).copied());
        }
        let mut best = None;
        for index in 0..self.network.variables.len() {
            let cell = self.network.variables[index];
            if self.network.is_unassigned(cell) {
                let remaining =
                    if select == Select::Degree { 0 } else { self.remaining_values(cell)?.len() };
                let rank = (remaining, Reverse(self.degrees.get(cell).copied()), cell);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        Ok(best.map(|(.., cell)| cell))
    }

    fn order_values(&mut self, cell: usize) -> Result<Vec<usize>, Limit> {
        let mut digits: Vec<usize> = self.network.domains[cell].iter().collect();
        if self.strategy.order == Order::Natural || digits.len() < 2 {
            return Ok(digits);
        }
        let mut ruled_out = vec![0; self.network.size()];
        for peer in self.network.topology.peers(cell) {
            if !self.network.is_unassigned(peer) {
                continue;
            }
            for other in self.remaining_values(peer)?.iter() {
                for &digit in &digits {
                    ruled_out[digit] += usize::from(!self.network.check(digit, other)?);
                }
            }
        }
        digits.sort_by_key(|&digit| ruled_out[digit]);
        Ok(digits)
    }

    /// Plain backtracking keeps no domains, so its heuristics pay checks to learn what is left.
    fn remaining_values(&mut self, cell: usize) -> Result<Set<WORDS>, Limit> {
        let mut remaining = self.network.domains[cell];
        if self.strategy.inference == Inference::None {
            for digit in remaining.iter() {
                if !self.network.is_consistent(cell, digit)? {
                    remaining.remove(digit);
                }
            }
        }
        Ok(remaining)
    }

    fn adjust_degrees(&mut self, cell: usize, change: isize) {
        if !self.degrees.is_empty() {
            for peer in self.network.topology.peers(cell) {
                self.degrees[peer] = self.degrees[peer].wrapping_add_signed(change);
            }
        }
    }
}

fn survives(propagation: Result<(), Failure>) -> Result<bool, Limit> {
    match propagation {
        Ok(()) => Ok(true),
        Err(Failure::WipeOut(_)) => Ok(false),
        Err(Failure::GaveUp(limit)) => Err(limit),
    }
}
