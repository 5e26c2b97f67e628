//! A chain as data: what is assumed, and each link from there to the conclusion.
//!
//! `Inner` is a deduction that a link rests on, which may be a chain itself.

use std::sync::Arc;

use super::geometry::{Candidate, Group};

/// That a candidate is true ("on") or false ("off").
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Statement {
    pub(super) candidate: Candidate,
    pub(super) is_on: bool,
}

impl Statement {
    pub(super) fn on(candidate: Candidate) -> Self {
        Self { candidate, is_on: true }
    }

    pub(super) fn off(candidate: Candidate) -> Self {
        Self { candidate, is_on: false }
    }

    pub(super) fn opposite(self) -> Self {
        Self { is_on: !self.is_on, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Chain<Inner> {
    pub(super) form: Form,
    /// Each starts with its assumption, and a link comes after all that it rests on.
    pub(super) branches: Vec<Vec<Link<Inner>>>,
    /// The number of statements, as the scale counts them.
    pub(super) complexity: u32,
}

/// How the branches prove the conclusion.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// One branch returns to its assumption, so its statements are all true or all false.
    Cycle,
    /// One branch makes this candidate both on and off, so its assumption is false.
    Contradiction(Candidate),
    /// The conclusion follows whether this candidate is on or off.
    Double(Candidate),
    /// The conclusion follows from each candidate of the group.
    Cases(Group),
}

#[derive(Clone, Debug)]
pub(super) struct Link<Inner> {
    pub(super) statement: Statement,
    pub(super) reason: Reason<Inner>,
}

#[derive(Clone, Debug)]
pub(super) enum Reason<Inner> {
    Assumed,
    /// Off, since this rival is on.
    ExcludedBy(Candidate),
    /// On, since the rest of the group is off.
    LastIn(Group),
    /// Off, by a deduction on the board as the branch has left it.
    Deduced(Arc<Inner>),
}

impl<Inner> Chain<Inner> {
    pub(super) fn links(&self) -> impl Iterator<Item = &Link<Inner>> {
        self.branches.iter().flatten()
    }

    /// The groups that must have lost their other candidates for the chain's own links to hold.
    pub(super) fn narrowed_groups(&self) -> impl Iterator<Item = Group> {
        let of_links = self.links().filter_map(|link| match link.reason {
            Reason::LastIn(group) => Some(group),
            _ => None,
        });
        of_links.chain(if let Form::Cases(group) = self.form { Some(group) } else { None })
    }
}
