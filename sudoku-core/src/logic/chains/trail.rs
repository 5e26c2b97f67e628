//! The statements that follow from one assumption, in order, and what each rests on.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::logic::chain::{Link, Reason, Statement};
use crate::logic::classic::formations::Formation;
use crate::logic::deduction::Deduction;
use crate::logic::geometry::{CANDIDATES, Candidate, CandidateSet, Group};

/// Statements go by their places in the trail.
pub(super) struct Trail {
    pub(super) entries: Vec<Entry>,
    /// The offs and the ons, without the statement that made a contradiction.
    pub(super) known: [CandidateSet; 2],
    /// The two sides of the contradiction that ended it.
    pub(super) conflict: Option<[usize; 2]>,
    pub(super) findings: Vec<Finding>,
    /// The entries' lists of what they rest on, end to end.
    premises: Vec<u16>,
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

#[derive(Clone)]
pub(super) enum Basis {
    Assumed,
    ExcludedBy(u16),
    LastIn(Group, Range<u16>),
    Finding(u16),
}

/// A deduction on the working board.
pub(super) struct Finding {
    pub(super) source: Source,
    pub(super) premises: Vec<u16>,
}

pub(super) enum Source {
    Formation(Formation, CandidateSet),
    Chain(Arc<Deduction>, InnerChain),
}

/// Branches that meet the same inner chain count it once, and tell it by a hash of its statements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InnerChain {
    pub(super) hash: u64,
    pub(super) complexity: u32,
}

impl Trail {
    pub(super) fn new(assumption: Statement) -> Self {
        let mut trail = Self {
            entries: Vec::with_capacity(120),
            known: [CandidateSet::EMPTY; 2],
            conflict: None,
            findings: Vec::new(),
            premises: Vec::with_capacity(128),
            places: [0; CANDIDATES],
        };
        trail.add(assumption, Basis::Assumed, 1);
        trail
    }

    #[inline]
    pub(super) fn knows(&self, statement: Statement) -> bool {
        self.known[usize::from(statement.is_on)].contains(statement.candidate)
    }

    /// The place of what is known about a candidate.
    #[inline]
    pub(super) fn place_of(&self, candidate: Candidate) -> usize {
        self.places[candidate.index()].into()
    }

    /// Adds a statement that is not known yet. False if its opposite is.
    #[inline]
    pub(super) fn add(&mut self, statement: Statement, basis: Basis, depth: u16) -> bool {
        let place = self.entries.len();
        self.entries.push(Entry { statement, basis, depth, size: Cell::new(0) });
        if self.knows(statement.opposite()) {
            self.conflict = Some([self.place_of(statement.candidate), place]);
            return false;
        }
        self.known[usize::from(statement.is_on)].insert(statement.candidate);
        self.places[statement.candidate.index()] = place as u16;
        true
    }

    /// Notes that some known offs are the premises of an on.
    #[inline]
    pub(super) fn list_premises(&mut self, offs: impl Iterator<Item = Candidate>) -> Range<u16> {
        let start = self.premises.len() as u16;
        offs.for_each(|off| self.premises.push(self.places[off.index()]));
        start..self.premises.len() as u16
    }

    #[inline]
    fn premises_of(&self, place: usize) -> &[u16] {
        match &self.entries[place].basis {
            Basis::Assumed => &[],
            Basis::ExcludedBy(on) => std::slice::from_ref(on),
            Basis::LastIn(_, list) => &self.premises[list.start.into()..list.end.into()],
            Basis::Finding(finding) => &self.findings[usize::from(*finding)].premises,
        }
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
                for &premise in self.premises_of(place) {
                    waiting[usize::from(premise / 64)] |= 1 << (premise % 64);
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
                Source::Chain(chain, _) => chain.clone(),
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
                && let Source::Chain(_, chain) = trail.findings[usize::from(finding)].source
            {
                chains.push(chain);
            }
        });
    }
    chains.sort_unstable();
    chains.into_iter().dedup().map(|chain| chain.complexity).sum()
}
