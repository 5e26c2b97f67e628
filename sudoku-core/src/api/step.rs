//! One step of a hint.

use std::fmt;

use crate::logic::{self, Deduction};
use crate::model::Topology;
use crate::support::value_of;

/// One deduction. It displays as the sentence that `sudoku-fill --hint` writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: &'static str,
    placement: Option<(usize, usize, u16)>,
    removals: Vec<(usize, usize, u16)>,
    text: String,
}

impl Step {
    pub(super) fn new(topology: &Topology, deduction: &Deduction) -> Self {
        let size = topology.shape().size();
        let triple = |(cell, digit)| (cell / size, cell % size, value_of(digit));
        Self {
            technique: deduction.technique.name(),
            placement: deduction.placed.map(triple),
            removals: deduction.struck.iter().copied().map(triple).collect(),
            text: logic::Step::new(topology, deduction).to_string(),
        }
    }

    /// The usual name of its technique, such as `x-wing`.
    pub fn technique(&self) -> &str {
        self.technique
    }

    /// The row, the column and the value that it fills in. Rows and columns count from 0.
    pub fn placement(&self) -> Option<(usize, usize, u16)> {
        self.placement
    }

    /// The row, the column and the value of each candidate that it rules out.
    pub fn removals(&self) -> &[(usize, usize, u16)] {
        &self.removals
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
