//! A chain that is one link of another.

use std::hash::Hasher;
use std::sync::Arc;

use super::memo::QuickHasher;
use super::selection::Found;
use crate::logic::chain::{Form, Reason, Statement};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{CandidateSet, Group};

pub(super) struct InnerChain {
    pub(super) deduction: Arc<Deduction>,
    pub(super) removals: CandidateSet,
    pub(super) complexity: u32,
    /// Of its statements. Branches that meet the same chain tell it by this, and count it once.
    pub(super) hash: u64,
    /// It relies on the candidates that have been struck from these.
    pub(super) groups: Vec<Group>,
}

impl InnerChain {
    pub(super) fn new(Found { deduction, removals }: Found) -> Option<Self> {
        let Pattern::Chain(chain) = &deduction.pattern else { return None };
        let mut hasher = QuickHasher::default();
        for Statement { candidate, is_on } in chain.links().map(|link| link.statement) {
            hasher.write_u64(2 * candidate.index() as u64 + u64::from(is_on) + 1);
        }
        // A cycle is read in both directions, so its weak links count too.
        let reversed = chain.links().filter_map(|link| match (chain.form, &link.reason) {
            (Form::Cycle, Reason::ExcludedBy(on)) => on.group_shared_with(link.statement.candidate),
            _ => None,
        });
        let groups = chain.narrowed_groups().chain(reversed).collect();
        let (complexity, hash) = (chain.complexity, hasher.finish());
        Some(Self { deduction: Arc::new(deduction), removals, complexity, hash, groups })
    }
}
