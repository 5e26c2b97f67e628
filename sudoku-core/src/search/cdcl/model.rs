//! A board as an exact-cover problem: a variable for each candidate, in four groups (its cell,
//! and its digit in its row, column and box). Exactly one member of each group is true.

use crate::model::Candidates;
use crate::support::value_of;

pub(super) type Var = u32;
pub(super) type Group = u32;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) groups: [Group; 4],
    /// Its place among the members of each group.
    pub(super) slots: [u8; 4],
    cell: u16,
    value: u16,
}

pub(super) struct Model {
    /// The cells that were filled before the search.
    cells: Vec<u16>,
    candidates: Vec<Candidate>,
    /// The members of group `g` are `members[starts[g]..starts[g + 1]]`.
    starts: Vec<u32>,
    members: Vec<Var>,
    /// The first groups are those of the blank cells.
    blanks: usize,
}

impl Model {
    pub(super) fn new<const WORDS: usize>(board: &Candidates<WORDS>) -> Self {
        let (size, topology) = (board.shape().size(), board.topology());
        let blanks = board.blank_cells().count();
        let mut group_count = blanks as Group;
        let mut house_groups = vec![0; topology.house_count() * size];
        for house in 0..topology.house_count() {
            for digit in board.missing_in(house).iter() {
                house_groups[house * size + digit] = group_count;
                group_count += 1;
            }
        }

        let (mut sizes, mut candidates) = (vec![0_u8; group_count as usize], Vec::new());
        for (cell_group, cell) in (0..).zip(board.blank_cells()) {
            for digit in board.of(cell).iter() {
                let [row, column, block] =
                    topology.main_houses(cell).map(|house| house_groups[house * size + digit]);
                let groups = [cell_group, row, column, block];
                let slots = groups.map(|group| sizes[group as usize]);
                groups.iter().for_each(|&group| sizes[group as usize] += 1);
                candidates.push(Candidate {
                    groups,
                    slots,
                    cell: cell as u16,
                    value: value_of(digit),
                });
            }
        }

        let mut starts = vec![0];
        starts.extend(sizes.iter().scan(0, |end, &size| {
            *end += u32::from(size);
            Some(*end)
        }));
        let mut members = vec![0; 4 * candidates.len()];
        for (var, candidate) in (0..).zip(&candidates) {
            for (group, slot) in std::iter::zip(candidate.groups, candidate.slots) {
                members[starts[group as usize] as usize + usize::from(slot)] = var;
            }
        }
        Self { cells: board.grid().cells.to_vec(), candidates, starts, members, blanks }
    }

    pub(super) fn var_count(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn blanks(&self) -> usize {
        self.blanks
    }

    #[inline]
    pub(super) fn candidate(&self, var: Var) -> &Candidate {
        &self.candidates[var as usize]
    }

    #[inline]
    pub(super) fn members(&self, group: Group) -> &[Var] {
        &self.members
            [self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn member(&self, group: Group, slot: usize) -> Var {
        self.members[self.starts[group as usize] as usize + slot]
    }

    pub(super) fn cell_and_value(&self, var: Var) -> (usize, u16) {
        (self.candidate(var).cell.into(), self.candidate(var).value)
    }

    /// The board with the candidates `placed` written in.
    pub(super) fn cells_with(&self, placed: impl Iterator<Item = Var>) -> Vec<u16> {
        let mut cells = self.cells.clone();
        placed.map(|var| self.cell_and_value(var)).for_each(|(cell, value)| cells[cell] = value);
        cells
    }
}
