//! Forward checking, partial look-ahead and arc consistency.

use std::collections::VecDeque;

use super::network::Network;
use super::strategy::Inference;
use crate::support::{Limit, Set};

/// Why propagation stopped early.
pub(super) enum Failure {
    /// This cell has no value left.
    WipeOut(usize),
    GaveUp(Limit),
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::GaveUp(limit)
    }
}

impl<const WORDS: usize> Network<'_, WORDS> {
    /// Propagates the givens, before any assignment.
    pub(super) fn infer_from_givens(&mut self, inference: Inference) -> Result<(), Failure> {
        if inference == Inference::None {
            return Ok(());
        }
        for index in 0..self.variables.len() {
            let cell = self.variables[index];
            if self.domains[cell].is_empty() {
                return Err(Failure::WipeOut(cell));
            }
            for peer in self.topology.peers(cell) {
                if let Some(given) = self.digit_at(peer) {
                    self.revise(cell, Set::only(given))?;
                }
            }
        }
        self.look_further(inference, |network| network.variables.clone())
    }

    /// Propagates the assignment just made.
    pub(super) fn infer(
        &mut self,
        inference: Inference,
        cell: usize,
        digit: usize,
    ) -> Result<(), Failure> {
        if inference == Inference::None {
            return Ok(());
        }
        let checkpoint = self.checkpoint();
        for peer in self.topology.peers(cell) {
            if self.is_unassigned(peer) {
                self.revise(peer, Set::only(digit))?;
            }
        }
        self.look_further(inference, |network| network.pruned_since(checkpoint).collect())
    }

    fn look_further(
        &mut self,
        inference: Inference,
        changed: impl FnOnce(&Self) -> Vec<usize>,
    ) -> Result<(), Failure> {
        match inference {
            Inference::None | Inference::ForwardChecking => Ok(()),
            Inference::PartialLookAhead => self.directional_pass(),
            Inference::ArcConsistency => self.arc_consistency(changed(self).into()),
        }
    }

    /// In row-major order, each cell loses the values that some later cell cannot support.
    fn directional_pass(&mut self) -> Result<(), Failure> {
        for index in 0..self.variables.len() {
            let cell = self.variables[index];
            if !self.is_unassigned(cell) {
                continue;
            }
            for later in self.topology.peers(cell).filter(|&peer| peer > cell) {
                if self.is_unassigned(later) {
                    self.revise(cell, self.domains[later])?;
                }
            }
        }
        Ok(())
    }

    /// AC-3. A cell in the queue stands for all the arcs into it.
    fn arc_consistency(&mut self, mut queue: VecDeque<usize>) -> Result<(), Failure> {
        let mut is_queued = vec![false; self.cells.len()];
        queue.iter().for_each(|&cell| is_queued[cell] = true);
        while let Some(changed) = queue.pop_front() {
            is_queued[changed] = false;
            for peer in self.topology.peers(changed) {
                if self.is_unassigned(peer)
                    && self.revise(peer, self.domains[changed])?
                    && !is_queued[peer]
                {
                    is_queued[peer] = true;
                    queue.push_back(peer);
                }
            }
        }
        Ok(())
    }

    /// Prunes each value of `cell` that none of a peer's `supports` allows, and returns whether
    /// there was one.
    fn revise(&mut self, cell: usize, supports: Set<WORDS>) -> Result<bool, Failure> {
        let before = self.domains[cell];
        'values: for digit in before.iter() {
            for support in supports.iter() {
                if self.check(digit, support)? {
                    continue 'values;
                }
            }
            self.prune(cell, digit);
        }
        match self.domains[cell] {
            after if after.is_empty() => Err(Failure::WipeOut(cell)),
            after => Ok(after != before),
        }
    }
}
