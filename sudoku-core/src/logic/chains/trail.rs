//! The statements that follow from one assumption, in order, and what each rests on.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::inner::InnerChain;
use crate::logic::chain::{Link, Reason, Statement};
use crate::logic::classic::formations::Formation;
use crate::logic::deduction::Deduction;
use crate::logic::geometry::{CANDIDATES, Candidate, CandidateSet, Group};

/// The candidates that some statements say are off, and those that they say are on.
pub(super) type Statements = [CandidateSet; 2];

/// Statements go by their places in the trail.
pub(super) struct Trail {
    pub(super) entries: Vec<Entry>,
    /// The offs and the ons, without the statement that made a contradiction.
    pub(super) known: Statements,
    /// The two sides of the contradiction that ended it.
    pub(super) conflict: Option<[usize; 2]>,
    /// False if it was stopped although more may follow.
    pub(super) is_whole: bool,
    pub(super) findings: Vec<Finding>,
    places: [u16; CANDIDATES],
}

pub(super) struct Entry {
    pub(super) statement: Statement,
    pub(super) basis: Basis,
    /// The length of one way back to the assumption, which its size is no less than.
    pub(super) depth: u16,
    /// The number of statements that it rests on, with itself; 0 until that is needed.
    size: Cell<u16>,
}

#[derive(Clone, Copy)]
pub(super) enum Basis {
    Assumed,
    ExcludedBy(u16),
    /// With the members of the group that are off.
    LastIn(Group, u16),
    Finding(u16),
}

/// A deduction on the working board.
pub(super) struct Finding {
    pub(super) source: Source,
    pub(super) premises: Vec<u16>,
}

pub(super) enum Source {
    Formation(Formation, CandidateSet),
    Chain(Arc<InnerChain>),
}

impl Default for Trail {
    fn default() -> Self {
        let (known, places) = ([CandidateSet::EMPTY; 2], [0; CANDIDATES]);
        Self {
            entries: Vec::with_capacity(64),
            known,
            conflict: None,
            is_whole: true,
            findings: Vec::new(),
            places,
        }
    }
}

impl Trail {
    /// Starts again from an assumption.
    pub(super) fn assume(&mut self, assumption: Statement) {
        self.entries.clear();
        self.findings.clear();
        (self.known, self.conflict, self.is_whole) = ([CandidateSet::EMPTY; 2], None, true);
        self.add(assumption, Basis::Assumed, 1);
    }

    #[inline]
    pub(super) fn knows(&self, statement: Statement) -> bool {
        self.known[usize::from(statement.is_on)].contains(statement.candidate)
    }

    /// Whether some offs and ons are wanted, and all of them are known.
    pub(super) fn has(&self, wanted: Option<Statements>) -> bool {
        wanted
            .is_some_and(|[offs, ons]| ((offs - self.known[0]) | (ons - self.known[1])).is_empty())
    }

    /// The place of what is known about a candidate.
    #[inline]
    pub(super) fn place_of(&self, candidate: Candidate) -> usize {
        self.places[candidate.index()].into()
    }

    /// Adds a statement unless it is known. False if its opposite is.
    #[inline(always)]
    pub(super) fn add(&mut self, statement: Statement, basis: Basis, depth: u16) -> bool {
        let (place, is_new) = (self.entries.len(), !self.knows(statement));
        self.entries.push(Entry { statement, basis, depth, size: Cell::new(0) });
        if self.knows(statement.opposite()) {
            self.conflict = Some([self.place_of(statement.candidate), place]);
            return false;
        }
        // Taking the entry back costs less than a branch that cannot be predicted.
        self.entries.truncate(place + usize::from(is_new));
        self.known[usize::from(statement.is_on)].insert(statement.candidate);
        let own = &mut self.places[statement.candidate.index()];
        *own = std::hint::select_unpredictable(is_new, place as u16, *own);
        true
    }

    /// Visits `ends` and all that they rest on, the latest first.
    #[inline]
    fn trace(&self, ends: &[usize], mut visit: impl FnMut(usize)) {
        let mut waiting = [0_u64; CANDIDATES.div_ceil(64)];
        ends.iter().for_each(|end| waiting[end / 64] |= 1 << (end % 64));
        for word in (0..self.entries.len().div_ceil(64)).rev() {
            while let Some(bit) = waiting[word].checked_ilog2() {
                waiting[word] ^= 1 << bit;
                let place = word * 64 + bit as usize;
                visit(place);
                let mut add =
                    |premise: u16| waiting[usize::from(premise / 64)] |= 1 << (premise % 64);
                match self.entries[place].basis {
                    Basis::Assumed => {}
                    Basis::ExcludedBy(on) => add(on),
                    Basis::LastIn(group, offs) => {
                        group.members(offs).for_each(|off| add(self.places[off.index()]))
                    }
                    Basis::Finding(finding) => {
                        self.findings[usize::from(finding)].premises.iter().copied().for_each(add)
                    }
                }
            }
        }
    }

    pub(super) fn size(&self, place: usize) -> u32 {
        let entry = &self.entries[place];
        if let Basis::ExcludedBy(on) = entry.basis {
            return self.size(on.into()) + 1;
        }
        if entry.size.get() == 0 {
            let mut size = 0;
            self.trace(&[place], |_| size += 1);
            entry.size.set(size);
        }
        entry.size.get().into()
    }

    /// The links that lead to `ends`.
    pub(super) fn branch(&self, ends: &[usize]) -> Vec<Link<Deduction>> {
        let (mut places, mut deductions) = (Vec::new(), vec![None; self.findings.len()]);
        self.trace(ends, |place| places.push(place));
        let mut deduction = |finding: usize| {
            let spell_out = || match &self.findings[finding].source {
                Source::Formation(formation, removals) => Arc::new(formation.deduction(*removals)),
                Source::Chain(chain) => chain.deduction.clone(),
            };
            deductions[finding].get_or_insert_with(spell_out).clone()
        };
        let link = |place: usize| {
            let reason = match self.entries[place].basis {
                Basis::Assumed => Reason::Assumed,
                Basis::ExcludedBy(on) => {
                    Reason::ExcludedBy(self.entries[usize::from(on)].statement.candidate)
                }
                Basis::LastIn(group, _) => Reason::LastIn(group),
                Basis::Finding(finding) => Reason::Deduced(deduction(finding.into())),
            };
            Link { statement: self.entries[place].statement, reason }
        };
        places.into_iter().rev().map(link).collect()
    }
}

/// The complexity of the distinct inner chains under some statements.
pub(super) fn inner_complexity<'a>(ends: impl Iterator<Item = (&'a Trail, usize)>) -> u32 {
    let mut chains = Vec::new();
    for (trail, end) in ends.filter(|(trail, _)| !trail.findings.is_empty()) {
        trail.trace(&[end], |place| {
            if let Basis::Finding(finding) = trail.entries[place].basis
                && let Source::Chain(chain) = &trail.findings[usize::from(finding)].source
            {
                chains.push((chain.hash, chain.complexity));
            }
        });
    }
    chains.sort_unstable();
    chains.into_iter().dedup().map(|(_, complexity)| complexity).sum()
}
