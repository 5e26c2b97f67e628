//! A deduction on its board, ready to be shown.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::chain::write_deduction;
use super::names::Names;
use crate::logic::deduction::{Cause, Deduction};
use crate::model::{Shape, Topology};
use crate::support::value_of;

/// One deduction. It displays as a sentence, and serializes as an object that has that too.
#[derive(Clone, Copy)]
pub(crate) struct Explanation<'a> {
    topology: &'a Topology,
    deduction: &'a Deduction,
}

impl<'a> Explanation<'a> {
    /// A deduction about a board with these rules.
    pub(crate) fn new(topology: &'a Topology, deduction: &'a Deduction) -> Self {
        Self { topology, deduction }
    }

    /// The data behind it.
    pub(crate) fn deduction(self) -> &'a Deduction {
        self.deduction
    }

    /// The row, column and value of each pair of cell and digit.
    fn triples(self, candidates: &[(usize, usize)]) -> Vec<[usize; 3]> {
        let size = self.topology.shape().size();
        let triple =
            |&(cell, digit): &(usize, usize)| [cell / size + 1, cell % size + 1, digit + 1];
        candidates.iter().map(triple).collect()
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rating = self.deduction.rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
        write!(f, "{}{rating}: ", self.deduction.technique)?;
        write_deduction(f, Names(self.topology), self.deduction, 0)
    }
}

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Step", 5)?;
        object.serialize_field("technique", &self.deduction.technique)?;
        object.serialize_field("rating", &self.deduction.rating)?;
        object.serialize_field("place", &self.triples(self.deduction.placed.as_slice()))?;
        object.serialize_field("remove", &self.triples(&self.deduction.struck))?;
        object.serialize_field("text", &self.to_string())?;
        object.end()
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction {
    pub(in crate::logic) shape: Shape,
    pub(in crate::logic) cause: Cause,
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Clash => f.write_str("the filled cells break a rule"),
            Cause::NoValue { cell } => write!(f, "no value fits {}", self.shape.cell_name(cell)),
            Cause::NoPlace { house, digit } => {
                write!(f, "{} fits nowhere in {house}", value_of(digit))
            }
            Cause::Unmet { rule, cell } => {
                write!(f, "the {rule} rule cannot be met at {}", self.shape.cell_name(cell))
            }
            Cause::NoSum { cage, sum } => {
                write!(f, "the cage at {} cannot add up to {sum}", self.shape.cell_name(cage))
            }
        }
    }
}
