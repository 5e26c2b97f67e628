//! A cell that can take only some values.

use super::formula::Formula;
use crate::model::shape::Shape;
use crate::support::{listed, values_in};

#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub(crate) cell: usize,
    pub(crate) values: u32,
}

impl Domain {
    pub(super) fn narrow(&self, candidates: &mut [u32]) {
        candidates[self.cell] &= self.values;
    }

    pub(super) fn reason(&self, shape: Shape) -> String {
        let cell = shape.cell_name(self.cell);
        match self.values {
            0 => format!("no value suits {cell}"),
            values => format!("{cell} must be {}", listed(values_in(values), "or")),
        }
    }

    pub(super) fn encode(&self, formula: &mut Formula<'_>) {
        formula.require(formula.has_each(self.cell, self.values));
    }
}
