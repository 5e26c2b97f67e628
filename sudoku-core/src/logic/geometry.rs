//! The candidates of an ordinary 9×9 board, and the tables that say how they meet.
//!
//! Houses are numbered as in a `Topology`: rows, columns, boxes. Sets of digits, of positions in
//! a house, of houses and of cells are bit masks.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

pub(super) const CANDIDATES: usize = 729;
pub(super) const GROUPS: usize = 324;
pub(super) const ALL_NINE: u16 = 0x1ff;
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 9;
pub(super) const BOXES: usize = 18;

/// A digit in a cell. They are ordered by cell, and then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Candidate(u16);

/// Nine candidates of which exactly one is true: those of a cell, or of one digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Group(u16);

/// A group of a candidate, and the bit that stands for the candidate there.
pub(super) type Slot = (Group, u16);

impl Candidate {
    #[inline]
    pub(super) const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn cell(self) -> usize {
        self.index() / 9
    }

    #[inline]
    pub(super) const fn digit(self) -> usize {
        self.index() % 9
    }

    pub(super) fn pair(self) -> (usize, usize) {
        (self.cell(), self.digit())
    }

    /// Its cell, box, row and column, which is the order in which the scale follows links.
    #[inline]
    pub(super) fn slots(self) -> &'static [Slot; 4] {
        &SLOTS[self.index()]
    }

    /// The first of its groups that `other` is in.
    pub(super) fn group_shared_with(self, other: Self) -> Option<Group> {
        self.slots().iter().zip(other.slots()).find_map(|(a, b)| (a.0 == b.0).then_some(a.0))
    }

    /// The other candidates of its groups: those that cannot be true with it.
    #[inline]
    pub(super) fn rivals(self) -> &'static CandidateSet {
        &RIVALS[self.index()]
    }
}

impl Group {
    #[inline]
    pub(super) const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    #[inline]
    pub(super) const fn of_house(house: usize, digit: usize) -> Self {
        Self((81 + house * 9 + digit) as u16)
    }

    /// Those of the cells come first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..GROUPS as u16).map(Self)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The house, unless this is a cell's group.
    pub(super) fn house(self) -> Option<usize> {
        Some(self.index().checked_sub(81)? / 9)
    }

    /// The candidate that the lowest bit of `mask` stands for.
    #[inline]
    pub(super) fn first(self, mask: u16) -> Candidate {
        self.at(mask.trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn at(self, position: usize) -> Candidate {
        MEMBERS[self.index()][position % 16]
    }

    /// The candidates that the bits of `mask` stand for.
    #[inline]
    pub(super) fn members(self, mask: u16) -> impl Iterator<Item = Candidate> + Clone {
        let members = &MEMBERS[self.index()];
        bits(mask).map(move |position| members[position % 16])
    }
}

/// The positions of the bits that are set, in ascending order.
#[inline]
pub(super) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The cells of a mask, in ascending order.
#[inline]
pub(super) fn cells_in(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The number of bits in a mask of nine. The baseline x86-64 has no instruction for that.
#[inline]
pub(super) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = table!(0, |mask| mask.count_ones() as u8);
    COUNTS[usize::from(mask & ALL_NINE)].into()
}

#[inline]
pub(super) fn is_single(mask: u16) -> bool {
    (mask ^ mask.wrapping_sub(1)) > mask.wrapping_sub(1)
}

#[inline]
pub(super) fn is_pair(mask: u16) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

/// The cell at a position of a house.
#[inline]
pub(super) const fn cell_at(house: usize, position: usize) -> usize {
    match house {
        ROWS..COLUMNS => house * 9 + position,
        COLUMNS..BOXES => position * 9 + house - COLUMNS,
        _ => (house - BOXES) / 3 * 27 + house % 3 * 3 + position / 3 * 9 + position % 3,
    }
}

/// The box, the row and the column of a cell.
#[inline]
pub(super) const fn houses_of(cell: usize) -> [usize; 3] {
    static HOUSES: [[u8; 3]; 81] = table!([0; 3], |cell| {
        [
            (BOXES + cell / 27 * 3 + cell % 9 / 3) as u8,
            (ROWS + cell / 9) as u8,
            (COLUMNS + cell % 9) as u8,
        ]
    });
    let [block, row, column] = HOUSES[cell];
    [block as usize, row as usize, column as usize]
}

/// The peers of a cell that are in `among`: those of its box, then its row, then its column.
pub(super) fn peers_in_order(cell: usize, among: u128) -> impl Iterator<Item = usize> + Clone {
    let [block, row, column] =
        houses_of(cell).map(|house| HOUSE_CELLS[house] & PEERS[cell] & among);
    cells_in(block).chain(cells_in(row & !block)).chain(cells_in(column & !block))
}

pub(super) static HOUSE_CELLS: [u128; 27] = table!(0, |house| {
    let (mut cells, mut position) = (0, 0);
    while position < 9 {
        cells |= 1 << cell_at(house, position);
        position += 1;
    }
    cells
});

pub(super) static PEERS: [u128; 81] = table!(0, |cell| {
    let [block, row, column] = houses_of(cell);
    (HOUSE_CELLS[block] | HOUSE_CELLS[row] | HOUSE_CELLS[column]) & !(1 << cell)
});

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

static RIVALS: [CandidateSet; CANDIDATES] = table!(CandidateSet::EMPTY, |index| {
    let (mut rivals, mut member) = (CandidateSet::EMPTY, 0);
    while member < 4 * 9 {
        rivals.insert(MEMBERS[SLOTS[index][member / 9].0.index()][member % 9]);
        member += 1;
    }
    rivals.remove(Candidate(index as u16));
    rivals
});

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
pub(super) use table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct CandidateSet([u64; 12]);

impl CandidateSet {
    pub(super) const EMPTY: Self = Self([0; 12]);

    #[inline]
    pub(super) const fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.index() / 64] |= 1 << (candidate.0 % 64);
    }

    /// Adds the candidates of a cell, which may straddle two words.
    #[inline]
    pub(super) fn insert_digits(&mut self, cell: usize, digits: u16) {
        let (word, shifted) = (cell * 9 / 64, u128::from(digits) << (cell * 9 % 64));
        self.0[word] |= shifted as u64;
        self.0[(word + 1).min(11)] |= (shifted >> 64) as u64;
    }

    #[inline]
    pub(super) const fn remove(&mut self, candidate: Candidate) {
        self.0[candidate.index() / 64] &= !(1 << (candidate.0 % 64));
    }

    #[inline]
    pub(super) fn contains(&self, candidate: Candidate) -> bool {
        self.0[candidate.index() / 64] >> (candidate.0 % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members in ascending order.
    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Candidate> + Clone {
        // Knowing which words have members saves a hard-to-predict branch for each.
        let mut words = (0..12).fold(0_u32, |words, at| words | u32::from(self.0[at] != 0) << at);
        std::iter::from_fn(move || {
            let at = words.trailing_zeros() as usize;
            let word = self.0.get_mut(at)?;
            let index = at * 64 + word.trailing_zeros() as usize;
            *word &= word.wrapping_sub(1);
            words ^= u32::from(*word == 0) << at;
            Some(Candidate(index as u16))
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for CandidateSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl Extend<Candidate> for CandidateSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Candidate>>(&mut self, candidates: I) {
        candidates.into_iter().for_each(|candidate| self.insert(candidate));
    }
}

impl FromIterator<Candidate> for CandidateSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(candidates);
        set
    }
}
