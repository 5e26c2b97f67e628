//! The learned clauses. The first two literals of each are watched.

use std::ops::Not;

use crate::model::Var;

/// A variable, and whether it is placed or ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub(super) fn new(var: Var, is_placed: bool) -> Self {
        Self(var << 1 | u32::from(is_placed))
    }

    #[inline]
    pub(super) fn var(self) -> Var {
        self.0 >> 1
    }

    #[inline]
    pub(super) fn is_placed(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) type ClauseId = u32;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    pub(super) blocker: Literal,
}

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    length: u32,
    /// The number of decision levels among its literals when it was learned. Few is good.
    glue: u32,
}

pub(super) struct Clauses {
    headers: Vec<Header>,
    literals: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false; empty until one is learned.
    watches: Vec<Vec<Watch>>,
    var_count: usize,
    capacity: usize,
}

impl Clauses {
    const FIRST_CAPACITY: usize = if cfg!(test) { 30 } else { 2000 };
    const MAX_CAPACITY: usize = 30_000;
    const MAX_LITERALS: usize = 8 << 20;

    pub(super) fn new(var_count: usize) -> Self {
        Self {
            headers: Vec::new(),
            literals: Vec::new(),
            watches: Vec::new(),
            var_count,
            capacity: Self::FIRST_CAPACITY,
        }
    }

    #[inline]
    pub(super) fn get(&self, clause: ClauseId) -> &[Literal] {
        let Header { start, length, .. } = self.headers[clause as usize];
        &self.literals[start as usize..][..length as usize]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, clause: ClauseId) -> &mut [Literal] {
        let Header { start, length, .. } = self.headers[clause as usize];
        &mut self.literals[start as usize..][..length as usize]
    }

    #[inline]
    pub(super) fn is_watched(&self, literal: Literal) -> bool {
        self.watches.get(literal.index()).is_some_and(|watches| !watches.is_empty())
    }

    #[inline]
    pub(super) fn watches(&mut self, literal: Literal) -> &mut Vec<Watch> {
        &mut self.watches[literal.index()]
    }

    /// Adds a clause of two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let clause = self.headers.len() as ClauseId;
        self.headers.push(Header {
            start: self.literals.len() as u32,
            length: literals.len() as u32,
            glue,
        });
        self.literals.extend_from_slice(literals);
        self.watches.resize(2 * self.var_count, Vec::new());
        self.watches(literals[0]).push(Watch { clause, blocker: literals[1] });
        self.watches(literals[1]).push(Watch { clause, blocker: literals[0] });
        clause
    }

    pub(super) fn is_full(&self) -> bool {
        self.headers.len() >= self.capacity || self.literals.len() >= Self::MAX_LITERALS
    }

    /// Keeps the better half, and the clauses in use as `reasons`, which it renumbers.
    pub(super) fn reduce(&mut self, reasons: Vec<&mut ClauseId>) {
        let (headers, literals) =
            (std::mem::take(&mut self.headers), std::mem::take(&mut self.literals));
        self.watches.iter_mut().for_each(Vec::clear);
        self.capacity =
            Self::MAX_CAPACITY.min(self.capacity + self.capacity / 8).max(4 * reasons.len());

        let mut new_ids = vec![None; headers.len()];
        let mut keep = |old: usize| {
            let Header { start, length, glue } = headers[old];
            *new_ids[old].get_or_insert_with(|| {
                self.add(&literals[start as usize..][..length as usize], glue)
            })
        };
        let mut by_merit: Vec<usize> = (0..headers.len()).rev().collect();
        by_merit.sort_by_key(|&old| (headers[old].glue, headers[old].length));
        for &old in &by_merit[..headers.len() / 2] {
            keep(old);
        }
        for reason in reasons {
            *reason = keep(*reason as usize);
        }
    }
}
