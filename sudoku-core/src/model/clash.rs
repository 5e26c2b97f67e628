//! Values that a house holds more than once.

use std::fmt;

use itertools::Itertools;

use crate::model::{GridView, House, Shape};
use crate::support::listed;

/// A value that stands several times in one row, column or box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    shape: Shape,
    house: House,
    value: u16,
    cells: Vec<usize>,
}

impl Clash {
    /// The cells that hold the value.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.cells.iter().map(|&cell| self.shape.cell_name(cell));
        write!(f, "{} has {} at {}", self.house, self.value, listed(names, "and"))
    }
}

/// Every clash in a grid: those in rows, then in columns, then in boxes.
pub fn clashes(grid: GridView<'_>) -> impl Iterator<Item = Clash> + '_ {
    let GridView { shape, cells } = grid;
    let mut last_seen_in = vec![None; shape.size() + 1];
    let repeats_a_value = move |&house: &House| {
        let mut values = shape.cells_of(house).map(|cell| usize::from(cells[cell]));
        values.any(|value| value != 0 && last_seen_in[value].replace(house) == Some(house))
    };
    shape.houses().filter(repeats_a_value).flat_map(move |house| {
        let filled = shape.cells_of(house).filter(|&cell| cells[cell] != 0);
        let by_value = filled.sorted_by_key(|&cell| cells[cell]).collect_vec();
        let groups = by_value.chunk_by(|&a, &b| cells[a] == cells[b]);
        (groups.filter(|group| group.len() > 1))
            .map(|group| Clash { shape, house, value: cells[group[0]], cells: group.to_vec() })
            .collect_vec()
    })
}
