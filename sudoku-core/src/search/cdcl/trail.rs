//! The current assignment, the reason for each part of it, and propagation.
//!
//! Groups propagate natively, with no clauses: placing a candidate rules out its mates at once,
//! and the last open member of an exact group is placed. So the only conflicts are such a group
//! with no open member, and a false clause.

use std::iter::zip;

use super::clauses::{ClauseId, Clauses, Literal, Watch};
use super::tally::GroupTally;
use crate::model::{Cover, Group, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A decision, or the other branch of one that is exhausted.
    None,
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

/// A length of `literals`, and one of `ruled_out`.
#[derive(Clone, Copy, Default)]
struct Position {
    literals: usize,
    ruled_out: usize,
}

pub(super) struct Trail<'a> {
    pub(super) cover: &'a Cover,
    pub(super) clauses: Clauses,
    /// For each literal, whether it is true.
    truth: Vec<bool>,
    /// For each assigned variable, the placed mate that ruled it out, or else itself.
    origins: Vec<Var>,
    /// For each variable that is its own origin.
    assigned: Vec<Assigned>,
    pub(super) tallies: Vec<GroupTally>,
    /// The true literals that are their own origins, in the order in which they became so.
    pub(super) literals: Vec<Literal>,
    /// `ruled_out[..ruled_out_count]` are the false variables, whatever their origins.
    ruled_out: Vec<Var>,
    ruled_out_count: usize,
    /// How much the clauses have been told of.
    propagated: Position,
    /// `scarce[seen..queued]` are the groups down to one open member or none, yet to be handled.
    scarce: Vec<Group>,
    seen: usize,
    queued: usize,
    /// For each decision level above 0, where it starts.
    level_starts: Vec<Position>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        let (vars, groups) = (cover.var_count(), 0..cover.group_count() as Group);
        let tally = |group| {
            let start =
                if cover.is_exact(group) { GroupTally::EMPTY } else { GroupTally::SATISFIED };
            cover
                .members(group)
                .iter()
                .map(|&var| GroupTally::of(var))
                .fold(start, GroupTally::plus)
        };
        let mut trail = Self {
            cover,
            clauses: Clauses::new(vars),
            truth: vec![false; 2 * vars],
            origins: vec![0; vars],
            assigned: vec![Assigned { reason: Reason::None, level: 0 }; vars],
            tallies: groups.clone().map(tally).collect(),
            literals: Vec::new(),
            ruled_out: vec![0; vars + 1],
            ruled_out_count: 0,
            propagated: Position::default(),
            scarce: vec![0; 2 * cover.group_count() + 4],
            seen: 0,
            queued: 0,
            level_starts: Vec::new(),
        };
        groups.for_each(|group| trail.queue_if_scarce(group));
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

    /// Whether every cell has a value, once propagation has found no conflict.
    pub(super) fn is_complete(&self) -> bool {
        self.ruled_out_count + self.cover.blanks() == self.cover.var_count()
    }

    #[inline]
    pub(super) fn origin(&self, var: Var) -> Var {
        self.origins[var as usize]
    }

    #[inline]
    pub(super) fn assigned(&self, origin: Var) -> Assigned {
        self.assigned[origin as usize]
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// The `literals` of the levels below the current one.
    pub(super) fn before_last_decision(&self) -> &[Literal] {
        &self.literals[..self.level_starts.last().map_or(0, |start| start.literals)]
    }

    pub(super) fn last_decision(&self) -> Option<Literal> {
        self.level_starts.last().map(|start| self.literals[start.literals])
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        let start = Position { literals: self.literals.len(), ruled_out: self.ruled_out_count };
        self.level_starts.push(start);
        self.assign(literal, Reason::None);
    }

    /// The variable must be free.
    #[inline(always)]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        let (var, first) = (literal.var(), self.ruled_out_count);
        self.origins[var as usize] = var;
        self.assigned[var as usize] = Assigned { reason, level: self.level() };
        self.literals.push(literal);
        if literal.is_placed() {
            self.rule_out_mates(var);
            for group in self.cover.placement(var).groups {
                self.tallies[group as usize] =
                    self.tallies[group as usize].plus(GroupTally::SATISFIED);
            }
        } else {
            self.ruled_out[first] = var;
            self.ruled_out_count += 1;
        }
        self.truth[literal.index()] = true;
        self.take_from_groups(first, var);
    }

    /// Makes false and lists those that are free, without a branch for each.
    #[inline(always)]
    fn rule_out_mates(&mut self, var: Var) {
        let (truth, list) = (&mut self.truth[..], &mut self.ruled_out[..]);
        let (mut count, is_false) = (self.ruled_out_count, |var| Literal::new(var, false).index());
        // It is among the members too, and passes for false to stay off the list.
        truth[is_false(var)] = true;
        for groups in [&self.cover.placement(var).groups, self.cover.further(var)] {
            for &group in groups {
                for &member in self.cover.members(group) {
                    list[count] = member;
                    count += usize::from(!std::mem::replace(&mut truth[is_false(member)], true));
                }
            }
        }
        truth[is_false(var)] = false;
        self.ruled_out_count = count;
    }

    /// Updates the groups of the variables that `origin` has listed from `first` on.
    #[inline(always)]
    fn take_from_groups(&mut self, first: usize, origin: Var) {
        let (tallies, scarce, mut queued) =
            (&mut self.tallies[..], &mut self.scarce[..], self.queued);
        for &var in &self.ruled_out[first..self.ruled_out_count] {
            self.origins[var as usize] = origin;
            // As in `queue_if_scarce`, but with the count in a register.
            let (places, mut count) = (&mut scarce[queued..queued + 4], 0);
            for &group in &self.cover.placement(var).groups {
                let tally = &mut tallies[group as usize];
                *tally = tally.minus(GroupTally::of(var));
                places[count] = group;
                count += usize::from(tally.is_scarce());
            }
            queued += count;
        }
        self.queued = queued;
        if self.cover.has_further() {
            for at in first..self.ruled_out_count {
                let var = self.ruled_out[at];
                for &group in self.cover.further(var) {
                    self.tallies[group as usize] =
                        self.tallies[group as usize].minus(GroupTally::of(var));
                    self.queue_if_scarce(group);
                }
            }
        }
    }

    /// Without a branch, since the outcome cannot be predicted.
    #[inline(always)]
    fn queue_if_scarce(&mut self, group: Group) {
        self.scarce[self.queued] = group;
        self.queued += usize::from(self.tallies[group as usize].is_scarce());
    }

    /// Undoes the levels above `level`.
    pub(super) fn backtrack(&mut self, level: u32) {
        let Some(&kept) = self.level_starts.get(level as usize) else { return };
        let (cover, truth, tallies) = (self.cover, &mut self.truth[..], &mut self.tallies[..]);
        for literal in self.literals.drain(kept.literals..).filter(|literal| literal.is_placed()) {
            truth[literal.index()] = false;
            for group in cover.placement(literal.var()).groups {
                tallies[group as usize] = tallies[group as usize].minus(GroupTally::SATISFIED);
            }
        }
        for &var in &self.ruled_out[kept.ruled_out..self.ruled_out_count] {
            truth[Literal::new(var, false).index()] = false;
            cover.groups_of(var).for_each(|group| {
                tallies[group as usize] = tallies[group as usize].plus(GroupTally::of(var));
            });
        }
        self.level_starts.truncate(level as usize);
        (self.ruled_out_count, self.propagated) = (kept.ruled_out, kept);
        (self.seen, self.queued) = (0, 0);
    }

    /// Groups go first, as they are cheaper than clauses.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.propagate_groups()?;
            let Some(falsified) = self.next_watched() else { return Ok(()) };
            self.visit_clauses(falsified)?;
        }
    }

    /// The next false literal that some clause watches.
    fn next_watched(&mut self) -> Option<Literal> {
        let Position { literals, ruled_out } = &mut self.propagated;
        let opposites = self.literals[*literals..].iter().map(|&literal| !literal);
        let placements = self.ruled_out[*ruled_out..self.ruled_out_count]
            .iter()
            .map(|&var| Literal::new(var, true));
        (opposites.inspect(|_| *literals += 1).chain(placements.inspect(|_| *ruled_out += 1)))
            .find(|&literal| self.clauses.is_watched(literal))
    }

    fn propagate_groups(&mut self) -> Result<(), Conflict> {
        while self.seen < self.queued {
            let group = self.scarce[self.seen];
            self.seen += 1;
            let tally = self.tallies[group as usize];
            match tally.count() {
                0 => return Err(Conflict::Empty(group)),
                // A further group is not told that it is satisfied.
                1 if !self.is_placed(tally.last()) => {
                    self.assign(Literal::new(tally.last(), true), Reason::LastOf(group))
                }
                _ => {}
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
        let mut is_on_trail = vec![false; self.assigned.len()];
        self.literals.iter().for_each(|literal| is_on_trail[literal.var() as usize] = true);
        let reasons = zip(&mut self.assigned, is_on_trail).filter_map(|own| match own {
            (Assigned { reason: Reason::Clause(clause), .. }, true) => Some(clause),
            _ => None,
        });
        self.clauses.reduce(reasons.collect());
    }
}
