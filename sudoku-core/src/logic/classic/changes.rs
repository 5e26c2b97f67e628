//! Where a board has changed.

use crate::logic::geometry::{
    ALL_NINE, CANDIDATES, Candidate, HOUSE_CELLS, bits, houses_of, table,
};

/// The houses and the digits that have lost candidates. A pattern that was not there before can
/// only be among these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::logic) struct Changes(u64);

impl Changes {
    pub(in crate::logic) const EVERYTHING: Self = Self((1 << 36) - 1);

    /// What the loss of a candidate changes.
    #[inline]
    pub(super) fn of(candidate: Candidate) -> Self {
        CHANGES[candidate.index()]
    }

    pub(in crate::logic) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn in_boxes(self) -> Self {
        Self(self.0 & !((1 << 18) - 1))
    }

    pub(super) fn in_lines(self) -> Self {
        Self(self.0 & !(u64::from(ALL_NINE) << 18))
    }

    /// The same digits, but every house.
    pub(super) fn in_any_house(self) -> Self {
        Self(self.0 | ((1 << 27) - 1))
    }

    pub(in crate::logic) fn digits(self) -> u16 {
        (self.0 >> 27) as u16
    }

    /// Those of the nine houses from `first` on that have changed.
    #[inline]
    pub(super) fn houses_from(self, first: usize) -> impl Iterator<Item = usize> {
        bits(self.0 >> first & u64::from(ALL_NINE)).map(move |index| first + index)
    }

    /// The houses that have changed: boxes, then columns, then rows.
    #[inline]
    pub(super) fn houses(self) -> impl Iterator<Item = usize> {
        let kind = |first: u32| self.0 >> first & u64::from(ALL_NINE);
        let reordered = kind(18) | kind(9) << 9 | kind(0) << 18;
        bits(reordered).map(|index| index % 9 + (2 - index / 9) * 9)
    }

    /// The cells whose three houses have all changed.
    pub(super) fn cells(self) -> u128 {
        let of_kind =
            |first| self.houses_from(first).fold(0, |all, house| all | HOUSE_CELLS[house]);
        of_kind(0) & of_kind(9) & of_kind(18)
    }
}

static CHANGES: [Changes; CANDIDATES] = table!(Changes(0), |index| {
    let [block, row, column] = houses_of(index / 9);
    Changes(1 << block | 1 << row | 1 << column | 1 << (27 + index % 9))
});
