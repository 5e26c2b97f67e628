//! Min-conflicts: give every cell a value, then keep moving a conflicted cell to the value with
//! the fewest conflicts.
//!
//! Alone, that stalls in the first local minimum. So a conflict that a cell cannot escape comes
//! to weigh more (Morris's breakout), and the search restarts now and then with fresh weights.

use super::inference::Failure;
use super::network::Network;
use super::strategy::Inference;
use crate::search::outcome::{Counters, Event};
use crate::support::{Limit, Random, value_of};

const STEPS_PER_VARIABLE_BEFORE_RESTART: usize = 2000;

pub(super) struct MinConflicts<'n, 'a, const WORDS: usize> {
    network: &'n mut Network<'a, WORDS>,
    random: Random,
    /// For each variable, the variables among its peers.
    neighbours: Vec<Vec<usize>>,
    /// For each cell and digit: what a conflict there has come to weigh, beyond 1.
    weights: Vec<u32>,
    /// The variables that may be in conflict; every one that is, is listed.
    suspects: Vec<usize>,
    is_suspect: Vec<bool>,
    /// The assignments that conflicted with nothing when they were made.
    nodes: u64,
}

impl<'n, 'a, const WORDS: usize> MinConflicts<'n, 'a, WORDS> {
    pub(super) fn new(network: &'n mut Network<'a, WORDS>, seed: u64) -> Self {
        let mut neighbours = vec![Vec::new(); network.cells.len()];
        for &cell in &network.variables {
            neighbours[cell]
                .extend(network.topology.peers(cell).filter(|&peer| network.is_unassigned(peer)));
        }
        Self {
            random: Random::new(&[seed]),
            neighbours,
            weights: vec![0; network.cells.len() * network.size()],
            suspects: Vec::new(),
            is_suspect: vec![false; network.cells.len()],
            nodes: 0,
            network,
        }
    }

    pub(super) fn counters(&self) -> Counters {
        Counters { nodes: Some(self.nodes), backtracks: None, ..self.network.counters() }
    }

    /// Returns only with a solution or at a limit.
    pub(super) fn search(&mut self) -> Result<&[u16], Limit> {
        // A value that conflicts with a given is never worth trying.
        self.network.infer_from_givens(Inference::ForwardChecking).map_err(
            |failure| match failure {
                Failure::WipeOut(_) => Limit::Effort,
                Failure::GaveUp(limit) => limit,
            },
        )?;
        loop {
            self.restart()?;
            for _ in 0..=STEPS_PER_VARIABLE_BEFORE_RESTART * self.network.variables.len() {
                if self.suspects.is_empty() {
                    return Ok(&self.network.cells);
                }
                let cell = self.suspects.swap_remove(self.random.below(self.suspects.len()));
                self.is_suspect[cell] = false;
                self.repair(cell)?;
            }
        }
    }

    /// A greedy assignment, in random order.
    fn restart(&mut self) -> Result<(), Limit> {
        let mut order = self.network.variables.clone();
        self.random.shuffle(&mut order);
        self.weights.fill(0);
        order.iter().for_each(|&cell| self.network.cells[cell] = 0);
        order.into_iter().try_for_each(|cell| self.repair(cell))
    }

    fn repair(&mut self, cell: usize) -> Result<(), Limit> {
        let current = self.network.digit_at(cell);
        let mut best = None;
        if let Some(digit) = current {
            match self.cost(cell, digit)? {
                0 => return Ok(()),
                cost => best = Some((cost, digit)),
            }
        }
        let (cost_before, mut ties) = (best.map(|(cost, _)| cost), 1);
        for digit in self.network.domains[cell].iter().filter(|&digit| Some(digit) != current) {
            let cost = self.cost(cell, digit)?;
            ties = match best {
                Some((least, _)) if cost > least => continue,
                Some((least, _)) if cost == least => ties + 1,
                _ => 1,
            };
            if self.random.below(ties) == 0 {
                best = Some((cost, digit));
            }
        }
        let Some((cost, digit)) = best else { return Err(Limit::Effort) };
        if let Some(stuck) = current
            && Some(cost) == cost_before
        {
            self.weights[cell * self.network.size() + stuck] += 1;
        }
        if Some(digit) != current {
            self.network.cells[cell] = value_of(digit);
            self.network.report(Event::Assign, cell, digit);
            self.nodes += u64::from(cost == 0);
        }
        if cost > 0 {
            self.suspect(cell);
            for index in 0..self.neighbours[cell].len() {
                let peer = self.neighbours[cell][index];
                if let Some(other) = self.network.digit_at(peer)
                    && !self.network.check(digit, other)?
                {
                    self.suspect(peer);
                }
            }
        }
        Ok(())
    }

    /// The weight of the conflicts that `cell` would have with `digit`.
    fn cost(&mut self, cell: usize, digit: usize) -> Result<u32, Limit> {
        let (size, mut cost) = (self.network.size(), 0);
        for &peer in &self.neighbours[cell] {
            if let Some(other) = self.network.digit_at(peer)
                && !self.network.check(digit, other)?
            {
                cost += 1 + self.weights[cell * size + digit] + self.weights[peer * size + digit];
            }
        }
        Ok(cost)
    }

    fn suspect(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_suspect[cell], true) {
            self.suspects.push(cell);
        }
    }
}
