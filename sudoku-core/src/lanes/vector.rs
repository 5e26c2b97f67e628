//! A vector of 16-bit lanes, and the portable one that works on any CPU.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Sub};

/// Eight lanes: the part of a vector within which [`Vector::transpose`] works.
pub(super) type Block = [u16; 8];

/// The operations that the engine needs. Arithmetic wraps.
///
/// A vector can be made only from another, or by detecting its CPU feature. So holding one
/// proves that its instructions exist, and the methods are safe.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    const LANES: usize;

    fn splat(self, value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    /// The number of bits set, in lanes that use only the low nine.
    fn count_bits(self) -> Self;
    /// `value` in the lanes where `self` is zero, and zero elsewhere.
    fn where_zero(self, value: Self) -> Self;
    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u32;
    /// Transposes the 8×8 matrix that the same block of eight vectors makes, for each block.
    fn transpose(rows: [Self; 8]) -> [Self; 8];
    fn blocks(&self) -> &[Block];
    fn blocks_mut(&mut self) -> &mut [Block];
}

/// Plain arrays, which the compiler turns into the 128-bit vectors that every CPU has.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Portable(Block);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! portable_operator {
    ($operator:ident, $method:ident, $operation:expr) => {
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operation)
            }
        }
    };
}
portable_operator!(BitAnd, bitand, u16::bitand);
portable_operator!(BitOr, bitor, u16::bitor);
portable_operator!(Add, add, u16::wrapping_add);
portable_operator!(Sub, sub, u16::wrapping_sub);

impl Vector for Portable {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(self, value: u16) -> Self {
        Self([value; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self.zip(self, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn count_bits(self) -> Self {
        self.zip(self, |lane, _| lane.count_ones() as u16)
    }

    #[inline(always)]
    fn where_zero(self, value: Self) -> Self {
        self.zip(value, |test, value| if test == 0 { value } else { 0 })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..8).fold(0, |bits, lane| bits | u32::from(self.0[lane] == 0) << lane)
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        from_fn(|column| Self(from_fn(|row| rows[row].0[column])))
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        std::slice::from_ref(&self.0)
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        std::slice::from_mut(&mut self.0)
    }
}
