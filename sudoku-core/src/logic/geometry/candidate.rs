//! Candidates, and the groups in which they exclude each other.

use super::cells::{cell_at, houses_of};
use super::masks::{bits, table};

pub(in crate::logic) const CANDIDATES: usize = 729;
pub(in crate::logic) const GROUPS: usize = 324;

/// A digit in a cell. They are ordered by cell, and then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::logic) struct Candidate(u16);

/// Nine candidates of which exactly one is true: those of a cell, or of one digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::logic) struct Group(u16);

/// A group of a candidate, and the bit that stands for the candidate there.
pub(in crate::logic) type Slot = (Group, u16);

impl Candidate {
    #[inline]
    pub(in crate::logic) const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    #[inline]
    pub(super) const fn numbered(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub(in crate::logic) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(in crate::logic) const fn cell(self) -> usize {
        self.index() / 9
    }

    #[inline]
    pub(in crate::logic) const fn digit(self) -> usize {
        self.index() % 9
    }

    pub(in crate::logic) fn pair(self) -> (usize, usize) {
        (self.cell(), self.digit())
    }

    /// Its cell, box, row and column, which is the order in which the scale follows links.
    #[inline]
    pub(in crate::logic) const fn slots(self) -> &'static [Slot; 4] {
        &SLOTS[self.index()]
    }

    /// Its rivals among the members in `masks`: in its cell if asked, its box, its row, its column.
    #[inline]
    pub(in crate::logic) fn rivals_among(
        self,
        masks: &[u16; GROUPS],
        with_cell: bool,
    ) -> impl Iterator<Item = Self> + use<> {
        let slots = self.slots();
        let [cell, block, row, column] =
            slots.map(|(group, bit)| u64::from(masks[group.index()] & !bit));
        let outside_box =
            |line: u64, slot: usize| line & !(0b111 << (slots[slot].1.trailing_zeros() / 3 * 3));
        let all = (cell * u64::from(with_cell))
            | block << 16
            | outside_box(row, 2) << 32
            | outside_box(column, 3) << 48;
        bits(all).map(|bit| slots[bit / 16 % 4].0.at(bit % 16))
    }

    pub(in crate::logic) fn is_in(self, group: Group) -> bool {
        self.slots().iter().any(|&(own, _)| own == group)
    }

    /// The first of its groups that `other` is in.
    pub(in crate::logic) fn group_shared_with(self, other: Self) -> Option<Group> {
        self.slots().iter().zip(other.slots()).find_map(|(a, b)| (a.0 == b.0).then_some(a.0))
    }
}

impl Group {
    #[inline]
    pub(in crate::logic) const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    #[inline]
    pub(in crate::logic) const fn of_house(house: usize, digit: usize) -> Self {
        Self((81 + house * 9 + digit) as u16)
    }

    /// Those of the cells come first.
    pub(in crate::logic) fn all() -> impl Iterator<Item = Self> {
        (0..GROUPS as u16).map(Self)
    }

    #[inline]
    pub(in crate::logic) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The house, unless this is a cell's group.
    pub(in crate::logic) fn house(self) -> Option<usize> {
        Some(self.index().checked_sub(81)? / 9)
    }

    /// The candidate that the lowest bit of `mask` stands for.
    #[inline]
    pub(in crate::logic) fn first(self, mask: u16) -> Candidate {
        self.at(mask.trailing_zeros() as usize)
    }

    #[inline]
    pub(in crate::logic) const fn at(self, position: usize) -> Candidate {
        MEMBERS[self.index()][position % 16]
    }

    /// The candidates that the bits of `mask` stand for.
    #[inline]
    pub(in crate::logic) fn members(self, mask: u16) -> impl Iterator<Item = Candidate> + Clone {
        let members = &MEMBERS[self.index()];
        bits(mask).map(move |position| members[position % 16])
    }
}

static SLOTS: [[Slot; 4]; CANDIDATES] = table!([(Group(0), 0); 4], |index| {
    let (cell, digit) = (index / 9, index % 9);
    let [block, row, column] = houses_of(cell);
    [
        (Group::of_cell(cell), 1 << digit),
        (Group::of_house(block, digit), 1 << (cell / 9 % 3 * 3 + cell % 3)),
        (Group::of_house(row, digit), 1 << (cell % 9)),
        (Group::of_house(column, digit), 1 << (cell / 9)),
    ]
});

/// Sixteen to a group, so that a position needs no check.
static MEMBERS: [[Candidate; 16]; GROUPS] = table!([Candidate(0); 16], |group| {
    table!(Candidate(0), |position| match group {
        ..81 => Candidate::new(group, position % 9),
        _ => Candidate::new(cell_at((group - 81) / 9, position % 9), group % 9),
    })
});
