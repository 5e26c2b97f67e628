//! The rules that a variant adds. Blanks are left to the workers of the rows, which see them all.

use std::iter::zip;

use super::verdict::Verdict;
use crate::model::{Boxes, MAX_VARIANT_SIZE, Rule, Shape, Variant};

/// Something to check besides rows, columns and boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extra {
    Regions,
    /// Every clue of this rule.
    Clues(&'static Rule),
}

impl Extra {
    /// Each that one of `variants` has, once.
    pub(super) fn all_in(variants: &[(usize, &Variant)]) -> Vec<Self> {
        let mut extras = Vec::new();
        for (_, Variant { boxes, clues }) in variants {
            let regions = matches!(boxes, Boxes::Regions(_)).then_some(Self::Regions);
            for extra in clues.iter().map(|clue| Self::Clues(clue.rule)).chain(regions) {
                if !extras.contains(&extra) {
                    extras.push(extra);
                }
            }
        }
        extras
    }

    /// Its verdict on each grid. `variants` gives places in `grids`, and their rules.
    pub(super) fn check(
        self,
        shape: Shape,
        grids: &[&[u16]],
        variants: &[(usize, &Variant)],
    ) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Valid; grids.len()];
        for &(index, variant) in variants.iter().filter(|&&(index, _)| !grids[index].contains(&0)) {
            let values = grids[index];
            let holds = match (self, &variant.boxes) {
                (Self::Regions, Boxes::Regions(map)) => regions_hold(map, values),
                (Self::Regions, _) => true,
                (Self::Clues(rule), _) => {
                    variant.clues_on(shape).all(|clue| clue.rule != rule || clue.holds(values))
                }
            };
            if !holds {
                verdicts[index] = Verdict::Invalid;
            }
        }
        verdicts
    }
}

fn regions_hold(map: &[u8], values: &[u16]) -> bool {
    let mut seen = [0_u32; MAX_VARIANT_SIZE];
    zip(map, values).for_each(|(&region, &value)| seen[usize::from(region)] |= 1 << value);
    seen.iter().map(|seen| seen.count_ones() as usize).sum::<usize>() == values.len()
}
