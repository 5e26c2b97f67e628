//! A vector of 16-bit lanes.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// Eight lanes: the part of a vector within which [`Vector::transpose`] works.
pub(crate) type Block = [u16; 8];

/// The operations that the engine needs. Arithmetic wraps.
///
/// A vector can be made only from another, or by detecting its CPU feature. So holding one
/// proves that its instructions exist, and the methods are safe.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const LANES: usize;

    /// Runs `work`, which must be inlined, as a function of its own with this vector's CPU
    /// features. Kernels are kept apart: merged, the compiler spills and copies whole boards.
    fn kernel<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    /// The number of bits set, in lanes that use only the low nine.
    fn count_bits(self) -> Self;
    /// `value`, but zero in the lanes where `self` is zero. The top bit of `self` must be clear.
    fn gate(self, value: Self) -> Self;
    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u32;
    /// Transposes the 8×8 matrix that the same block of eight vectors makes, for each block.
    fn transpose(rows: [Self; 8]) -> [Self; 8];
    fn blocks(&self) -> &[Block];
    fn blocks_mut(&mut self) -> &mut [Block];
}

/// [`Vector::kernel`] of an expression.
macro_rules! kernel {
    ($proof:expr, $work:expr) => {
        $proof.kernel(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use kernel;
