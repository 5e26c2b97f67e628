//! The closed set of constraints that go beyond houses, cages and cells that differ.
//!
//! Each has its plain pruning, its sentence and its clauses in one file. Candidates are a mask for
//! each cell of the board, whose bit 0 stands for the value 1.

mod automaton;
mod combination;
mod domain;
mod formula;
mod linear;
mod pair;

pub(crate) use self::automaton::{Automaton, Transitions};
pub(crate) use self::combination::{Combination, sets_with_sum};
pub(crate) use self::domain::Domain;
pub(crate) use self::formula::{Formula, Literal};
pub(crate) use self::linear::{Linear, Side};
pub(crate) use self::pair::{Pair, Table};
use super::shape::Shape;

#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    Domain(Domain),
    Pair(Pair),
    Linear(Linear),
    Combination(Combination),
    Automaton(Automaton),
}

impl Constraint {
    /// Its cells.
    pub(crate) fn cells(&self) -> Vec<usize> {
        match self {
            Self::Domain(domain) => vec![domain.cell],
            Self::Pair(pair) => pair.cells.to_vec(),
            Self::Linear(linear) => linear.cells().collect(),
            Self::Combination(Combination { cells, .. })
            | Self::Automaton(Automaton { cells, .. }) => cells.clone(),
        }
    }

    /// Strikes out candidates that it forbids. If its cells have one candidate each and break it,
    /// some cell is left with none.
    pub(crate) fn narrow(&self, candidates: &mut [u32]) {
        match self {
            Self::Domain(domain) => domain.narrow(candidates),
            Self::Pair(pair) => pair.narrow(candidates),
            Self::Linear(linear) => linear.narrow(candidates),
            Self::Combination(combination) => combination.narrow(candidates),
            Self::Automaton(automaton) => automaton.narrow(candidates),
        }
    }

    /// Values that must stand somewhere in its cells.
    pub(crate) fn needed(&self, candidates: &[u32]) -> u32 {
        match self {
            Self::Combination(combination) => combination.needed(candidates),
            Self::Domain(_) | Self::Pair(_) | Self::Linear(_) | Self::Automaton(_) => 0,
        }
    }

    /// What it demands, as a clause: "r1c1 must be less than r1c2".
    pub(crate) fn reason(&self, shape: Shape) -> String {
        match self {
            Self::Domain(domain) => domain.reason(shape),
            Self::Pair(pair) => pair.reason(shape),
            Self::Linear(linear) => linear.reason(shape),
            Self::Combination(combination) => combination.reason(shape),
            Self::Automaton(automaton) => automaton.reason(shape),
        }
    }

    /// Adds clauses that have one model for each way to meet it.
    pub(crate) fn encode(&self, formula: &mut Formula<'_>) {
        match self {
            Self::Domain(domain) => domain.encode(formula),
            Self::Pair(pair) => pair.encode(formula),
            Self::Linear(linear) => linear.encode(formula),
            Self::Combination(combination) => combination.encode(formula),
            Self::Automaton(automaton) => automaton.encode(formula),
        }
    }
}
