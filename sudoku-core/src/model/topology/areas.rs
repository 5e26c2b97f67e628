//! A house or some adjacent lines, set against the cages or the regions that nearly cover them.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::model::boxes::Boxes;
use crate::model::lowering::Cage;

/// Cells whose sum is known, since they are all that tells some houses from some cages.
#[derive(Clone, Debug)]
pub(crate) struct Remainder {
    pub(crate) houses: Range<usize>,
    pub(crate) cages_sum: u32,
    pub(crate) cells: Vec<usize>,
    pub(crate) sum: u32,
}

/// Adjacent lines hold the same values as the same number of regions. So the cells that are only
/// in the lines hold the same values as those that are only in the regions.
#[derive(Clone, Debug)]
pub(crate) struct Leftovers {
    pub(crate) lines: Range<usize>,
    pub(crate) regions: Vec<usize>,
    pub(crate) sides: [Vec<usize>; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Areas {
    /// What the cages inside some houses leave of them.
    pub(crate) innies: Vec<Remainder>,
    /// Where the cages that cover some houses stick out.
    pub(crate) outies: Vec<Remainder>,
    pub(crate) leftovers: Vec<Leftovers>,
}

impl Areas {
    pub(super) fn new(size: usize, boxes: &Boxes, cages: &[Cage], cells_by_house: &[u32]) -> Self {
        let mut areas = Self::default();
        for first in 0..cells_by_house.len() / size {
            let (is_line, mut inside) = (first < 2 * size, vec![false; size * size]);
            for last in first..if is_line { (first / size + 1) * size } else { first + 1 } {
                cells_by_house[last * size..][..size]
                    .iter()
                    .for_each(|&cell| inside[cell as usize] = true);
                let area = Area { size, houses: first..last + 1, inside: &inside };
                if cages.iter().any(|cage| cage.sum.is_some()) {
                    areas.innies.extend(area.remainder(cages, false));
                    areas.outies.extend(area.remainder(cages, true));
                }
                if let (Boxes::Regions(map), true) = (boxes, is_line) {
                    areas.leftovers.extend(area.leftovers(map));
                }
            }
        }
        areas
    }
}

struct Area<'a> {
    size: usize,
    houses: Range<usize>,
    /// For each cell, whether it is in one of the houses.
    inside: &'a [bool],
}

impl Area<'_> {
    fn remainder(&self, cages: &[Cage], sticks_out: bool) -> Option<Remainder> {
        let (inside, mut covered, mut cages_sum) =
            (self.inside, vec![false; self.inside.len()], 0_u32);
        for cage in cages {
            let within = cage.cells.iter().filter(|&&cell| inside[cell]).count();
            let belongs = if sticks_out { within > 0 } else { within == cage.cells.len() };
            // Cages may overlap, and no cell must count twice.
            if let Some(sum) = cage.sum
                && belongs
                && cage.cells.iter().all(|&cell| !covered[cell])
            {
                cages_sum = cages_sum.checked_add(sum)?;
                cage.cells.iter().for_each(|&cell| covered[cell] = true);
            }
        }
        let cells = (0..inside.len()).filter(|&cell| inside[cell] != covered[cell]).collect_vec();
        let own_sum = (self.houses.len() * self.size * (self.size + 1) / 2) as u32;
        let sum = if sticks_out {
            cages_sum.checked_sub(own_sum)
        } else {
            own_sum.checked_sub(cages_sum)
        }?;
        let is_one_sided = cells.iter().all(|&cell| inside[cell] != sticks_out);
        (cages_sum > 0 && is_one_sided).then(|| Remainder {
            houses: self.houses.clone(),
            cages_sum,
            cells,
            sum,
        })
    }

    /// Against the regions that overlap it most, if that leaves fewer cells than a house has.
    fn leftovers(&self, map: &[u8]) -> Option<Leftovers> {
        let mut overlaps = vec![0; self.size];
        map.iter()
            .zip(self.inside)
            .for_each(|(&region, &is_in)| overlaps[usize::from(region)] += u32::from(is_in));
        let nearest = (0..self.size).sorted_by_key(|&region| Reverse(overlaps[region]));
        let nearest = nearest.take(self.houses.len()).fold(0_u32, |all, region| all | 1 << region);
        let sides = [true, false].map(|is_in| {
            let is_left = |&cell: &usize| {
                self.inside[cell] == is_in && (nearest >> map[cell] & 1 == 1) != is_in
            };
            (0..map.len()).filter(is_left).collect_vec()
        });
        let regions = (0..self.size)
            .filter(|region| nearest >> region & 1 == 1)
            .map(|region| 2 * self.size + region);
        (sides[0].len() < self.size).then(|| Leftovers {
            lines: self.houses.clone(),
            regions: regions.collect(),
            sides,
        })
    }
}
