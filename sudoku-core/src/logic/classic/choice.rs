//! The idea behind all sets and fish: some of nine masks that have few bits among them.

use crate::logic::geometry::{ALL_NINE, bits, count, with_at_most};

/// Offers each choice of `SIZE` masks, of two bits or more, whose union has `SIZE` bits and meets
/// some other mask. It is given as the mask of their indices, and those ascend.
#[inline]
pub(super) fn confining_sets<const SIZE: usize, T>(
    masks: &[u16; 9],
    visit: &mut impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    let eligible = with_at_most(masks, 0, SIZE) & !with_at_most(masks, 0, 1);
    if count(eligible) < SIZE {
        return None;
    }
    choose(masks, eligible, Choice::NONE, SIZE, SIZE, &mut |Choice { indices, union }| {
        let others = bits(ALL_NINE & !indices).fold(0, |all, index| all | masks[index]);
        if others & union == 0 { None } else { visit(indices, union) }
    })
}

/// Some of nine masks.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) indices: u16,
    pub(super) union: u16,
}

impl Choice {
    pub(super) const NONE: Self = Self { indices: 0, union: 0 };
}

/// Offers each way to add `more` of the `eligible` masks to a choice so that its union has `size`
/// bits. The masks of their indices ascend.
pub(super) fn choose<T>(
    masks: &[u16; 9],
    eligible: u16,
    so_far: Choice,
    more: usize,
    size: usize,
    visit: &mut impl FnMut(Choice) -> Option<T>,
) -> Option<T> {
    if more == 0 {
        return if count(so_far.union) == size { visit(so_far) } else { None };
    }
    let eligible = eligible & with_at_most(masks, so_far.union, size);
    bits(eligible).skip(more - 1).find_map(|highest| {
        let choice =
            Choice { indices: so_far.indices | 1 << highest, union: so_far.union | masks[highest] };
        choose(masks, eligible & ((1 << highest) - 1), choice, more - 1, size, visit)
    })
}
