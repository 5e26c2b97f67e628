//! Seeded random numbers that are the same on every machine.

use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream named by `path`, such as a seed, a puzzle's index and an attempt's number.
    pub(crate) fn new(path: &[u64]) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(Self::seed_of(path.iter().copied())))
    }

    /// One number that depends on every part of `path`.
    pub(crate) fn seed_of(path: impl Iterator<Item = u64>) -> u64 {
        path.fold(0, |state, part| SplitMix64::seed_from_u64(state ^ part).next_u64())
    }

    /// A new stream that this one decides.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(&[self.0.next_u64()])
    }

    /// A number in `0..end`.
    #[inline]
    pub(crate) fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.0.next_u64()) * end as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers `0..len` in random order.
    pub(crate) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..len).collect();
        self.shuffle(&mut numbers);
        numbers
    }
}
