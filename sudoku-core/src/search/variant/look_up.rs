//! A function of a set of up to sixteen values, by table in every lane at once.

use std::ops::{Add, BitOr};

use crate::search::vector::{Block, Vector};

/// For each three bits of a mask, the result for each of their eight patterns.
#[derive(Clone)]
pub(super) struct LookUp([Block; 6]);

impl LookUp {
    /// The union of the entries of a mask's bits.
    pub(super) fn union_of(entries: [u16; 16]) -> Self {
        Self::new(entries, u16::bitor)
    }

    /// The sum of the entries of a mask's bits.
    pub(super) fn sum_of(entries: [u16; 16]) -> Self {
        Self::new(entries, u16::add)
    }

    fn new(entries: [u16; 16], combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|part| {
            let [a, b, c] = [0, 1, 2].map(|bit| entries.get(3 * part + bit).copied().unwrap_or(0));
            let both = combine(a, b);
            [0, a, b, both, c, combine(a, c), combine(b, c), combine(both, c)]
        }))
    }

    /// For a table made by `union_of`. Unless `LARGE`, masks have nine bits at most.
    #[inline(always)]
    pub(super) fn union<V: Vector, const LARGE: bool>(&self, masks: V) -> V {
        let mut union = masks.select(&self.0[0]);
        for part in 1..if LARGE { 6 } else { 3 } {
            union = union | masks.shift_right(3 * part as i32).select(&self.0[part]);
        }
        union
    }

    /// The same for a table made by `sum_of`.
    #[inline(always)]
    pub(super) fn sum<V: Vector, const LARGE: bool>(&self, masks: V) -> V {
        let mut sum = masks.select(&self.0[0]);
        for part in 1..if LARGE { 6 } else { 3 } {
            sum = sum + masks.shift_right(3 * part as i32).select(&self.0[part]);
        }
        sum
    }
}
