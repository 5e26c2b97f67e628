//! A puzzle as an exact-cover problem: the one encoding behind dancing links, clause learning and
//! `cnf`. It has only the rules that make cells differ.
//!
//! There is a variable for each candidate, and the variables form groups, numbered in this order:
//!
//! | Groups | One for each | True members |
//! |---|---|---|
//! | Main | Blank cell; digit that a row, a column, or a box or region lacks | Exactly one |
//! | Further | Digit that any other house lacks | Exactly one |
//! | Further | Digit of a cage, or of other cells that differ | At most one |

use std::ops::Range;

use itertools::Itertools;

use super::boxes::Boxes;
use super::candidates::Candidates;
use super::topology::Topology;
use crate::support::value_of;

pub(crate) type Var = u32;
pub(crate) type Group = u32;

/// What a variable stands for: a value in a cell.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// Its main groups: those of its cell, its row, its column, and its box or region.
    pub(crate) groups: [Group; 4],
    cell: u16,
    value: u16,
}

pub(crate) struct Cover {
    /// The cells that were filled beforehand.
    cells: Vec<u16>,
    /// In row-major order, and then by value.
    placements: Vec<Placement>,
    /// The members of group `g` are `members[starts[g]..starts[g + 1]]`, in ascending order.
    starts: Vec<u32>,
    members: Vec<Var>,
    blanks: usize,
    main_groups: usize,
    exact_groups: usize,
    /// A Latin square has its rows again in place of boxes.
    repeats: Range<Group>,
    /// For each variable, its further groups. Empty on an ordinary board.
    further: Vec<Vec<Group>>,
}

impl Cover {
    /// The encoding of a board without a clash.
    pub(crate) fn new<const WORDS: usize>(board: &Candidates<WORDS>) -> Self {
        let mut cover = Self::with_main_groups(board);
        let (size, topology) = (board.shape().size(), board.topology());
        if topology.variant().is_none() {
            return cover;
        }
        cover.further = vec![Vec::new(); cover.var_count()];
        let main_houses = if is_latin(topology) { 2 * size } else { 3 * size };
        for house in main_houses..topology.house_count() {
            for digit in board.missing_in(house).iter() {
                cover.add_group(cover.vars_of(topology.cells(house), digit));
            }
        }
        let distinct = topology.distinct().iter().map(|distinct| &distinct.cells[..]);
        let differing = distinct.chain(topology.cages().iter().map(|cage| &cage.cells[..]));
        // More cells than there are values make a group that no member can satisfy.
        let (differing, too_large): (Vec<_>, Vec<_>) =
            differing.partition(|cells| cells.len() <= size);
        if !too_large.is_empty() {
            cover.add_group(Vec::new());
        }
        cover.exact_groups = cover.group_count();

        for cells in differing {
            for digit in 0..size {
                let members = cover.vars_of(cells.iter().copied(), digit);
                if members.len() > 1 {
                    cover.add_group(members);
                }
            }
        }
        cover
    }

    fn with_main_groups<const WORDS: usize>(board: &Candidates<WORDS>) -> Self {
        let (size, topology) = (board.shape().size(), board.topology());
        let is_latin = is_latin(topology);
        let blanks = board.blank_cells().count();
        let (mut group_count, mut first_box) = (blanks as Group, 0);
        let mut house_groups = vec![0; 3 * size * size];
        for house in 0..3 * size {
            if house == 2 * size {
                first_box = group_count;
            }
            for digit in board.missing_in(if is_latin { house % (2 * size) } else { house }).iter()
            {
                house_groups[house * size + digit] = group_count;
                group_count += 1;
            }
        }

        let (mut sizes, mut placements) = (vec![0_u8; group_count as usize], Vec::new());
        for (cell_group, cell) in (0..).zip(board.blank_cells()) {
            let mut houses = topology.main_houses(cell);
            houses[2] += if is_latin { 2 * size } else { 0 };
            for digit in board.of(cell).iter() {
                let [row, column, block] = houses.map(|house| house_groups[house * size + digit]);
                let groups = [cell_group, row, column, block];
                groups.iter().for_each(|&group| sizes[group as usize] += 1);
                placements.push(Placement { groups, cell: cell as u16, value: value_of(digit) });
            }
        }

        let mut starts = vec![0];
        starts.extend(sizes.iter().scan(0, |end, &size| {
            *end += u32::from(size);
            Some(*end)
        }));
        let (mut members, mut ends) = (vec![0; 4 * placements.len()], starts.clone());
        for (var, placement) in (0..).zip(&placements) {
            for group in placement.groups {
                members[ends[group as usize] as usize] = var;
                ends[group as usize] += 1;
            }
        }
        Self {
            cells: board.grid().cells.to_vec(),
            placements,
            starts,
            members,
            blanks,
            main_groups: sizes.len(),
            exact_groups: sizes.len(),
            repeats: if is_latin { first_box..group_count } else { 0..0 },
            further: Vec::new(),
        }
    }

    fn vars_of(&self, cells: impl Iterator<Item = usize>, digit: usize) -> Vec<Var> {
        cells.filter_map(|cell| self.var(cell, value_of(digit))).sorted().collect()
    }

    fn add_group(&mut self, members: Vec<Var>) {
        let group = self.group_count() as Group;
        members.iter().for_each(|&var| self.further[var as usize].push(group));
        self.members.extend(members);
        self.starts.push(self.members.len() as u32);
    }

    pub(crate) fn var_count(&self) -> usize {
        self.placements.len()
    }

    pub(crate) fn group_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of blank cells, whose groups come first.
    pub(crate) fn blanks(&self) -> usize {
        self.blanks
    }

    pub(crate) fn main_group_count(&self) -> usize {
        self.main_groups
    }

    pub(crate) fn exact_group_count(&self) -> usize {
        self.exact_groups
    }

    /// Whether one member of a group must be true, and not merely at most one.
    #[inline]
    pub(crate) fn is_exact(&self, group: Group) -> bool {
        (group as usize) < self.exact_groups
    }

    /// Whether a group only says again what an earlier one does.
    pub(crate) fn is_repeat(&self, group: Group) -> bool {
        self.repeats.contains(&group)
    }

    #[inline]
    pub(crate) fn placement(&self, var: Var) -> &Placement {
        &self.placements[var as usize]
    }

    /// The further groups of a variable.
    #[inline]
    pub(crate) fn further(&self, var: Var) -> &[Group] {
        self.further.get(var as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether any variable may be in further groups.
    #[inline]
    pub(crate) fn has_further(&self) -> bool {
        !self.further.is_empty()
    }

    /// All the groups of a variable.
    #[inline]
    pub(crate) fn groups_of(&self, var: Var) -> impl Iterator<Item = Group> + '_ {
        self.placement(var).groups.into_iter().chain(self.further(var).iter().copied())
    }

    #[inline]
    pub(crate) fn members(&self, group: Group) -> &[Var] {
        &self.members
            [self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    /// The variable of a value in a cell, if that is a candidate.
    pub(crate) fn var(&self, cell: usize, value: u16) -> Option<Var> {
        let key = |placement: &Placement| (usize::from(placement.cell), placement.value);
        self.placements.binary_search_by_key(&(cell, value), key).ok().map(|var| var as Var)
    }

    pub(crate) fn cell_and_value(&self, var: Var) -> (usize, u16) {
        (self.placement(var).cell.into(), self.placement(var).value)
    }

    /// The board with the variables `placed` written in.
    pub(crate) fn cells_with(&self, placed: impl Iterator<Item = Var>) -> Vec<u16> {
        let mut cells = self.cells.clone();
        placed.map(|var| self.cell_and_value(var)).for_each(|(cell, value)| cells[cell] = value);
        cells
    }
}

fn is_latin(topology: &Topology) -> bool {
    topology.variant().is_some_and(|variant| variant.boxes == Boxes::Absent)
}
