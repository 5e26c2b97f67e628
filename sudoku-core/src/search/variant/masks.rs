//! A set of values in each lane of a vector.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use crate::search::vector::Vector;

/// Bit 0 of the first word stands for the value 1. Boards above 16×16 take two words.
#[derive(Clone, Copy)]
pub(super) struct Masks<V, const WORDS: usize>(pub(super) [V; WORDS]);

/// Evaluates `$body` for each word. A closure could be left a call, without the CPU features.
macro_rules! each_word {
    ($proof:expr, $word:ident => $body:expr) => {{
        let (mut words, mut $word) = ([$proof; WORDS], 0);
        while $word < WORDS {
            words[$word] = $body;
            $word += 1;
        }
        Masks(words)
    }};
}

macro_rules! operator {
    ($operator:ident, $method:ident) => {
        impl<V: Vector, const WORDS: usize> $operator for Masks<V, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_word!(self.0[0], word => self.0[word].$method(other.0[word]))
            }
        }
    };
}

operator!(Add, add);
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<V: Vector, const WORDS: usize> Masks<V, WORDS> {
    /// The same set in every lane.
    #[inline(always)]
    pub(super) fn splat(proof: V, mask: u32) -> Self {
        each_word!(proof, word => proof.splat((mask >> (16 * word)) as u16))
    }

    /// The values from 1 to each lane of `last`.
    #[inline(always)]
    pub(super) fn up_to(last: V) -> Self {
        each_word!(last, word => last.saturating_sub(last.splat(16 * word as u16)).low_bits())
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        each_word!(self.0[0], word => self.0[word].without(other.0[word]))
    }

    /// The set in the lanes where `condition` is all ones, and nothing where it is zero.
    #[inline(always)]
    pub(super) fn when(self, condition: V) -> Self {
        self & Self([condition; WORDS])
    }

    /// Zero in the lanes whose set is empty, and in no others.
    #[inline(always)]
    pub(super) fn any(self) -> V {
        self.0[0] | self.0[WORDS - 1]
    }

    /// All ones in the lanes whose set is empty.
    #[inline(always)]
    pub(super) fn is_empty(self) -> V {
        self.any().is_zero()
    }

    /// The number of values in each set.
    #[inline(always)]
    pub(super) fn len(self) -> V {
        let mut count = self.0[0].splat(0);
        for word in self.0 {
            count =
                count + (word & word.splat(0xFF)).count_bits() + word.shift_right(8).count_bits();
        }
        count
    }

    /// All ones in the lanes whose set has one value or none.
    #[inline(always)]
    pub(super) fn is_settled(self) -> V {
        match WORDS {
            1 => (self.0[0] & (self.0[0] - self.0[0].splat(1))).is_zero(),
            _ => (self ^ self.if_single()).is_empty(),
        }
    }

    /// A set of one value as it is, and nothing for any other.
    #[inline(always)]
    pub(super) fn if_single(self) -> Self {
        each_word!(self.0[0], word => match WORDS {
            1 => self.0[word].if_single(),
            _ => self.0[word].if_single() & self.0[1 - word].is_zero(),
        })
    }

    /// The least and the greatest value of a set that is not empty.
    #[inline(always)]
    pub(super) fn bounds(self) -> (V, V) {
        let (low, high, one) = (self.0[0], self.0[WORDS - 1], self.0[0].splat(1));
        // The least value of an empty word comes out as 16.
        let (least, greatest) = ((low ^ (low - one)).bit_length(), low.bit_length());
        if WORDS == 1 {
            return (least, greatest);
        }
        let least = least + ((high ^ (high - one)).bit_length() & low.is_zero());
        let below = greatest & high.is_zero() | low.splat(16).without(high.is_zero());
        (least, below + high.bit_length())
    }

    /// The set of one lane.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> u32 {
        let word = |word: usize| u32::from(self.0[word].blocks().as_flattened()[lane % V::LANES]);
        if WORDS == 1 { word(0) } else { word(0) | word(1) << 16 }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, mask: u32) {
        for (word, vector) in self.0.iter_mut().enumerate() {
            vector.blocks_mut().as_flattened_mut()[lane % V::LANES] = (mask >> (16 * word)) as u16;
        }
    }
}
