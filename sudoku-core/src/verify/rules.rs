//! The rules that a variant adds. Blanks are left to the workers of the rows, which see them all.

use std::iter::zip;

use super::verdict::Verdict;
use crate::model::{Boxes, Cage, Constraint, MAX_VARIANT_SIZE, Shape, Topology, Variant};

/// A kind of rule besides rows, columns and boxes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Regions,
    Constraint(Constraint),
    Cages,
}

impl Rule {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Constraint::ALL.map(Self::Constraint).into_iter().chain([Self::Regions, Self::Cages])
    }

    pub(super) fn is_in(self, variant: &Variant) -> bool {
        match self {
            Self::Regions => matches!(variant.boxes, Boxes::Regions(_)),
            Self::Constraint(constraint) => variant.constraints.contains(&constraint),
            Self::Cages => !variant.cages.is_empty(),
        }
    }

    /// The verdict of this rule on each grid. `variants` gives places in `grids`, and their rules.
    pub(super) fn check(
        self,
        shape: Shape,
        grids: &[&[u16]],
        variants: &[(usize, &Variant)],
    ) -> Vec<Verdict> {
        let groups = match self {
            Self::Constraint(constraint) => groups_of(constraint, shape),
            Self::Regions | Self::Cages => Vec::new(),
        };
        let mut verdicts = vec![Verdict::Valid; grids.len()];
        for &(index, variant) in variants.iter().filter(|(_, variant)| self.is_in(variant)) {
            let values = grids[index];
            let holds = match (self, &variant.boxes) {
                (Self::Regions, Boxes::Regions(map)) => regions_hold(map, values),
                (Self::Cages, _) => variant.cages.iter().all(|cage| cage_holds(cage, values)),
                _ => groups.iter().all(|cells| all_differ(cells, values)),
            };
            if !holds {
                verdicts[index] = Verdict::Invalid;
            }
        }
        verdicts
    }
}

/// The groups of cells that a constraint makes differ: its houses, or its pairs.
fn groups_of(constraint: Constraint, shape: Shape) -> Vec<Vec<usize>> {
    let alone = Variant { boxes: Boxes::Absent, constraints: [constraint].into(), cages: vec![] };
    let topology = Topology::of(shape, Some(&alone));
    let after_rows_and_columns = 2 * shape.size()..topology.house_count();
    let houses = after_rows_and_columns.map(|house| topology.cells(house).collect());
    houses.chain(topology.move_pairs().map(|(_, pair)| pair.to_vec())).collect()
}

fn regions_hold(map: &[u8], values: &[u16]) -> bool {
    let mut seen = [0; MAX_VARIANT_SIZE];
    zip(map, values).all(|(&region, &value)| insert(&mut seen[usize::from(region)], value))
}

fn cage_holds(Cage { sum, cells }: &Cage, values: &[u16]) -> bool {
    let found: u32 = cells.iter().map(|&cell| u32::from(values[cell])).sum();
    all_differ(cells, values) && sum.is_none_or(|sum| sum == found)
}

fn all_differ(cells: &[usize], values: &[u16]) -> bool {
    let mut seen = 0;
    cells.iter().all(|&cell| insert(&mut seen, values[cell]))
}

/// Adds a value to a set of bits, and returns whether it is new.
fn insert(seen: &mut u32, value: u16) -> bool {
    let before = *seen;
    *seen |= 1 << value;
    *seen != before
}
