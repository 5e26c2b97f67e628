//! The current assignment, the reason for each part of it, and propagation.
//!
//! Groups propagate natively, with no clauses: placing a candidate rules out its mates at once,
//! and the last open member of an exact group is placed. So the only conflicts are such a group
//! with no open member, and a false clause.

use std::iter::zip;

use super::clauses::{ClauseId, Clauses, Literal, Watch};
use crate::model::{Cover, Group, Var};
use crate::support::Set;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A decision, or the other branch of one that is exhausted.
    None,
    /// Ruled out by this placed mate.
    Mate(Var),
    /// Placed as the last open member of this group.
    LastOf(Group),
    Clause(ClauseId),
}

#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Empty(Group),
    Clause(ClauseId),
}

#[derive(Clone, Copy)]
pub(super) struct Assigned {
    pub(super) reason: Reason,
    pub(super) level: u32,
}

pub(super) struct Trail<'a, const WORDS: usize> {
    pub(super) cover: &'a Cover,
    pub(super) clauses: Clauses,
    /// For each literal, whether it is true.
    truth: Vec<bool>,
    assigned: Vec<Assigned>,
    /// For each group, the slots of the members that are not ruled out.
    open: Vec<Set<WORDS>>,
    /// The true literals, in the order in which they became so.
    pub(super) literals: Vec<Literal>,
    /// How many of them the clauses have been told of.
    propagated: usize,
    /// `scarce[seen..queued]` are the groups down to one open member or none, yet to be handled.
    scarce: Vec<Group>,
    seen: usize,
    queued: usize,
    /// For each decision level above 0, where it starts in `literals`.
    level_starts: Vec<usize>,
}

impl<'a, const WORDS: usize> Trail<'a, WORDS> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        let groups = 0..cover.group_count() as Group;
        let mut trail = Self {
            cover,
            clauses: Clauses::new(cover.var_count()),
            truth: vec![false; 2 * cover.var_count()],
            assigned: vec![Assigned { reason: Reason::None, level: 0 }; cover.var_count()],
            open: groups.clone().map(|group| Set::below(cover.members(group).len())).collect(),
            literals: Vec::with_capacity(cover.var_count()),
            propagated: 0,
            scarce: vec![0; 2 * cover.group_count() + 1],
            seen: 0,
            queued: 0,
            level_starts: Vec::new(),
        };
        groups
            .filter(|&group| cover.is_exact(group))
            .for_each(|group| trail.queue_if_scarce(group));
        trail
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.truth[literal.index()]
    }

    #[inline]
    pub(super) fn is_placed(&self, var: Var) -> bool {
        self.is_true(Literal::new(var, true))
    }

    #[inline]
    pub(super) fn is_free(&self, var: Var) -> bool {
        !(self.is_placed(var) | self.is_true(Literal::new(var, false)))
    }

    pub(super) fn is_complete(&self) -> bool {
        self.literals.len() == self.cover.var_count()
    }

    #[inline]
    pub(super) fn assigned(&self, var: Var) -> Assigned {
        self.assigned[var as usize]
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// The true literals of `level` and those below it.
    pub(super) fn up_to(&self, level: u32) -> &[Literal] {
        &self.literals
            [..self.level_starts.get(level as usize).copied().unwrap_or(self.literals.len())]
    }

    pub(super) fn last_decision(&self) -> Option<Literal> {
        self.level_starts.last().map(|&start| self.literals[start])
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len());
        self.assign(literal, Reason::None);
    }

    /// The variable must be free.
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        // Most boards have only the main groups, and get a copy that never asks about others.
        match self.cover.has_further() {
            true => self.assign_in::<true>(literal, reason),
            false => self.assign_in::<false>(literal, reason),
        }
    }

    fn assign_in<const HAS_FURTHER: bool>(&mut self, literal: Literal, reason: Reason) {
        let var = literal.var();
        if !literal.is_placed() {
            return self.rule_out::<HAS_FURTHER>(var, reason);
        }
        self.record(literal, reason);
        let placement = self.cover.placement(var);
        let further = if HAS_FURTHER { self.cover.further(var) } else { &[] };
        for (group, own) in zip(placement.groups, placement.slots).chain(further.iter().copied()) {
            let members = self.cover.members(group);
            for slot in (self.open[group as usize] - Set::only(own.into())).iter() {
                self.rule_out::<HAS_FURTHER>(members[slot], Reason::Mate(var));
            }
        }
    }

    #[inline(always)]
    fn rule_out<const HAS_FURTHER: bool>(&mut self, var: Var, reason: Reason) {
        self.record(Literal::new(var, false), reason);
        let placement = *self.cover.placement(var);
        let (open, scarce, mut queued) = (&mut self.open[..], &mut self.scarce[..], self.queued);
        // As in `queue_if_scarce`, but with the count in a register.
        for (group, slot) in zip(placement.groups, placement.slots) {
            let members = &mut open[group as usize];
            members.remove(slot.into());
            scarce[queued] = group;
            queued += usize::from(!members.has_several());
        }
        self.queued = queued;
        for &(group, slot) in if HAS_FURTHER { self.cover.further(var) } else { &[] } {
            self.open[group as usize].remove(slot.into());
            if self.cover.is_exact(group) {
                self.queue_if_scarce(group);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        self.truth[literal.index()] = true;
        self.assigned[literal.var() as usize] = Assigned { reason, level: self.level() };
        self.literals.push(literal);
    }

    /// Without a branch, since the outcome cannot be predicted.
    #[inline(always)]
    fn queue_if_scarce(&mut self, group: Group) {
        self.scarce[self.queued] = group;
        self.queued += usize::from(!self.open[group as usize].has_several());
    }

    /// Undoes the levels above `level`, and tells `on_free` of each variable.
    pub(super) fn backtrack(&mut self, level: u32, mut on_free: impl FnMut(Var)) {
        if level == self.level() {
            return;
        }
        let kept = self.up_to(level).len();
        let (cover, truth, open) = (self.cover, &mut self.truth[..], &mut self.open[..]);
        let undone = &self.literals[kept..];
        for literal in undone {
            truth[literal.index()] = false;
            let placement = cover.placement(literal.var());
            for (group, slot) in zip(placement.groups, placement.slots) {
                open[group as usize].insert(slot.into());
            }
            on_free(literal.var());
        }
        if cover.has_further() {
            for &(group, slot) in undone.iter().flat_map(|literal| cover.further(literal.var())) {
                open[group as usize].insert(slot.into());
            }
        }
        self.literals.truncate(kept);
        self.level_starts.truncate(level as usize);
        (self.propagated, self.seen, self.queued) = (kept, 0, 0);
    }

    /// Groups go first, as they are cheaper than clauses.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.propagate_groups()?;
            let unseen = &self.literals[self.propagated..];
            let Some(offset) = unseen.iter().position(|&literal| self.clauses.is_watched(!literal))
            else {
                self.propagated = self.literals.len();
                return Ok(());
            };
            self.propagated += offset + 1;
            self.visit_clauses(!unseen[offset])?;
        }
    }

    fn propagate_groups(&mut self) -> Result<(), Conflict> {
        while self.seen < self.queued {
            let group = self.scarce[self.seen];
            self.seen += 1;
            let slot = self.open[group as usize].first().ok_or(Conflict::Empty(group))?;
            let last = self.cover.member(group, slot);
            if !self.is_placed(last) {
                self.assign(Literal::new(last, true), Reason::LastOf(group));
            }
        }
        (self.seen, self.queued) = (0, 0);
        Ok(())
    }

    /// Finds each clause that watches `falsified` another literal to watch, or else acts on it.
    fn visit_clauses(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let mut watches = std::mem::take(self.clauses.watches(falsified));
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if self.is_true(watch.blocker) || outcome.is_err() {
                return true;
            }
            let literals = self.clauses.get_mut(watch.clause);
            let other = if literals[0] == falsified { literals[1] } else { literals[0] };
            watch.blocker = other;
            if self.truth[other.index()] {
                return true;
            }
            if let Some(at) = (2..literals.len()).find(|&at| !self.truth[(!literals[at]).index()]) {
                let replacement = std::mem::replace(&mut literals[at], falsified);
                literals[..2].copy_from_slice(&[other, replacement]);
                self.clauses
                    .watches(replacement)
                    .push(Watch { clause: watch.clause, blocker: other });
                return false;
            }
            if self.is_true(!other) {
                outcome = Err(Conflict::Clause(watch.clause));
            } else {
                self.assign(other, Reason::Clause(watch.clause));
            }
            true
        });
        *self.clauses.watches(falsified) = watches;
        outcome
    }

    pub(super) fn reduce_clauses(&mut self) {
        let is_free = |var: usize| !(self.truth[2 * var] | self.truth[2 * var + 1]);
        let reasons =
            self.assigned.iter_mut().enumerate().filter_map(|(var, assigned)| match &mut assigned
                .reason
            {
                Reason::Clause(clause) if !is_free(var) => Some(clause),
                _ => None,
            });
        self.clauses.reduce(reasons.collect());
    }
}
