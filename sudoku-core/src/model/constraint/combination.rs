//! Cells that hold every value of one set, from a list of sets.

use itertools::Itertools;

use super::formula::Formula;
use crate::model::shape::Shape;
use crate::support::{listed, values_in};

#[derive(Clone, Debug)]
pub(crate) struct Combination {
    pub(crate) cells: Vec<usize>,
    /// They all have the same number of values, and no more than there are cells.
    pub(crate) sets: Vec<u32>,
}

impl Combination {
    /// Whether a set has a value for each cell, which leaves no room for others or for repeats.
    pub(crate) fn is_tight(&self) -> bool {
        self.sets.iter().all(|set| set.count_ones() as usize == self.cells.len())
    }

    /// The sets whose values all have a place, and that leave enough cells for them.
    fn fitting(&self, candidates: &[u32]) -> impl Iterator<Item = u32> {
        let masks = self.cells.iter().map(|&cell| candidates[cell]);
        let available = masks.clone().fold(0, |all, mask| all | mask);
        self.sets.iter().copied().filter(move |&set| {
            let places = masks.clone().filter(|mask| mask & set != 0).count();
            set & !available == 0 && places >= set.count_ones() as usize
        })
    }

    pub(super) fn needed(&self, candidates: &[u32]) -> u32 {
        self.fitting(candidates).reduce(|all, set| all & set).unwrap_or(0)
    }

    pub(super) fn narrow(&self, candidates: &mut [u32]) {
        let mut allowed = vec![0; self.cells.len()];
        for set in self.fitting(candidates) {
            let masks = self.cells.iter().map(|&cell| candidates[cell]);
            let placed = masks.clone().filter(|mask| mask.is_power_of_two());
            let missing = placed.fold(set, |missing, mask| missing & !mask);
            let can_help = |mask: &u32| !mask.is_power_of_two() && mask & missing != 0;
            let spare =
                masks.clone().filter(can_help).count().checked_sub(missing.count_ones() as usize);
            for (allowed, mask) in allowed.iter_mut().zip(masks) {
                *allowed |= match spare {
                    None => 0,
                    Some(0) if can_help(&mask) => missing,
                    Some(_) => mask,
                };
            }
        }
        self.cells.iter().zip(allowed).for_each(|(&cell, allowed)| candidates[cell] &= allowed);
    }

    pub(super) fn reason(&self, shape: Shape) -> String {
        let cells = shape.cell_names(self.cells.iter().copied());
        match self.sets[..] {
            [set] => format!("{cells} must hold {}", listed(values_in(set), "and")),
            _ => format!("{cells} must hold one of its combinations"),
        }
    }

    pub(super) fn encode(&self, formula: &mut Formula<'_>) {
        let values = 1..=formula.size;
        let stands = |value| {
            let places = self.cells.iter().map(|&cell| formula.has(cell, value)).collect();
            formula.any(places)
        };
        let stands = values.map(stands).collect_vec();
        let is_held = |&set| formula.all(values_in(set).map(|value| stands[value as usize - 1]));
        let sets = self.sets.iter().map(is_held).collect_vec();
        formula.require(sets);
    }
}

/// The sets of `count` values up to `size` that add up to `sum`, unless there are over `limit`.
pub(crate) fn sets_with_sum(size: usize, count: usize, sum: u32, limit: usize) -> Option<Vec<u32>> {
    /// Adds each way to complete `chosen` with `count` values up to `largest`.
    fn extend(chosen: u32, [largest, count, sum]: [u32; 3], limit: usize, found: &mut Vec<u32>) {
        let least = count * (count + 1) / 2;
        let can_reach =
            count <= largest && (least..=least + count * (largest - count)).contains(&sum);
        if !can_reach || found.len() > limit {
            return;
        }
        if count == 0 {
            return found.push(chosen);
        }
        for value in count..=largest.min(sum) {
            extend(chosen | 1 << (value - 1), [value - 1, count - 1, sum - value], limit, found);
        }
    }
    let mut found = Vec::new();
    extend(0, [size as u32, count as u32, sum], limit, &mut found);
    (found.len() <= limit).then_some(found)
}
