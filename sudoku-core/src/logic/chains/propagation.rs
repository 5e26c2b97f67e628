//! The propagation from one assumption, in the scale's order.
//!
//! An on is expanded before any off, and offs are expanded in the order in which they were found.
//! It stops at the first statement whose opposite is known.

use std::sync::Arc;

use super::inner::InnerChain;
use super::trail::{Basis, Finding, Source, Statements, Trail, inner_complexity};
use crate::logic::chain::Statement;
use crate::logic::classic::board::Board;
use crate::logic::classic::changes::Changes;
use crate::logic::classic::formations::{self, Formation};
use crate::logic::geometry::{Candidate, CandidateSet, GROUPS, Group, bits, is_single};

/// Which links a propagation follows.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// Whether an off is struck from the working board, where that can make new links.
    pub(super) are_dynamic: bool,
    pub(super) are_in_cells: bool,
}

pub(super) struct Propagation<'a> {
    start: &'a Board,
    pub(super) working: Board,
    trail: &'a mut Trail,
    links: Links,
    /// For each group, whether a member is on.
    is_settled: [bool; GROUPS],
    /// The place of the first statement that has not had its turn.
    next: usize,
    /// For each rule of formations, what has changed since it last looked.
    unseen: [Changes; 4],
}

impl<'a> Propagation<'a> {
    #[inline(always)]
    pub(super) fn new(start: &'a Board, trail: &'a mut Trail, links: Links) -> Self {
        Self {
            start,
            working: start.clone(),
            trail,
            links,
            is_settled: [false; GROUPS],
            next: 0,
            unseen: Default::default(),
        }
    }

    pub(super) fn assume(&mut self, assumption: Statement) {
        self.trail.assume(assumption);
        if assumption.is_on {
            self.expand_on(0);
        }
    }

    /// Follows the links, up to offs of depth `deepest`. False if it ends in a contradiction or
    /// is cut short.
    pub(super) fn follow_links(&mut self, deepest: u32) -> bool {
        while let Some(entry) = self.trail.entries.get(self.next) {
            let (statement, depth) = (entry.statement, entry.depth);
            self.next += 1;
            if !statement.is_on
                && (u32::from(depth) > deepest || !self.expand_off(statement.candidate, depth))
            {
                return false;
            }
        }
        true
    }

    #[inline]
    fn expand_off(&mut self, candidate: Candidate, depth: u16) -> bool {
        let slots = candidate.slots();
        let others = slots.map(|(group, bit)| self.working.mask(group) & !bit);
        if self.links.are_dynamic {
            self.working.strike(candidate);
        }
        let has_new_single =
            |slot: usize| is_single(others[slot]) & !self.is_settled[slots[slot].0.index()];
        let singles = (0..4).fold(0, |all, slot| all | u8::from(has_new_single(slot)) << slot);
        let first_on = self.trail.entries.len();
        for slot in bits(singles & !u8::from(!self.links.are_in_cells)) {
            let (group, last) = (slots[slot % 4].0, others[slot % 4]);
            let basis = Basis::LastIn(group, self.start.mask(group) & !last);
            if !self.trail.add(Statement::on(group.first(last)), basis, depth + 1) {
                return false;
            }
        }
        (first_on..self.trail.entries.len()).all(|place| self.expand_on(place))
    }

    #[inline]
    fn expand_on(&mut self, place: usize) -> bool {
        let entry = &self.trail.entries[place];
        let depth = entry.depth + 1;
        entry
            .statement
            .candidate
            .slots()
            .iter()
            .for_each(|(group, _)| self.is_settled[group.index()] = true);
        let mut offs = self
            .working
            .rivals(entry.statement.candidate, self.links.are_in_cells)
            .map(Statement::off);
        offs.all(|off| self.trail.add(off, Basis::ExcludedBy(place as u16), depth))
    }

    /// Ends the trail for now if it has the `wanted` statements, and says whether it has.
    pub(super) fn stop_if_it_has(&mut self, wanted: Option<Statements>) -> bool {
        self.trail.is_whole = !self.trail.has(wanted);
        !self.trail.is_whole
    }

    /// Adds the findings of the first rule of formations that has any. False if none has.
    pub(super) fn add_formations(&mut self) -> bool {
        let (changes, mut found) = (self.working.take_changes(), Vec::new());
        self.unseen.iter_mut().for_each(|unseen| unseen.add(changes));
        for (rule, unseen) in self.unseen.iter_mut().enumerate() {
            let (board, changes) = (&self.working, std::mem::take(unseen));
            let collect = &mut |formation: Formation| {
                found.push(formation);
                None::<()>
            };
            match rule {
                0 => formations::locked(board, changes, collect),
                1 => formations::hidden::<2, _>(board, changes, collect),
                2 => formations::naked::<2, _>(board, changes, collect),
                _ => formations::fish::<2, _>(board, changes, collect),
            };
            if !found.is_empty() {
                break;
            }
        }
        for formation in found {
            let removals = formation.removals(&self.working);
            self.add_finding(
                Source::Formation(formation, removals),
                formation.obstacles(self.start),
                removals,
            );
        }
        self.next < self.trail.entries.len()
    }

    /// Adds inner chains. The result is the least complexity of their offs, if they have any.
    pub(super) fn add_chains(&mut self, chains: &[Arc<InnerChain>]) -> Option<u32> {
        for chain in chains {
            let struck =
                |&group: &Group| group.members(self.start.mask(group) & !self.working.mask(group));
            let premises = chain.groups.iter().flat_map(struck).collect();
            self.add_finding(Source::Chain(chain.clone()), premises, chain.removals);
        }
        let complexity =
            |place| self.trail.size(place) + inner_complexity([(&*self.trail, place)].into_iter());
        (self.next..self.trail.entries.len()).map(complexity).min()
    }

    /// A finding counts only if it relies on a struck candidate.
    fn add_finding(&mut self, source: Source, premises: CandidateSet, removals: CandidateSet) {
        let (new, trail) = (removals - self.trail.known[0], &mut *self.trail);
        if new.is_empty() {
            return;
        }
        let premises: Vec<u16> = premises.iter().map(|off| trail.place_of(off) as u16).collect();
        let Some(depth) =
            premises.iter().map(|&place| trail.entries[usize::from(place)].depth).max()
        else {
            return;
        };
        let basis = Basis::Finding(trail.findings.len() as u16);
        trail.findings.push(Finding { source, premises });
        // A candidate that is on has no rivals left, so no finding contradicts it.
        new.iter().for_each(|candidate| _ = trail.add(Statement::off(candidate), basis, depth + 1));
    }
}
