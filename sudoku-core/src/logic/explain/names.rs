//! What people call the parts of a board.

use std::ops::Range;

use itertools::Itertools;

use crate::model::{House, Topology};
use crate::support::{listed, value_of};

#[derive(Clone, Copy)]
pub(super) struct Names<'a>(pub(super) &'a Topology);

impl Names<'_> {
    pub(super) fn cell(self, cell: usize) -> String {
        self.0.shape().cell_name(cell)
    }

    pub(super) fn cells(self, cells: &[usize], conjunction: &str) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    pub(super) fn house(self, house: usize) -> House {
        self.0.house(house)
    }

    pub(super) fn houses(self, houses: &[usize]) -> String {
        listed(houses.iter().map(|&house| self.house(house)), "and")
    }

    /// One house, or adjacent lines: "row 1 to row 3".
    pub(super) fn area(self, houses: &Range<usize>) -> String {
        match houses.len() {
            ..=2 => self.houses(&houses.clone().collect_vec()),
            _ => format!("{} to {}", self.house(houses.start), self.house(houses.end - 1)),
        }
    }

    /// "the cage of 12 at r1c1"
    pub(super) fn cage(self, cage: usize) -> String {
        let cage = &self.0.cages()[cage];
        format!("the cage of {} at {}", cage.sum.unwrap_or_default(), self.cell(cage.cells[0]))
    }

    /// "r1c1 and r1c2 cannot be 4, and r1c3 cannot be 4 or 5"
    pub(super) fn struck(self, struck: &[(usize, usize)]) -> String {
        let by_cell = struck.chunk_by(|a, b| a.0 == b.0);
        let lost =
            by_cell.map(|group| (group.iter().map(|&(_, digit)| digit).collect_vec(), group[0].0));
        let alike = lost.into_group_map().into_iter().sorted_by_key(|(_, cells)| cells[0]);
        alike
            .map(|(digits, cells)| {
                format!("{} cannot be {}", self.cells(&cells, "and"), values(&digits, "or"))
            })
            .join(", and ")
    }
}

pub(super) fn values(digits: &[usize], conjunction: &str) -> String {
    listed(digits.iter().map(|&digit| value_of(digit)), conjunction)
}
