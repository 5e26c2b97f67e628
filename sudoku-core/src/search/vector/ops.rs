//! A vector of 16-bit lanes.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 32;

/// Eight lanes: the part of a vector within which [`Vector::transpose`] works.
pub(crate) type Block = [u16; 8];

/// The operations that the engines need. Arithmetic wraps.
///
/// A vector can be made only from another, or by detecting its CPU feature. So holding one
/// proves that its instructions exist, and the methods are safe.
pub(crate) trait Vector:
    Copy
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const LANES: usize;

    /// Runs `work`, which must be inlined, with this vector's CPU features. It asks for a function
    /// of its own, since a sweep that is merged with its caller spills and copies whole boards. On
    /// x86 the compiler still merges the small kernels into a caller that has the same features.
    fn kernel<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    fn shift_right(self, bits: i32) -> Self;
    /// All ones in the lanes that are zero, and zero in the others.
    fn is_zero(self) -> Self;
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

    /// The entry of `table` that the low three bits of each lane name.
    #[inline(always)]
    fn select(mut self, table: &Block) -> Self {
        for lane in self.blocks_mut().as_flattened_mut() {
            *lane = table[usize::from(*lane & 7)];
        }
        self
    }

    /// The low half of the product.
    #[inline(always)]
    fn multiply(mut self, other: Self) -> Self {
        let lanes = self.blocks_mut().as_flattened_mut();
        for (lane, &factor) in lanes.iter_mut().zip(other.blocks().as_flattened()) {
            *lane = lane.wrapping_mul(factor);
        }
        self
    }

    /// `self` without the bits of `other`, in the lanes where that leaves any.
    #[inline(always)]
    fn without_unless_empty(self, other: Self) -> Self {
        self.without(self.without(other).gate(other))
    }

    /// A lane with one bit as it is, and zero for any other. The difference comes to twice the
    /// lowest bit less the lane, and any second bit is at least that large.
    #[inline(always)]
    fn if_single(self) -> Self {
        let below = self - self.splat(1);
        (self ^ below).saturating_sub(below)
    }

    /// The place of the highest bit set, counted from 1, and 0 if there is none.
    #[inline(always)]
    fn bit_length(self) -> Self {
        let (mut rest, mut length) = (self, self.splat(0));
        for bits in [8, 4, 2, 1] {
            let upper = rest.shift_right(bits);
            length = length + self.splat(bits as u16).without(upper.is_zero());
            rest = upper | rest & upper.is_zero();
        }
        length + rest
    }

    /// As many of the lowest bits as the lane says, or all sixteen.
    #[inline(always)]
    fn low_bits(self) -> Self {
        let (count, mut clear) = (self.min(self.splat(16)), self.splat(u16::MAX));
        for bits in [1, 2, 4, 8] {
            let stays = (count & self.splat(bits as u16)).is_zero();
            clear = clear.shift_left(bits) | clear & stays;
        }
        self.splat(u16::MAX).without(clear & count.shift_right(4).is_zero())
    }
}

/// The lanes whose bits are set, in ascending order.
#[inline(always)]
pub(crate) fn each_lane(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % MAX_LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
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
