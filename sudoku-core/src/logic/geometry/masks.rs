//! Bit masks.

use wide::{i16x8, u16x8};

pub(in crate::logic) const ALL_NINE: u16 = 0x1ff;

/// An array whose entries are computed from their indices while compiling.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$blank; _], 0);
        while $index < <[_]>::len(&table) {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(in crate::logic) use table;

/// The positions of the bits that are set, in ascending order.
#[inline]
pub(in crate::logic) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The cells of a mask, in ascending order.
#[inline]
pub(in crate::logic) fn cells_in(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The number of bits in a mask of nine. The baseline x86-64 has no instruction for that.
#[inline]
pub(in crate::logic) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = table!(0, |mask| mask.count_ones() as u8);
    COUNTS[usize::from(mask & ALL_NINE)].into()
}

#[inline]
pub(in crate::logic) fn is_single(mask: u16) -> bool {
    (mask ^ mask.wrapping_sub(1)) > mask.wrapping_sub(1)
}

#[inline]
pub(in crate::logic) fn is_pair(mask: u16) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// A bit for each of nine masks that has at most `most` bits once it is joined with `added`.
#[inline(always)]
pub(in crate::logic) fn with_at_most(masks: &[u16; 9], added: u16, most: usize) -> u16 {
    let [first @ .., ninth] = *masks;
    let mut rest = i16x8::from(first.map(u16::cast_signed)) | i16x8::splat(added.cast_signed());
    for _ in 0..most {
        rest &= rest - i16x8::splat(1);
    }
    rest.simd_eq(i16x8::ZERO).to_bitmask() as u16 | u16::from(count(ninth | added) <= most) << 8
}

/// Sets `bit` in those of nine masks whose indices are in `indices`.
#[inline(always)]
pub(in crate::logic) fn set_in_each(masks: &mut [u16; 9], indices: u16, bit: u16) {
    let own_bits = u16x8::from([1, 2, 4, 8, 16, 32, 64, 128]);
    let [first @ .., ninth] = masks;
    let is_chosen = (u16x8::splat(indices) & own_bits).simd_eq(own_bits);
    *first = (u16x8::from(*first) | is_chosen & u16x8::splat(bit)).to_array();
    *ninth |= (indices >> 8) * bit;
}
