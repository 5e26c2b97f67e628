//! The vector that works on any CPU: SSE2 or NEON where they exist, and otherwise an array.

use wide::u16x8;

use super::ops::{Block, Vector};

impl Vector for u16x8 {
    const LANES: usize = 8;

    #[inline(never)]
    fn kernel<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Self {
        Self::from([value; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has no unsigned minimum.
        self - self.saturating_sub(other)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self::saturating_sub(self, other)
    }

    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self << bits as u32
    }

    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        self >> bits as u32
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.simd_eq(Self::ZERO)
    }

    /// Adds neighbouring bits, then pairs, then the two low nibbles and the ninth bit.
    #[inline(always)]
    fn count_bits(self) -> Self {
        let pairs = self - (self >> 1_u32 & self.splat(0x55));
        let nibbles = (pairs & self.splat(0x33)) + (pairs >> 2_u32 & self.splat(0x33));
        ((nibbles + (nibbles >> 4_u32)) & self.splat(0xF)) + (self >> 8_u32)
    }

    #[inline(always)]
    fn gate(self, value: Self) -> Self {
        value.without(self.is_zero())
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.is_zero().to_bitmask()
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        Self::transpose(rows)
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        std::slice::from_ref(self.as_array())
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        std::slice::from_mut(self.as_mut_array())
    }
}
