//! One step of logic.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::logic::{Deduction, Explanation};
use crate::model::{PuzzleView, Topology};
use crate::support::value_of;

/// One deduction. It displays as the sentence that `sudoku-fill --explain` writes, and serializes
/// as an item of that tool's field `steps`.
#[derive(Clone)]
pub struct Step {
    topology: Arc<Topology>,
    pub(super) deduction: Deduction,
}

impl Step {
    pub(super) fn new(puzzle: PuzzleView<'_>, deduction: Deduction) -> Self {
        Self { topology: puzzle.topology(), deduction }
    }

    /// The usual name of its technique, such as `x-wing`.
    pub fn technique(&self) -> &'static str {
        self.deduction.technique.name()
    }

    /// Its rating, if it is a step of Sudoku Explainer's scale.
    pub fn rating(&self) -> Option<f64> {
        self.deduction.rating.map(f64::from)
    }

    /// The row, the column and the value that it fills in. Rows and columns count from 0.
    pub fn placement(&self) -> Option<(usize, usize, u16)> {
        self.deduction.placed.map(|candidate| self.triple(candidate))
    }

    /// The row, the column and the value of each candidate that it rules out.
    pub fn removals(&self) -> impl Iterator<Item = (usize, usize, u16)> {
        self.deduction.struck.iter().map(|&candidate| self.triple(candidate))
    }

    /// Whether its board has the size and the rules of `puzzle`.
    pub(super) fn is_about(&self, puzzle: PuzzleView<'_>) -> bool {
        self.topology.describes(puzzle.shape(), puzzle.unusual_rules())
    }

    fn triple(&self, (cell, digit): (usize, usize)) -> (usize, usize, u16) {
        let size = self.topology.shape().size();
        (cell / size, cell % size, value_of(digit))
    }

    fn explanation(&self) -> Explanation<'_> {
        Explanation::new(&self.topology, &self.deduction)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation().fmt(f)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Step").field(&self.to_string()).finish()
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.explanation().serialize(serializer)
    }
}
