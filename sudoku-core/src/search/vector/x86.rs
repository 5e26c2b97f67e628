//! The AVX2 and AVX-512 vectors. This file holds all the `unsafe` code of the workspace.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::ops::{Block, Vector};

/// Calls intrinsics from a method of a vector.
macro_rules! native {
    ($call:expr) => {
        // SAFETY: the only requirement of these intrinsics is their CPU feature. The field of a
        // vector is private and `detect` is the only source of a first one, so `self` proves it.
        unsafe { $call }
    };
}

macro_rules! operator {
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(native!($intrinsic(self.0, other.0)))
            }
        }
    };
}

/// Defines a vector type, and the CPU features that it needs.
macro_rules! vector_type {
    ($vector:ident($register:ident), $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(crate) struct $vector($register);

        impl $vector {
            pub(crate) fn detect() -> Option<Self> {
                // SAFETY: any bits are a valid register, and no instruction is needed to make one.
                let zero = || Self(unsafe { std::mem::zeroed() });
                ($(is_x86_feature_detected!($feature))&&+).then(zero)
            }

            $(#[target_feature(enable = $feature)])+
            #[inline(never)]
            fn with_features<R>(self, work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

/// The methods that differ between the two widths only in the names of their intrinsics.
macro_rules! common_methods {
    (
        $splat:ident, $and_not:ident, $min:ident, $saturating_sub:ident,
        $shift_left:ident, $shift_right:ident,
        $([$low:ident, $high:ident]),+
    ) => {
        const LANES: usize = size_of::<Self>() / size_of::<u16>();

        #[inline(always)]
        fn kernel<R>(self, work: impl FnOnce() -> R) -> R {
            native!(self.with_features(work))
        }

        #[inline(always)]
        fn splat(self, value: u16) -> Self {
            Self(native!($splat(value as i16)))
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(native!($and_not(other.0, self.0)))
        }

        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(native!($min(self.0, other.0)))
        }

        #[inline(always)]
        fn saturating_sub(self, other: Self) -> Self {
            Self(native!($saturating_sub(self.0, other.0)))
        }

        #[inline(always)]
        fn shift_left(self, bits: i32) -> Self {
            Self(native!($shift_left(self.0, _mm_cvtsi32_si128(bits))))
        }

        #[inline(always)]
        fn shift_right(self, bits: i32) -> Self {
            Self(native!($shift_right(self.0, _mm_cvtsi32_si128(bits))))
        }

        /// Three rounds interleave neighbouring rows, in pieces of 16, 32 and 64 bits.
        #[inline(always)]
        fn transpose(rows: [Self; 8]) -> [Self; 8] {
            let [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)] = rows;
            $(let (a, b, c, d, e, f, g, h) = native!((
                $low(a, b), $low(c, d), $low(e, f), $low(g, h),
                $high(a, b), $high(c, d), $high(e, f), $high(g, h),
            ));)+
            [Self(a), Self(e), Self(c), Self(g), Self(b), Self(f), Self(d), Self(h)]
        }

        #[inline(always)]
        fn blocks(&self) -> &[Block] {
            // SAFETY: a register is `LANES` initialised integers, and more aligned than they are.
            unsafe { std::slice::from_raw_parts((&raw const *self).cast(), Self::LANES / 8) }
        }

        #[inline(always)]
        fn blocks_mut(&mut self) -> &mut [Block] {
            // SAFETY: as in `blocks`; and whatever is written there is a valid register.
            unsafe { std::slice::from_raw_parts_mut((&raw mut *self).cast(), Self::LANES / 8) }
        }
    };
}

vector_type!(Avx2(__m256i), "avx2", "bmi1", "bmi2", "popcnt");
operator!(Avx2, BitAnd, bitand, _mm256_and_si256);
operator!(Avx2, BitOr, bitor, _mm256_or_si256);
operator!(Avx2, BitXor, bitxor, _mm256_xor_si256);
operator!(Avx2, Add, add, _mm256_add_epi16);
operator!(Avx2, Sub, sub, _mm256_sub_epi16);

impl Avx2 {
    /// The entry of `table` for each byte below 16.
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        let table = u128::from_le_bytes(table);
        let (low, high) = (table as i64, (table >> 64) as i64);
        Self(native!(_mm256_shuffle_epi8(_mm256_setr_epi64x(low, high, low, high), self.0)))
    }
}

impl Vector for Avx2 {
    common_methods!(
        _mm256_set1_epi16,
        _mm256_andnot_si256,
        _mm256_min_epu16,
        _mm256_subs_epu16,
        _mm256_sll_epi16,
        _mm256_srl_epi16,
        [_mm256_unpacklo_epi16, _mm256_unpackhi_epi16],
        [_mm256_unpacklo_epi32, _mm256_unpackhi_epi32],
        [_mm256_unpacklo_epi64, _mm256_unpackhi_epi64]
    );

    /// Looks up each nibble in a table. The ninth bit is looked up in the high byte, and a
    /// look-up ignores it in the shifted copy.
    #[inline(always)]
    fn count_bits(self) -> Self {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let outer = (self & self.splat(0x10F)).look_up(COUNTS);
        let middle = self.shift_right(4).look_up(COUNTS);
        Self(native!(_mm256_maddubs_epi16((outer + middle).0, _mm256_set1_epi8(1))))
    }

    /// Looks up both bytes of each entry.
    #[inline(always)]
    fn select(self, table: &Block) -> Self {
        let bytes = (self & self.splat(7)).multiply(self.splat(0x0202)) | self.splat(0x0100);
        bytes.look_up(wide::bytemuck::cast(*table))
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        Self(native!(_mm256_mullo_epi16(self.0, other.0)))
    }

    /// Looks up both nibbles of the highest byte that is not zero.
    #[inline(always)]
    fn bit_length(self) -> Self {
        const LOW: [u8; 16] = [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4];
        const HIGH: [u8; 16] = [0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8];
        let is_short = self.shift_right(8).is_zero();
        let byte = self.shift_right(8) | self & is_short;
        let (low, high) = ((byte & self.splat(15)).look_up(LOW), byte.shift_right(4).look_up(HIGH));
        Self(native!(_mm256_max_epu8(low.0, high.0))) + self.splat(8).without(is_short)
    }

    /// Looks up each byte by the number of bits that reach it.
    #[inline(always)]
    fn low_bits(self) -> Self {
        const BITS: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];
        let (eight, beyond) = (self.splat(8), self.saturating_sub(self.splat(8)));
        (self.min(eight) | beyond.min(eight).shift_left(8)).look_up(BITS)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(native!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn gate(self, value: Self) -> Self {
        Self(native!(_mm256_sign_epi16(value.0, self.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let Self(flags) = self.is_zero();
        let (low, high) =
            native!((_mm256_castsi256_si128(flags), _mm256_extracti128_si256::<1>(flags)));
        native!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u32
    }
}

vector_type!(Avx512(__m512i), "avx512bw", "avx512vl", "avx512bitalg", "bmi1", "bmi2", "popcnt");
operator!(Avx512, BitAnd, bitand, _mm512_and_si512);
operator!(Avx512, BitOr, bitor, _mm512_or_si512);
operator!(Avx512, BitXor, bitxor, _mm512_xor_si512);
operator!(Avx512, Add, add, _mm512_add_epi16);
operator!(Avx512, Sub, sub, _mm512_sub_epi16);

impl Vector for Avx512 {
    common_methods!(
        _mm512_set1_epi16,
        _mm512_andnot_si512,
        _mm512_min_epu16,
        _mm512_subs_epu16,
        _mm512_sll_epi16,
        _mm512_srl_epi16,
        [_mm512_unpacklo_epi16, _mm512_unpackhi_epi16],
        [_mm512_unpacklo_epi32, _mm512_unpackhi_epi32],
        [_mm512_unpacklo_epi64, _mm512_unpackhi_epi64]
    );

    #[inline(always)]
    fn count_bits(self) -> Self {
        Self(native!(_mm512_popcnt_epi16(self.0)))
    }

    #[inline(always)]
    fn without_unless_empty(self, other: Self) -> Self {
        let left = self.without(other);
        Self(native!(_mm512_mask_blend_epi16(left.zero_lanes(), left.0, self.0)))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(native!(_mm512_movm_epi16(self.zero_lanes())))
    }

    #[inline(always)]
    fn gate(self, value: Self) -> Self {
        Self(native!(_mm512_maskz_mov_epi16(!self.zero_lanes(), value.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        native!(_mm512_testn_epi16_mask(self.0, self.0))
    }
}
