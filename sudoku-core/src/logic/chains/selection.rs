//! Which chains a stage prefers.

use crate::logic::chain::{Chain, Statement};
use crate::logic::classic::board::Board;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::geometry::{CANDIDATES, Candidate, CandidateSet, Group};
use crate::logic::rating::Rating;
use crate::logic::technique::Technique;

/// The kinds of chain, in the order that breaks a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Double,
    X,
    Y,
    Xy,
    Cell,
    Unit,
    Contradiction,
}

/// A chain's place in the order of preference. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// The bits of the rating as a sum of doubles. The scale compares those, rounding errors and
    /// all, and positive doubles are ordered as their bits are.
    sum: u64,
    pub(super) complexity: u32,
    kind: Kind,
    /// Where the scale's search would meet it, for a search that goes in another order.
    turn: u16,
    pub(super) rating: Rating,
}

impl Rank {
    const WORST: Self = Self {
        sum: u64::MAX,
        complexity: u32::MAX,
        kind: Kind::Contradiction,
        turn: 0,
        rating: Rating::MAX,
    };

    /// A tenth is added for each of 4, 6, 8, 12, 16, 24, ... that the complexity less two exceeds.
    pub(super) fn new(base: Rating, complexity: u32, kind: Kind) -> Self {
        let thresholds = (0..).map(|index| (4 + index % 2 * 2_u64) << (index / 2));
        let tenths =
            thresholds.take_while(|threshold| u64::from(complexity) > threshold + 2).count();
        let sum = f64::from(base) + (0..tenths).fold(0.0, |sum, _| sum + 0.1);
        Self { sum: sum.to_bits(), complexity, kind, turn: 0, rating: base.plus(tenths) }
    }

    pub(super) fn at_turn(self, turn: usize) -> Self {
        Self { turn: turn as u16, ..self }
    }
}

/// How many of a stage's chains are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Wanted {
    Best,
    /// The best, where only its rating and its effect matter, so that it may lack its links.
    Effect,
    /// For each candidate that some chain strikes out, the best that does.
    All,
}

/// The chains worth keeping among those offered so far. Of equal ones, the first stays.
pub(super) struct Selection<T> {
    /// What a chain must beat to be of any use.
    bar: Rank,
    /// If all are wanted, what it must beat for each candidate.
    bars: Vec<Rank>,
    wanted: Wanted,
    kept: Vec<(Rank, CandidateSet, T)>,
}

impl<T> Selection<T> {
    pub(super) fn new(wanted: Wanted) -> Self {
        Self { bar: Rank::WORST, bars: Vec::new(), wanted, kept: Vec::new() }
    }

    pub(super) fn bar(&self) -> Rank {
        self.bar
    }

    /// What a chain with this conclusion must beat, as far as is quick to tell.
    pub(super) fn bar_for(&self, conclusion: Statement) -> Rank {
        match self.bars.get(conclusion.candidate.index()) {
            Some(&bar) if !conclusion.is_on => bar,
            _ => self.bar,
        }
    }

    pub(super) fn offer(
        &mut self,
        rank: Rank,
        removals: impl FnOnce() -> CandidateSet,
        chain: impl FnOnce() -> T,
    ) {
        let removals = if rank < self.bar { removals() } else { return };
        if removals.is_empty() {
            return;
        }
        let mut is_useful = self.wanted != Wanted::All;
        if is_useful {
            self.bar = rank;
            self.kept.clear();
        } else {
            self.bars.resize(CANDIDATES, Rank::WORST);
            for bar in removals.iter().map(Candidate::index) {
                is_useful |= rank < self.bars[bar];
                self.bars[bar] = self.bars[bar].min(rank);
            }
        }
        if is_useful {
            self.kept.push((rank, removals, chain()));
        }
    }

    /// The chains, best first, without those that add nothing to the better ones.
    pub(super) fn finish(mut self, mut build: impl FnMut(T) -> Proof) -> Vec<Found> {
        self.kept.sort_by_key(|&(rank, ..)| rank);
        let (mut found, mut covered) = (Vec::new(), CandidateSet::EMPTY);
        for (rank, removals, chain) in self.kept {
            if (removals - covered).is_empty() {
                continue;
            }
            covered |= removals;
            let Proof { technique, placed, chain } = build(chain);
            let struck =
                removals.iter().filter(|_| placed.is_none()).map(Candidate::pair).collect();
            let pattern = Pattern::Chain(Box::new(Chain { complexity: rank.complexity, ..chain }));
            let (placed, rating) = (placed.map(Candidate::pair), Some(rank.rating));
            found.push(Found {
                deduction: Deduction { technique, rating, pattern, placed, struck },
                removals,
            });
        }
        found
    }
}

/// A chain with all its links.
pub(super) struct Proof {
    pub(super) technique: Technique,
    pub(super) placed: Option<Candidate>,
    pub(super) chain: Chain<Deduction>,
}

pub(in crate::logic) struct Found {
    pub(in crate::logic) deduction: Deduction,
    /// What it strikes out. For a placement, those are the other digits of the cell.
    pub(super) removals: CandidateSet,
}

/// What a chain with this conclusion strikes out.
pub(super) fn removals_of(conclusion: Statement, board: &Board) -> CandidateSet {
    let Statement { candidate, is_on } = conclusion;
    match is_on {
        true => board
            .members(Group::of_cell(candidate.cell()))
            .filter(|&other| other != candidate)
            .collect(),
        false => [candidate].into_iter().collect(),
    }
}
