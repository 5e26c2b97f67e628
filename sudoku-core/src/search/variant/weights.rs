//! Which cells and values have been involved in failures, and so are worth guessing.
//!
//! It uses only the basic operations on floats, so every CPU gets the same result.

use super::propagators::Propagators;
use super::sweep::Broken;
use crate::model::MAX_VARIANT_SIZE;
use crate::support::Set;

/// What a broken rule adds to each of its cells, divided by the square of their number.
const FOR_GROUP: f32 = 25.0;
const FOR_SUM: f32 = 50.0;
/// What the last guess gets, and by how much each failure counts for more than the one before, so
/// that old ones fade. With further constraints the search does better on fresher weights.
const USUAL: Pace = Pace { for_last_guess: 8.0, growth: 1.0 + 1.0 / 2000.0 };
const WITH_CONSTRAINTS: Pace = Pace { for_last_guess: 4.0, growth: 1.0 + 1.0 / 500.0 };
const LARGEST_INCREMENT: f32 = 1e12;

#[derive(Clone, Copy)]
struct Pace {
    for_last_guess: f32,
    growth: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    pub(super) cell: u16,
    pub(super) digit: u16,
}

#[derive(Clone)]
pub(super) struct Weights {
    pub(super) of_cells: Vec<f32>,
    of_digits: [f32; MAX_VARIANT_SIZE],
    increment: f32,
    pace: Pace,
}

impl Weights {
    pub(super) fn new(propagators: &Propagators) -> Self {
        Self {
            of_cells: vec![1.0; propagators.cell_count()],
            of_digits: [0.0; MAX_VARIANT_SIZE],
            increment: 1.0,
            pace: if propagators.has_further_constraints { WITH_CONSTRAINTS } else { USUAL },
        }
    }

    /// The digit of a mask that has failed most.
    #[inline]
    pub(super) fn heaviest_digit(&self, mask: u32) -> usize {
        // The bits of floats that are not negative are in the same order as they are.
        Set::<1>::of_mask(mask.into())
            .iter()
            .max_by_key(|&digit| self.of_digits[digit].to_bits())
            .unwrap_or(0)
    }

    fn add<C: Copy + Into<usize>>(&mut self, cells: &[C], share: f32) {
        let each = self.increment * share / (cells.len() * cells.len()) as f32;
        cells.iter().for_each(|&cell| self.of_cells[cell.into()] += each);
    }

    pub(super) fn blame(&mut self, propagators: &Propagators, broken: Broken, last_guess: Guess) {
        let Propagators { size, houses, cages, sums, constraints, .. } = propagators;
        match broken {
            Broken::House(index) => self.add(&houses[index * size..][..*size], FOR_GROUP),
            Broken::Cage(index) => self.add(&cages[index].cells, FOR_GROUP),
            Broken::Sum(index) => self.add(&sums[index].cells, FOR_SUM),
            Broken::Arcs(index) => {
                let arcs = &constraints.arcs[index];
                arcs.targets.iter().for_each(|&target| {
                    self.add(&[arcs.source, target], FOR_GROUP / arcs.targets.len() as f32)
                });
            }
            Broken::Equation(index) => self.add(&constraints.equations[index].cells, FOR_SUM),
            Broken::Automaton(index) => self.add(&constraints.automata[index].cells, FOR_SUM),
        }
        self.of_cells[usize::from(last_guess.cell)] += self.increment * self.pace.for_last_guess;
        self.of_digits[usize::from(last_guess.digit)] += self.increment;

        self.increment *= self.pace.growth;
        if self.increment > LARGEST_INCREMENT {
            // The floor keeps the weights out of the range where floats are slow.
            let rescaled = |weight: f32| (weight / self.increment).max(1.0 / LARGEST_INCREMENT);
            self.of_cells = self.of_cells.iter().copied().map(rescaled).collect();
            self.of_digits = self.of_digits.map(rescaled);
            self.increment = 1.0;
        }
    }
}
