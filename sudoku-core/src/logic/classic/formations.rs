//! Locked candidates, naked and hidden sets, and fish.
//!
//! Each finder offers `visit` every formation that strikes something out, in the scale's order,
//! and ends as soon as `visit` returns something.

use itertools::Itertools;

use super::board::Board;
use super::changes::Changes;
use super::choice::confining_sets;
use crate::logic::deduction::{Deduction, Elimination, Pattern, Subset};
use crate::logic::geometry::{
    ALL_NINE, BOXES, COLUMNS, Candidate, CandidateSet, Group, HOUSE_CELLS, ROWS, bits, cell_at,
    cells_in, count, table,
};
use crate::logic::technique::Technique;

/// One of these patterns, in a form that takes no allocation.
#[derive(Clone, Copy, Debug)]
pub(in crate::logic) enum Formation {
    Naked {
        house: u8,
        positions: u16,
        digits: u16,
    },
    Hidden {
        house: u8,
        positions: u16,
        digits: u16,
    },
    /// In the `base` houses the digit lies only in the `cover` houses. Locked candidates are a
    /// fish of one house, where it has the `positions`.
    Fish {
        digit: u8,
        base: u32,
        cover: u32,
        positions: u16,
    },
}

fn cells_of(houses: u32) -> u128 {
    bits(houses).fold(0, |cells, house| cells | HOUSE_CELLS[house])
}

/// The candidates of a house that have one of the digits and one of the positions.
fn candidates_in(board: &Board, house: u8, positions: u16, digits: u16) -> CandidateSet {
    let groups = bits(digits & ALL_NINE).map(|digit| Group::of_house(house.into(), digit));
    let mut found = CandidateSet::EMPTY;
    groups.for_each(|group| found.extend(group.members(board.mask(group) & positions)));
    found
}

impl Formation {
    /// The candidates of `board` that it strikes out.
    pub(in crate::logic) fn removals(self, board: &Board) -> CandidateSet {
        match self {
            Self::Naked { house, positions, digits } => {
                candidates_in(board, house, !positions, digits)
            }
            Self::Hidden { house, positions, digits } => {
                candidates_in(board, house, positions, !digits)
            }
            Self::Fish { digit, base, cover, .. } => {
                let cells = board.cells_with(digit.into()) & cells_of(cover) & !cells_of(base);
                cells_in(cells).map(|cell| Candidate::new(cell, digit.into())).collect()
            }
        }
    }

    /// The candidates of an earlier board that had to go for it to appear. They are those that
    /// the complementary formation would strike out.
    pub(in crate::logic) fn obstacles(self, earlier: &Board) -> CandidateSet {
        let complement = match self {
            Self::Naked { house, positions, digits } => Self::Hidden { house, positions, digits },
            Self::Hidden { house, positions, digits } => Self::Naked { house, positions, digits },
            Self::Fish { digit, base, cover, positions } => {
                Self::Fish { digit, base: cover, cover: base, positions }
            }
        };
        complement.removals(earlier)
    }

    pub(super) fn pattern(self) -> Pattern {
        match self {
            Self::Naked { house, positions, digits } => {
                Pattern::Naked(subset(house.into(), positions, digits))
            }
            Self::Hidden { house, positions, digits } => {
                Pattern::Hidden(subset(house.into(), positions, digits))
            }
            Self::Fish { digit, base, cover, positions } if base.is_power_of_two() => {
                let house = base.trailing_zeros() as usize;
                let cells = bits(positions).map(|position| cell_at(house, position)).collect();
                Pattern::Locked { house, other: bits(cover).next(), digit: digit.into(), cells }
            }
            Self::Fish { digit, base, cover, .. } => Pattern::Fish {
                digit: digit.into(),
                base: bits(base).collect(),
                cover: bits(cover).collect(),
            },
        }
    }

    fn technique(self) -> Technique {
        use Technique::*;
        match self {
            Self::Naked { digits, .. } => [NakedPair, NakedTriple, NakedQuad][count(digits) - 2],
            Self::Hidden { digits, .. } => {
                [HiddenPair, HiddenTriple, HiddenQuad][count(digits) - 2]
            }
            Self::Fish { base, .. } if base >> BOXES != 0 => Pointing,
            Self::Fish { base, .. } => {
                [Claiming, XWing, Swordfish, Jellyfish][base.count_ones() as usize - 1]
            }
        }
    }

    pub(in crate::logic) fn deduction(self, removals: CandidateSet) -> Deduction {
        let struck = removals.iter().map(Candidate::pair).collect();
        Elimination { pattern: self.pattern(), struck }.by(self.technique())
    }
}

pub(super) fn subset(house: usize, positions: u16, digits: u16) -> Subset {
    let cells = bits(positions).map(|position| cell_at(house, position)).collect();
    Subset { house, digits: bits(digits).collect(), cells }
}

/// Pointing, and then claiming.
pub(in crate::logic) fn locked<T>(
    board: &Board,
    changes: Changes,
    visit: &mut impl FnMut(Formation) -> Option<T>,
) -> Option<T> {
    const THIRD: u16 = 0b111;
    const STRIDE: u16 = 0b1001001;
    /// For two or more places: bit 0, 9 or 18 if they are all in that third of their house, and
    /// bit 27, 36 or 45 if they are all three apart from that position.
    static CONFINED: [u64; 512] = table!(0, |places| {
        let (mut confined, mut part) = (0, 0);
        while part < 3 && places.count_ones() > 1 {
            confined |= ((places as u16 & !(THIRD << (3 * part)) == 0) as u64) << (9 * part);
            confined |= ((places as u16 & !(STRIDE << part) == 0) as u64) << (27 + 9 * part);
            part += 1;
        }
        confined
    });
    for (first_base, first_cover) in
        [(BOXES, COLUMNS), (BOXES, ROWS), (COLUMNS, BOXES), (ROWS, BOXES)]
    {
        for base in changes.houses_from(first_base) {
            let places = board.places(base);
            let confined = (0..9).fold(0, |all, digit| {
                all | CONFINED[usize::from(places[digit] & ALL_NINE)] << digit
            });
            let confined =
                if first_cover == COLUMNS { confined >> 27 } else { confined & ((1 << 27) - 1) };
            let (third, within) = (base % 9 / 3, base % 3);
            for found in bits(confined & (u64::from(changes.digits()) * (1 | 1 << 9 | 1 << 18))) {
                let (part, digit) = (found / 9, found % 9);
                // The cover, and the positions in it that it shares with the base.
                let (cover, shared) = match (first_base, first_cover) {
                    (BOXES, COLUMNS) => (within * 3 + part, THIRD << (3 * third)),
                    (BOXES, _) => (third * 3 + part, THIRD << (3 * within)),
                    (COLUMNS, _) => (part * 3 + third, STRIDE << within),
                    _ => (third * 3 + part, THIRD << (3 * within)),
                };
                let cover = first_cover + cover;
                if board.mask(Group::of_house(cover, digit)) & !shared != 0
                    && let result @ Some(_) = visit(Formation::Fish {
                        digit: digit as u8,
                        base: 1 << base,
                        cover: 1 << cover,
                        positions: places[digit],
                    })
                {
                    return result;
                }
            }
        }
    }
    None
}

pub(in crate::logic) fn naked<const SIZE: usize, T>(
    board: &Board,
    changes: Changes,
    visit: &mut impl FnMut(Formation) -> Option<T>,
) -> Option<T> {
    changes.houses().filter(|&house| count(board.blanks(house)) >= 2 * SIZE).find_map(|house| {
        confining_sets::<SIZE, _>(&board.contents(house), &mut |positions, digits| {
            visit(Formation::Naked { house: house as u8, positions, digits })
        })
    })
}

pub(in crate::logic) fn hidden<const SIZE: usize, T>(
    board: &Board,
    changes: Changes,
    visit: &mut impl FnMut(Formation) -> Option<T>,
) -> Option<T> {
    let mut houses = changes.houses().filter(|&house| count(board.blanks(house)) > 2 * SIZE);
    houses.find_map(|house| hidden_in::<SIZE, _>(board, house, visit))
}

pub(super) fn hidden_in<const SIZE: usize, T>(
    board: &Board,
    house: usize,
    visit: &mut impl FnMut(Formation) -> Option<T>,
) -> Option<T> {
    confining_sets::<SIZE, _>(&board.places(house), &mut |digits, positions| {
        visit(Formation::Hidden { house: house as u8, positions, digits })
    })
}

pub(in crate::logic) fn fish<const SIZE: usize, T>(
    board: &Board,
    changes: Changes,
    visit: &mut impl FnMut(Formation) -> Option<T>,
) -> Option<T> {
    [(COLUMNS, ROWS), (ROWS, COLUMNS)].into_iter().find_map(|(first_base, first_cover)| {
        let mut found = Vec::new();
        for digit in bits(changes.digits()) {
            let lines =
                std::array::from_fn(|line| board.mask(Group::of_house(first_base + line, digit)));
            if lines.iter().filter(|&&places| places != 0).count() >= 2 * SIZE {
                confining_sets::<SIZE, ()>(&lines, &mut |base, cover| {
                    found.push((base, digit as u8, cover));
                    None
                });
            }
        }
        if found.is_empty() {
            return None;
        }
        found.into_iter().sorted_unstable().find_map(|(base, digit, positions)| {
            let (base, cover) =
                (u32::from(base) << first_base, u32::from(positions) << first_cover);
            visit(Formation::Fish { digit, base, cover, positions })
        })
    })
}
