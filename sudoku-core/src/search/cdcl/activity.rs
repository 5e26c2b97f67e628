//! Which cell to decide next: one that recent conflicts have been about, and that has few
//! candidates left.

use std::iter::zip;

use wide::{f32x4, u32x4};

use super::tally::GroupTally;
use crate::model::Group;

const DECAY: f32 = 0.9;
/// A group's number replaces these last bits of its merit, so that the maximum tells both.
const GROUP_BITS: u32 = (1 << 14) - 1;

pub(super) struct Activity {
    /// For each cell's group, and for the next few groups, which fill the last vector.
    scores: Vec<f32>,
    /// It grows, which is cheaper than making every score decay.
    increment: f32,
}

impl Activity {
    pub(super) fn new(blanks: usize) -> Self {
        Self { scores: vec![1.0; blanks.next_multiple_of(4)], increment: 1.0 }
    }

    #[inline]
    pub(super) fn bump(&mut self, cell: Group) {
        self.scores[cell as usize] += self.increment;
    }

    pub(super) fn decay(&mut self) {
        const CEILING: f32 = 1e15;
        self.increment /= DECAY;
        if self.increment > CEILING {
            // Scores have a floor, since arithmetic on subnormal numbers is very slow.
            self.scores.iter_mut().for_each(|score| *score = score.max(1.0) / CEILING);
            self.increment /= CEILING;
        }
    }

    /// The best of the groups that are not satisfied, of which there must be one.
    pub(super) fn best(&self, tallies: &[GroupTally]) -> Group {
        let (mut best, mut groups) = (f32x4::ZERO, u32x4::from([0, 1, 2, 3]));
        for (&scores, tallies) in zip(self.scores.as_chunks::<4>().0, tallies.as_chunks::<4>().0) {
            let counts = f32x4::from_i32x4(tallies.map(|tally| i32::from(tally.count())).into());
            let merits = f32x4::from(scores) / ((counts - 1.0) * (counts - 1.0));
            let keys = merits.to_bits() & u32x4::splat(!GROUP_BITS) | groups;
            let is_open = counts.simd_lt(f32x4::splat(GroupTally::SATISFIED.count().into()));
            best = best.fast_max(f32x4::from_bits(keys) & is_open);
            groups += u32x4::splat(4);
        }
        best.to_array().into_iter().fold(0.0, f32::max).to_bits() & GROUP_BITS
    }
}
