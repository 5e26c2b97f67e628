//! What is left of a group, in one word.

use crate::model::Var;

/// The members that are not ruled out: their number in the lowest byte, and their sum above it. So
/// one subtraction takes a member out, and the last one is known without a search.
#[derive(Clone, Copy)]
pub(super) struct GroupTally(u32);

impl GroupTally {
    pub(super) const EMPTY: Self = Self(0);
    /// Is added while a group needs no member placed. It is more than any group has.
    pub(super) const SATISFIED: Self = Self(128);

    #[inline]
    pub(super) fn of(var: Var) -> Self {
        Self(var << 8 | 1)
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline]
    pub(super) fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline]
    pub(super) fn count(self) -> u8 {
        self.0 as u8
    }

    /// Whether the group needs a member, and has one left or none.
    #[inline]
    pub(super) fn is_scarce(self) -> bool {
        self.count() < 2
    }

    /// The member that is left, if just one is.
    #[inline]
    pub(super) fn last(self) -> Var {
        self.0 >> 8
    }
}
