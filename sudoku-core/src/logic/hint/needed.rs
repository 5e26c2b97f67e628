//! The steps that one placement needs.

use itertools::Itertools;

use crate::logic::chain::{Chain, Reason};
use crate::logic::deduction::{ClueUse, Deadly, Deduction, Pattern, Resolution, Subset};
use crate::logic::geometry::Candidate;
use crate::logic::techniques::clues::{Masks, Unit};
use crate::model::Topology;

/// Of steps that end with their only placement, those that it rests on, each with only the
/// removals that matter. Steps without a placement give no hint.
pub(super) fn needed_steps<'a>(
    topology: &Topology,
    steps: impl IntoIterator<Item = &'a Deduction, IntoIter: DoubleEndedIterator>,
) -> Vec<Deduction> {
    let mut needed: Vec<Deduction> = Vec::new();
    for step in steps.into_iter().rev() {
        let matters =
            |&candidate: &_| needed.iter().any(|later| relies_on(topology, later, candidate));
        let struck = step.struck.iter().copied().filter(matters).collect_vec();
        if step.is_placement() || !struck.is_empty() {
            let mut step = Deduction { struck, ..step.clone() };
            if let Pattern::Clue(used) = &mut step.pattern {
                drop_idle_premises(topology, used, &step.struck);
            }
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}

/// Gives the cells of a clue back each digit that its conclusion does not need to be gone, so that
/// the hint can leave out the steps that removed it.
fn drop_idle_premises(topology: &Topology, used: &mut ClueUse, struck: &[(usize, usize)]) {
    let unit = Unit::starting_at(topology, used.constraints.start);
    let (Some(unit), None) = (unit, &used.needed) else { return };
    let (size, every_value) = (topology.shape().size(), topology.shape().every_value() as u32);
    let mut masks: Masks = [0; _];
    used.premises.iter().for_each(|&(cell, mask)| masks[cell] = mask);
    let mut try_adding = |cell: usize, digits: u32| {
        let kept = unit.narrowed(|own| masks[own] | if own == cell { digits } else { 0 });
        if struck.iter().all(|&(cell, digit)| kept[cell] >> digit & 1 == 0) {
            masks[cell] |= digits;
        }
    };
    unit.cells.iter().for_each(|&cell| try_adding(cell, every_value));
    // A cell that is known to be one value is simplest as it is.
    for &(cell, mask) in used.premises.iter().filter(|(_, mask)| !mask.is_power_of_two()) {
        (0..size)
            .filter(|digit| mask >> digit & 1 == 0)
            .for_each(|digit| try_adding(cell, 1 << digit));
    }
    used.premises.iter_mut().for_each(|(cell, mask)| *mask = masks[*cell]);
}

/// Whether what a deduction says of the board is true only once a candidate has gone.
fn relies_on(topology: &Topology, deduction: &Deduction, candidate: (usize, usize)) -> bool {
    Removal { topology, cell: candidate.0, digit: candidate.1 }
        .matters_to(&deduction.pattern, deduction.placed)
}

#[derive(Clone, Copy)]
struct Removal<'a> {
    topology: &'a Topology,
    cell: usize,
    digit: usize,
}

impl Removal<'_> {
    fn matters_to(self, pattern: &Pattern, placed: Option<(usize, usize)>) -> bool {
        let is_among = |cells: &[usize]| cells.contains(&self.cell);
        let is_placed_digit = placed.is_some_and(|(_, digit)| digit == self.digit);
        match pattern {
            Pattern::LastBlank { .. } | Pattern::LastInCage { .. } => false,
            Pattern::OnlyValue => placed.is_some_and(|(cell, _)| cell == self.cell),
            Pattern::OnlyPlace { house } => is_placed_digit && self.is_in(*house),
            Pattern::Direct { first, house } => {
                is_placed_digit && self.is_in(*house) || self.matters_to(first, None)
            }
            Pattern::Locked { house, digit, .. } => self.digit == *digit && self.is_in(*house),
            Pattern::Naked(subset) => self.matters_to_naked(subset),
            Pattern::Hidden(subset) => self.matters_to_hidden(subset),
            Pattern::Fish { digit, base, cover } => {
                let is_in_any = |houses: &[usize]| houses.iter().any(|&house| self.is_in(house));
                self.digit == *digit && is_in_any(base) && !is_in_any(cover)
            }
            Pattern::Wing { pivot, wings, .. } => self.cell == *pivot || is_among(wings),
            Pattern::Combinations { blanks, .. } | Pattern::Remainder { blanks, .. } => {
                is_among(blanks)
            }
            Pattern::Clue(used) => used
                .premises
                .iter()
                .any(|&(cell, mask)| cell == self.cell && mask >> self.digit & 1 == 0),
            Pattern::Leftovers { area, digits } => {
                is_among(&area.sides[1]) && digits.contains(&self.digit)
            }
            Pattern::Uniqueness { deadly: Deadly::Grave, .. } => true,
            Pattern::Uniqueness { deadly: Deadly::Loop { cells, .. }, resolution, .. } => {
                is_among(cells)
                    || match resolution {
                        Resolution::Plain => false,
                        Resolution::Naked(subset) => self.matters_to_naked(subset),
                        Resolution::Hidden(subset) => self.matters_to_hidden(subset),
                        Resolution::Conjugate { house, digit } => {
                            self.digit == *digit && self.is_in(*house)
                        }
                    }
            }
            Pattern::Aligned { cells, excluders } => {
                cells.iter().chain(excluders).any(|(cell, _)| *cell == self.cell)
            }
            Pattern::Alternating(links) => links.iter().any(|link| match link.house {
                Some(house) => self.digit == link.ends[0].digit && self.is_in(house),
                None => is_among(&link.ends[0].cells),
            }),
            Pattern::Chain(chain) => self.matters_to_chain(chain),
        }
    }

    fn is_in(self, house: usize) -> bool {
        self.topology.houses(self.cell).contains(&house)
    }

    fn matters_to_naked(self, Subset { digits, cells, .. }: &Subset) -> bool {
        cells.contains(&self.cell) && !digits.contains(&self.digit)
    }

    fn matters_to_hidden(self, Subset { house, digits, cells }: &Subset) -> bool {
        self.is_in(*house) && digits.contains(&self.digit) && !cells.contains(&self.cell)
    }

    fn matters_to_chain(self, chain: &Chain<Deduction>) -> bool {
        chain.narrowed_groups().any(|group| Candidate::new(self.cell, self.digit).is_in(group))
            || chain.links().any(|link| match &link.reason {
                Reason::Deduced(inner) => self.matters_to(&inner.pattern, inner.placed),
                _ => false,
            })
    }
}
