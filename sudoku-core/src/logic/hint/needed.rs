//! The steps that one placement needs.

use itertools::Itertools;

use crate::logic::chain::{Chain, Reason};
use crate::logic::deduction::{Deadly, Deduction, Pattern, Resolution, Subset};
use crate::logic::geometry::Candidate;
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
            needed.push(Deduction { struck, ..step.clone() });
        }
    }
    needed.reverse();
    needed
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
