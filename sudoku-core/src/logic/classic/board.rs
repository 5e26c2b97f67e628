//! The candidates of a 9×9 board, kept so that every cell and house can be read at once.

use super::changes::Changes;
use crate::logic::geometry::{
    ALL_NINE, Candidate, CandidateSet, GROUPS, Group, cell_at, houses_of, is_single, set_in_each,
    table, with_at_most,
};
use crate::model::{Marks, PuzzleView};

/// A filled cell has no candidates, and its digit has no places in its houses.
#[derive(Clone, Debug)]
pub(in crate::logic) struct Board {
    /// For each group, the members that are left.
    masks: [u16; GROUPS],
    candidates: CandidateSet,
    /// For each house, the positions of its blanks.
    blanks: [u16; 27],
    /// The candidates that have been placed since the board was made.
    placed: CandidateSet,
    changes: Changes,
}

impl Default for Board {
    fn default() -> Self {
        let (candidates, changes) = (CandidateSet::EMPTY, Changes::EVERYTHING);
        Self {
            masks: [0; GROUPS],
            candidates,
            blanks: [0; 27],
            placed: CandidateSet::EMPTY,
            changes,
        }
    }
}

impl Board {
    /// The board of a 9×9 puzzle that has no variant.
    pub(in crate::logic) fn new(puzzle: PuzzleView<'_>) -> Self {
        let (mut board, mut held) = (Self::default(), [0_u16; 27]);
        for (cell, &value) in puzzle.grid.cells.iter().enumerate() {
            houses_of(cell).into_iter().for_each(|house| held[house] |= 1 << value >> 1);
        }
        for (cell, &value) in puzzle.grid.cells.iter().enumerate() {
            let marked = puzzle.marks.map_or(ALL_NINE, |marks| marks.masks()[cell] as u16);
            let is_blank = u16::from(value == 0).wrapping_neg();
            let digits = houses_of(cell)
                .into_iter()
                .fold(marked & is_blank & ALL_NINE, |left, house| left & !held[house]);
            board.masks[cell] = digits;
            board.candidates.insert_digits(cell, digits);
            for (house, &(group, bit)) in
                houses_of(cell).into_iter().zip(&Candidate::new(cell, 0).slots()[1..])
            {
                board.blanks[house] |= bit & is_blank;
                if let Some(places) = board.masks[group.index()..].first_chunk_mut() {
                    set_in_each(places, digits, bit);
                }
            }
        }
        board
    }

    /// The members of a group that are left.
    #[inline]
    pub(in crate::logic) fn mask(&self, group: Group) -> u16 {
        self.masks[group.index()]
    }

    #[inline]
    pub(in crate::logic) fn members(
        &self,
        group: Group,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        group.members(self.mask(group))
    }

    #[inline]
    pub(in crate::logic) fn candidates(&self) -> &CandidateSet {
        &self.candidates
    }

    /// The candidates that have not been ruled out, even if they have been placed.
    pub(in crate::logic) fn possible(&self) -> CandidateSet {
        self.candidates | self.placed
    }

    /// The rivals that a candidate has left: in its cell if asked, its box, its row, its column.
    #[inline]
    pub(in crate::logic) fn rivals(
        &self,
        candidate: Candidate,
        with_cell: bool,
    ) -> impl Iterator<Item = Candidate> + use<> {
        candidate.rivals_among(&self.masks, with_cell)
    }

    #[inline]
    pub(in crate::logic) fn digits(&self, cell: usize) -> u16 {
        self.masks[cell]
    }

    /// For each digit, its positions in a house.
    #[inline]
    pub(super) fn places(&self, house: usize) -> [u16; 9] {
        let masks = &self.masks[Group::of_house(house, 0).index()..][..9];
        std::array::from_fn(|digit| masks[digit])
    }

    /// For each position in a house, the digits of its cell.
    #[inline]
    pub(super) fn contents(&self, house: usize) -> [u16; 9] {
        static CELLS: [[u8; 9]; 27] =
            table!([0; 9], |house| table!(0, |at| cell_at(house, at) as u8));
        let mut contents = [0; 9];
        for (digits, &cell) in contents.iter_mut().zip(&CELLS[house]) {
            *digits = self.digits(cell.into());
        }
        contents
    }

    #[inline]
    pub(super) fn blanks(&self, house: usize) -> u16 {
        self.blanks[house]
    }

    pub(in crate::logic) fn is_full(&self) -> bool {
        self.blanks[..9] == [0; 9]
    }

    /// The cells that can hold a digit.
    #[inline]
    pub(super) fn cells_with(&self, digit: usize) -> u128 {
        (0..9).fold(0, |cells, row| {
            cells | u128::from(self.mask(Group::of_house(row, digit))) << (9 * row)
        })
    }

    /// For each digit, the cells that can hold it.
    pub(super) fn cells_by_digit(&self) -> [u128; 9] {
        std::array::from_fn(|digit| self.cells_with(digit))
    }

    /// The cells that have from `least` to `most` candidates.
    #[inline]
    pub(in crate::logic) fn cells_with_counts(&self, least: usize, most: usize) -> u128 {
        self.masks[..81].as_chunks().0.iter().rfold(0, |cells, row| {
            cells << 9 | u128::from(with_at_most(row, 0, most) & !with_at_most(row, 0, least - 1))
        })
    }

    /// The values that each cell can still take, given those of the filled ones.
    pub(in crate::logic) fn marks(&self, cells: &[u16; 81]) -> Marks {
        let mask = |cell: usize| u64::from(self.digits(cell)) | 1 << cells[cell] >> 1;
        Marks::new((0..81).map(mask).collect())
    }

    /// What has changed since the last call.
    #[inline]
    pub(in crate::logic) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    #[inline(always)]
    pub(in crate::logic) fn strike(&mut self, candidate: Candidate) {
        self.candidates.remove(candidate);
        self.changes.add(Changes::of(candidate));
        for &(group, bit) in candidate.slots() {
            self.masks[group.index()] &= !bit;
        }
    }

    /// Strikes candidates out, and then the rivals of each that becomes the last of a group. That
    /// one stays a candidate. False if a group is left empty.
    pub(in crate::logic) fn strike_with_singles(&mut self, struck: CandidateSet) -> bool {
        let mut singles = Singles {
            groups: [Group::of_cell(0); _],
            count: 0,
            is_settled: [false; _],
            has_emptied: false,
        };
        for candidate in struck.iter() {
            singles.strike(self, candidate);
        }
        let mut next = 0;
        while next < singles.count && !singles.has_emptied {
            let group = singles.groups[next];
            let single = group.first(self.mask(group));
            single.slots().iter().for_each(|(group, _)| singles.is_settled[group.index()] = true);
            for rival in self.rivals(single, true) {
                singles.strike(self, rival);
            }
            next += 1;
        }
        !singles.has_emptied
    }

    pub(in crate::logic) fn place(&mut self, candidate: Candidate) {
        self.rivals(candidate, true).for_each(|rival| self.strike(rival));
        self.strike(candidate);
        self.placed.insert(candidate);
        for (house, (_, bit)) in
            houses_of(candidate.cell()).into_iter().zip(&candidate.slots()[1..])
        {
            self.blanks[house] &= !bit;
        }
    }
}

/// The groups that have come down to one member, which each does only once.
struct Singles {
    groups: [Group; GROUPS + 1],
    count: usize,
    /// For each group, whether its last member is known already, so that it need not be listed.
    is_settled: [bool; GROUPS],
    has_emptied: bool,
}

impl Singles {
    #[inline(always)]
    fn strike(&mut self, board: &mut Board, candidate: Candidate) {
        board.strike(candidate);
        let (mut count, mut has_emptied) = (self.count, self.has_emptied);
        for &(group, _) in candidate.slots() {
            let left = board.mask(group);
            self.groups[count] = group;
            count += usize::from(is_single(left) & !self.is_settled[group.index()]);
            has_emptied |= left == 0;
        }
        (self.count, self.has_emptied) = (count, has_emptied);
    }
}
