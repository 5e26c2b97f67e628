//! Thirty-two lanes in plain Rust, so that tests run the widest searches on any CPU.
//!
//! Nothing is inlined: a sweep with every lane spelled out takes minutes to compile.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::ops::{Block, Vector};

#[derive(Clone, Copy, Default)]
pub(crate) struct Plain([Block; 4]);

impl Plain {
    fn zip(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|block| from_fn(|lane| operation(self.0[block][lane], other.0[block][lane]))))
    }

    fn map(self, operation: impl Fn(u16) -> u16) -> Self {
        self.zip(self, |lane, _| operation(lane))
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $operation:ident) => {
        impl $operator for Plain {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u16::$operation)
            }
        }
    };
}

operator!(BitAnd, bitand, bitand);
operator!(BitOr, bitor, bitor);
operator!(BitXor, bitxor, bitxor);
operator!(Add, add, wrapping_add);
operator!(Sub, sub, wrapping_sub);

impl Vector for Plain {
    const LANES: usize = 32;

    fn kernel<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    fn splat(self, value: u16) -> Self {
        self.map(|_| value)
    }

    #[inline(never)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(never)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }

    #[inline(never)]
    fn saturating_sub(self, other: Self) -> Self {
        self.zip(other, u16::saturating_sub)
    }

    #[inline(never)]
    fn shift_left(self, bits: i32) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(never)]
    fn shift_right(self, bits: i32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(never)]
    fn is_zero(self) -> Self {
        self.map(|lane| if lane == 0 { u16::MAX } else { 0 })
    }

    #[inline(never)]
    fn count_bits(self) -> Self {
        self.map(|lane| lane.count_ones() as u16)
    }

    #[inline(never)]
    fn gate(self, value: Self) -> Self {
        value.without(self.is_zero())
    }

    #[inline(never)]
    fn zero_lanes(self) -> u32 {
        self.0.as_flattened().iter().rfold(0, |lanes, &lane| lanes << 1 | u32::from(lane == 0))
    }

    #[inline(never)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        from_fn(|row| Self(from_fn(|block| from_fn(|lane| rows[lane].0[block][row]))))
    }

    fn blocks(&self) -> &[Block] {
        &self.0
    }

    fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.0
    }
}
