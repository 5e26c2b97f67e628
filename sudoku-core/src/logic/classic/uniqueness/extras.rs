//! What follows once one of some extra candidates must be true.

use itertools::Itertools;

use crate::logic::classic::board::Board;
use crate::logic::classic::choice::{Choice, choose};
use crate::logic::classic::formations::{Formation, subset};
use crate::logic::deduction::{Deadly, Elimination, Pattern, Resolution};
use crate::logic::geometry::{
    ALL_NINE, Candidate, CandidateSet, Group, HOUSE_CELLS, PEERS, bits, cells_in, count, houses_of,
};

/// A deadly pattern and its extras.
pub(super) struct Extras<'a> {
    pub(super) board: &'a Board,
    pub(super) deadly: Deadly,
    /// The cells that have extras, in ascending order, each with those digits.
    pub(super) by_cell: Vec<(usize, u16)>,
}

impl Extras<'_> {
    pub(super) fn digits(&self) -> u16 {
        self.by_cell.iter().fold(0, |all, &(_, digits)| all | digits)
    }

    fn cells(&self) -> u128 {
        self.by_cell.iter().fold(0, |all, &(cell, _)| all | 1 << cell)
    }

    /// The houses that hold all their cells: the box, the row, the column.
    pub(super) fn shared_houses(&self) -> impl Iterator<Item = usize> + use<> {
        let cells = self.cells();
        houses_of(self.by_cell[0].0)
            .into_iter()
            .filter(move |&house| cells & !HOUSE_CELLS[house] == 0)
    }

    /// The positions of their cells in a house.
    pub(super) fn positions(&self, house: usize) -> u16 {
        let group = Group::of_house(house, 0);
        let slots = self.by_cell.iter().flat_map(|&(cell, _)| Candidate::new(cell, 0).slots());
        slots.filter(|slot| slot.0 == group).map(|slot| slot.1).sum()
    }

    /// The only cell with extras is one of them.
    pub(super) fn of_one_cell(&self) -> Option<Elimination> {
        let (cell, extras) = self.by_cell[0];
        let struck = Group::of_cell(cell).members(self.board.digits(cell) & !extras);
        self.conclude(struck.collect(), Resolution::Plain)
    }

    /// The only extra digit leaves the cells that see all its cells.
    pub(super) fn of_one_digit(&self) -> Option<Elimination> {
        let digit = self.digits().trailing_zeros() as usize;
        let seen = self
            .by_cell
            .iter()
            .fold(self.board.cells_with(digit), |all, &(cell, _)| all & PEERS[cell]);
        self.conclude(
            cells_in(seen).map(|cell| Candidate::new(cell, digit)).collect(),
            Resolution::Plain,
        )
    }

    /// One of two cells takes an extra, and the other `digit`, which has no other place.
    pub(super) fn with_conjugate(&self, house: usize, digit: usize) -> Option<Elimination> {
        let struck = self.by_cell.iter().flat_map(|&(cell, extras)| {
            Group::of_cell(cell).members(self.board.digits(cell) & !extras & !(1 << digit))
        });
        self.conclude(struck.collect(), Resolution::Conjugate { house, digit })
    }

    /// The extras act as one cell of a naked set of `size` digits. Those that are not `excused`
    /// must also be in its other cells.
    pub(super) fn in_naked_set(
        &self,
        house: usize,
        size: usize,
        excused: u16,
    ) -> Option<Elimination> {
        let (contents, own) = (self.board.contents(house), self.positions(house));
        let eligible =
            bits(ALL_NINE & !own).filter(|&at| count(contents[at]) > 1).map(|at| 1 << at).sum();
        let start = Choice { indices: 0, union: excused };
        choose(
            &contents,
            eligible,
            start,
            size - 1,
            size,
            &mut |Choice { indices, union: digits }| {
                if self.digits() & !digits != 0 {
                    return None;
                }
                let formation =
                    Formation::Naked { house: house as u8, positions: indices | own, digits };
                self.conclude(
                    formation.removals(self.board),
                    Resolution::Naked(subset(house, indices, digits)),
                )
            },
        )
    }

    /// Two cells act as one place of a hidden set of `size` digits, the `pair` among them.
    pub(super) fn in_hidden_set(
        &self,
        house: usize,
        size: usize,
        pair: u16,
    ) -> Option<Elimination> {
        let (places, own) = (self.board.places(house), self.positions(house));
        let as_one = own & own.wrapping_neg();
        let merged =
            places.map(|places| places & !own | if places & own == 0 { 0 } else { as_one });
        let others = bits(ALL_NINE & !pair & !self.digits());
        let eligible = others.filter(|&digit| merged[digit] != 0).map(|digit| 1 << digit).sum();
        let start =
            Choice { indices: pair, union: bits(pair).fold(0, |all, digit| all | merged[digit]) };
        choose(
            &merged,
            eligible,
            start,
            size - 2,
            size,
            &mut |Choice { indices: digits, union }| {
                let formation =
                    Formation::Hidden { house: house as u8, positions: union & !own, digits };
                self.conclude(
                    formation.removals(self.board),
                    Resolution::Hidden(subset(house, union | own, digits)),
                )
            },
        )
    }

    fn conclude(&self, struck: CandidateSet, resolution: Resolution) -> Option<Elimination> {
        Elimination::of(struck.iter().map(Candidate::pair), || Pattern::Uniqueness {
            deadly: self.deadly.clone(),
            extras: self
                .by_cell
                .iter()
                .map(|&(cell, digits)| (cell, bits(digits).collect_vec()))
                .collect(),
            resolution,
        })
    }
}
