//! Part of an automaton's state: a run of cells in a row or a column that must reach a sum.
//!
//! The values of a house differ. So an automaton can choose the run's set of values at its start,
//! and then only count cells, which is both smaller and stronger than a running total.

use crate::model::sets_with_sum;

/// With more sets, an automaton keeps a running total instead.
const MAX_SETS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    /// It holds this set of values, and so many of its cells are still to come.
    Chosen { set: u32, cells_left: u32 },
    /// It holds any values, and so much of its sum is still to come.
    Open { sum_left: u32 },
}

impl Run {
    /// The ways to start a run with this sum. Its set of values must be one that `suits`.
    pub(super) fn starts(size: u32, sum: u32, suits: impl Fn(u32) -> bool) -> Vec<Self> {
        let sets = (0..=size as usize)
            .flat_map(|count| sets_with_sum(size as usize, count, sum, usize::MAX));
        let chosen = |set: u32| Self::Chosen { set, cells_left: set.count_ones() };
        let runs: Vec<Self> = sets.flatten().filter(|&set| suits(set)).map(chosen).collect();
        if runs.len() <= MAX_SETS { runs } else { vec![Self::Open { sum_left: sum }] }
    }

    /// The run after one more cell, if that can have this value.
    pub(super) fn with(self, value: u32) -> Option<Self> {
        match self {
            Self::Chosen { set, .. } if set >> (value - 1) & 1 == 0 => None,
            Self::Chosen { set, cells_left } => {
                Some(Self::Chosen { set, cells_left: cells_left.checked_sub(1)? })
            }
            Self::Open { sum_left } => Some(Self::Open { sum_left: sum_left.checked_sub(value)? }),
        }
    }

    /// The same run, if a cell outside it can have this value.
    pub(super) fn beside(self, value: u32) -> Option<Self> {
        match self {
            Self::Chosen { set, .. } if set >> (value - 1) & 1 == 1 => None,
            _ => Some(self),
        }
    }

    pub(super) fn is_complete(self) -> bool {
        matches!(self, Self::Chosen { cells_left: 0, .. } | Self::Open { sum_left: 0 })
    }
}
