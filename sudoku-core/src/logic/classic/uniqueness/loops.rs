//! Unique rectangles and loops: cells that hold two digits, two cells in each house that they
//! touch, where the digits could swap.

use itertools::{Itertools, iproduct};

use super::extras::Extras;
use crate::logic::classic::board::Board;
use crate::logic::classic::changes::Changes;
use crate::logic::deduction::{Deadly, Deduction, Elimination};
use crate::logic::geometry::{
    ALL_NINE, COLUMNS, Group, HOUSE_CELLS, ROWS, bits, cells_in, count, houses_of, is_pair,
    is_single,
};
use crate::logic::technique::Technique;

/// The step of lowest rating, then of lowest type, then the first found.
pub(in crate::logic) fn unique_loop(board: &Board, changes: Changes) -> Option<Deduction> {
    let by_digit = board.cells_by_digit();
    let changed = changes.houses().fold(0, |cells, house| cells | HOUSE_CELLS[house]);
    let mut walk = Walk {
        board,
        pair: 0,
        holders: 0,
        viable: 0,
        path: Vec::new(),
        loops: Vec::new(),
        best: None,
    };
    let (bivalue, small) = (board.cells_with_counts(2, 2), board.cells_with_counts(2, 3));
    for start in cells_in(bivalue) {
        walk.pair = board.digits(start);
        walk.holders = bits(walk.pair).fold(u128::MAX, |cells, digit| cells & by_digit[digit]);
        // Either all extras are one digit, or at most two cells have any. Then each of those
        // shares a line with one of several cells that have none.
        let plain = walk.holders & bivalue;
        let with_one_digit =
            bits(ALL_NINE & !walk.pair).map(|extra| plain | small & by_digit[extra]);
        let lines = cells_in(plain).flat_map(|cell| [ROWS + cell / 9, COLUMNS + cell % 9]);
        let with_two_cells =
            (!plain.is_power_of_two()).then(|| lines.fold(0, |all, line| all | HOUSE_CELLS[line]));
        walk.viable = (with_one_digit.chain(with_two_cells))
            .fold(0, |all, cells| all | viable_cells(cells & walk.holders, start));
        if walk.viable & changed != 0 {
            walk.enter(start, Trace::default(), None);
        }
    }
    walk.best.map(|(_, deduction)| deduction)
}

fn house_mask(cell: usize) -> u32 {
    houses_of(cell).iter().fold(0, |all, house| all | 1 << house)
}

/// Whether each house of a cell has another of the `cells`.
fn has_partners(cell: usize, cells: u128) -> bool {
    houses_of(cell)
        .iter()
        .fold(true, |all, &house| all & (HOUSE_CELLS[house] & cells & !(1 << cell) != 0))
}

/// The cells that are left once those without partners have gone, or none if `start` goes.
fn viable_cells(mut cells: u128, start: usize) -> u128 {
    while has_partners(start, cells) {
        let before = cells;
        cells_in(before).for_each(|cell| cells ^= u128::from(!has_partners(cell, cells)) << cell);
        if cells == before {
            return cells;
        }
    }
    0
}

/// A depth-first walk through the cells that hold both digits of `pair`.
struct Walk<'a> {
    board: &'a Board,
    pair: u16,
    holders: u128,
    viable: u128,
    path: Vec<usize>,
    /// The loops so far, by their cells and digits. Each is met many times.
    loops: Vec<(u128, u16)>,
    /// The best step so far, and its type.
    best: Option<(u8, Deduction)>,
}

/// The state of a walk at one cell.
#[derive(Clone, Copy, Default)]
struct Trace {
    cells: u128,
    /// The houses of the cells at even and at odd positions.
    houses: [u32; 2],
    extras: u16,
    cells_with_extras: usize,
}

impl Walk<'_> {
    fn enter(&mut self, cell: usize, mut trace: Trace, arrived_by: Option<usize>) {
        let parity = self.path.len() % 2;
        trace.houses[parity] |= house_mask(cell);
        trace.cells |= 1 << cell;
        self.path.push(cell);
        if trace.houses[0] == trace.houses[1] && !self.loops.contains(&(trace.cells, self.pair)) {
            let start = self.path[0];
            let leads_back =
                |house: usize| Some(house) != arrived_by && HOUSE_CELLS[house] >> start & 1 == 1;
            if houses_of(cell).into_iter().any(leads_back) {
                self.loops.push((trace.cells, self.pair));
                self.consider_loop();
            }
        }
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != arrived_by) {
            for next in cells_in(HOUSE_CELLS[house] & self.holders & !trace.cells) {
                // The scale keeps the extras of a cell that it tries, even if it goes elsewhere.
                let extras = self.board.digits(next) & !self.pair;
                trace.extras |= extras;
                let is_allowed =
                    (extras == 0) | is_single(trace.extras) | (trace.cells_with_extras < 2);
                let can_close = (self.viable >> next & 1 == 1)
                    & (trace.houses[1 - parity] & house_mask(next) == 0);
                if is_allowed & can_close {
                    let cells_with_extras = trace.cells_with_extras + usize::from(extras != 0);
                    self.enter(next, Trace { cells_with_extras, ..trace }, Some(house));
                }
            }
        }
        self.path.pop();
    }

    fn consider_loop(&mut self) {
        let (board, pair) = (self.board, self.pair);
        let by_cell = self.path.iter().map(|&cell| (cell, board.digits(cell) & !pair));
        let by_cell = by_cell.filter(|&(_, extras)| extras != 0).sorted().collect();
        let deadly = Deadly::Loop { cells: self.path.clone(), digits: bits(pair).collect() };
        let extras = Extras { board, deadly, by_cell };
        let digits = extras.digits();
        match extras.by_cell[..] {
            [] => {}
            [_] => self.offer(1, 0, extras.of_one_cell()),
            _ if is_single(digits) => self.offer(2, 0, extras.of_one_digit()),
            [(_, first), (_, second)] => {
                for (size, house) in
                    iproduct!(count(digits)..=4, extras.shared_houses().collect_vec())
                {
                    let blanks = count(board.blanks(house));
                    if blanks >= 2 * size {
                        self.offer(3, size - 1, extras.in_naked_set(house, size, first & second));
                    }
                    if blanks > 2 * size {
                        self.offer(3, size - 2, extras.in_hidden_set(house, size, pair));
                    }
                }
            }
            _ => {}
        }
        if extras.by_cell.len() == 2 {
            let mut groups = iproduct!(bits(pair), extras.shared_houses().collect_vec());
            let conjugate =
                groups.find(|&(digit, house)| is_pair(board.mask(Group::of_house(house, digit))));
            self.offer(
                4,
                0,
                conjugate.and_then(|(digit, house)| extras.with_conjugate(house, digit)),
            );
        }
    }

    fn offer(&mut self, kind: u8, tenths: usize, found: Option<Elimination>) {
        let Some(found) = found else { return };
        let deduction = match self.path.len() {
            4 => found.by(Technique::UniqueRectangle).rated(tenths),
            6 => found.by(Technique::UniqueLoop).rated(tenths),
            8 => found.by(Technique::UniqueLoop).rated(tenths + 1),
            _ => found.by(Technique::UniqueLoop).rated(tenths + 4),
        };
        if self
            .best
            .as_ref()
            .is_none_or(|(own, best)| (deduction.rating, kind) < (best.rating, *own))
        {
            self.best = Some((kind, deduction));
        }
    }
}
