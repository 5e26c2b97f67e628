//! Filled cells that break a rule.

use std::fmt;

use itertools::Itertools;

use super::clue::Layout;
use super::lowering::{Cage, Distinct};
use super::puzzle::PuzzleView;
use super::topology::Topology;
use crate::support::listed;

/// Cells that together break one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    message: String,
    cells: Vec<usize>,
}

impl Clash {
    /// The cells that break it, numbered in row-major order from 0.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl PuzzleView<'_> {
    /// Every clash: those in houses, in their order, then in other cells that differ, then in
    /// cages, then in other clues.
    pub fn clashes(self) -> impl Iterator<Item = Clash> {
        let (values, topology) = (self.grid.cells, self.topology());
        let mut in_clues = Vec::new();
        topology
            .distinct()
            .iter()
            .for_each(|own| in_clues.extend(self.distinct_clashes(own, &topology)));
        topology.cages().iter().for_each(|cage| in_clues.extend(self.cage_clashes(cage)));
        in_clues.extend(self.constraint_clashes(&topology));

        let mut last_seen_in = vec![usize::MAX; self.shape().size() + 1];
        let in_houses = (0..topology.house_count()).flat_map(move |index| {
            let repeats_a_value = (topology.cells(index).map(|cell| usize::from(values[cell])))
                .any(|value| {
                    value != 0 && std::mem::replace(&mut last_seen_in[value], index) == index
                });
            let groups =
                if repeats_a_value { repeats(topology.cells(index), values) } else { vec![] };
            let house = topology.house(index);
            groups.into_iter().map(move |cells| self.repeat_in(house, cells))
        });
        in_houses.chain(in_clues)
    }

    fn repeat_in(self, place: impl fmt::Display, cells: Vec<usize>) -> Clash {
        let (value, names) = (self.grid.cells[cells[0]], self.shape().cell_names(cells.clone()));
        Clash { message: format!("{place} has {value} at {names}"), cells }
    }

    fn distinct_clashes(self, distinct: &Distinct, topology: &Topology) -> Vec<Clash> {
        let clash = |cells: Vec<usize>| match distinct.relation {
            None => self.repeat_in(topology.clue(distinct.clue).name(), cells),
            Some(relation) => {
                let (value, names) =
                    (self.grid.cells[cells[0]], self.shape().cell_names(cells.clone()));
                Clash { message: format!("{names}, {relation}, are both {value}"), cells }
            }
        };
        repeats(distinct.cells.iter().copied(), self.grid.cells).into_iter().map(clash).collect()
    }

    /// A cage repeats a value, is full and misses its sum, or has reached it with blanks left.
    fn cage_clashes(self, Cage { sum, cells }: &Cage) -> Vec<Clash> {
        let (shape, values) = (self.shape(), self.grid.cells);
        let cage = || format!("the cage at {}", shape.cell_name(cells[0]));
        let repeats = repeats(cells.iter().copied(), values).into_iter();
        let mut clashes = repeats.map(|cells| self.repeat_in(cage(), cells)).collect_vec();
        let filled = cells.iter().copied().filter(|&cell| values[cell] != 0).collect_vec();
        let found: u32 = filled.iter().map(|&cell| u32::from(values[cell])).sum();
        let is_full = filled.len() == cells.len();
        if let &Some(sum) = sum
            && !filled.is_empty()
            && if is_full { found != sum } else { found >= sum }
        {
            let names = shape.cell_names(filled.clone());
            let message = format!("{} must add up to {sum}, but has {found} in {names}", cage());
            clashes.push(Clash { message, cells: filled });
        }
        clashes
    }

    /// The constraints that their filled cells break, whatever the blanks hold.
    fn constraint_clashes(self, topology: &Topology) -> Vec<Clash> {
        let (shape, values, mut clashes) = (self.shape(), self.grid.cells, Vec::new());
        if topology.constraints().is_empty() {
            return clashes;
        }
        let (mut candidates, is_full) = (vec![0; values.len()], !values.contains(&0));
        for constraints in topology.constraints().chunk_by(|a, b| a.0 == b.0) {
            let clue = topology.clue(constraints[0].0);
            // Constraints rely on valid houses, so they may blame a clue for a repeat in one.
            if is_full && clue.holds(values) {
                continue;
            }
            let broken = constraints.iter().filter_map(|(_, constraint)| {
                let mut cells = constraint.cells();
                for &cell in &cells {
                    let only = values[cell].checked_sub(1).map(|digit| 1 << digit);
                    candidates[cell] = only.unwrap_or(shape.every_value() as u32);
                }
                constraint.narrow(&mut candidates);
                let is_broken = cells.iter().any(|&cell| candidates[cell] == 0);
                cells.retain(|&cell| values[cell] != 0);
                (is_broken && !cells.is_empty()).then_some(cells)
            });
            // A rule for many cells may be broken in many places. Any other clue is named once.
            let is_spread = matches!(clue.rule.layout, Layout::Board | Layout::Each);
            for cells in broken.take(if is_spread { usize::MAX } else { 1 }) {
                let entry =
                    |&cell: &usize| format!("{} at {}", values[cell], shape.cell_name(cell));
                let entries = listed(cells.iter().map(entry), "and");
                clashes.push(Clash {
                    message: format!("{} is broken by {entries}", clue.name()),
                    cells,
                });
            }
        }
        clashes
    }
}

/// For each value that stands several times among `cells`, the cells that hold it.
fn repeats(cells: impl Iterator<Item = usize> + Clone, values: &[u16]) -> Vec<Vec<usize>> {
    let filled = cells.filter(|&cell| values[cell] != 0);
    // Nearly all groups have none, and a mask shows that without sorting.
    let add = |seen: u64, bit: u64| (seen & bit == 0).then_some(seen | bit);
    if filled.clone().map(|cell| 1 << (values[cell] % 64)).try_fold(0, add).is_some() {
        return Vec::new();
    }
    let by_value = filled.sorted_by_key(|&cell| values[cell]).collect_vec();
    let groups = by_value.chunk_by(|&a, &b| values[a] == values[b]);
    groups.filter(|group| group.len() > 1).map(<[usize]>::to_vec).collect()
}
