//! Pointing and claiming: a digit confined to where two houses meet.

use itertools::Itertools;

use crate::logic::deduction::{Elimination, Pattern};
use crate::model::Candidates;
use crate::support::Set;

/// Indices into the three houses of a cell.
const LINES: [usize; 2] = [0, 1];
const BOX: usize = 2;

/// A box has a digit in one line only, so the rest of that line loses it.
pub(in crate::logic) fn pointing<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
) -> Option<Elimination> {
    if board.topology().variant().is_some() {
        return seen_by_all(board, house);
    }
    LINES.into_iter().find_map(|line| confined(board, house, line))
}

/// A line has a digit in one box only, so the rest of that box loses it.
pub(in crate::logic) fn claiming<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
) -> Option<Elimination> {
    if board.topology().variant().is_some() {
        return seen_by_all(board, house);
    }
    confined(board, house, BOX)
}

/// The form for any rules: a cell that sees all the places of a digit in `house` loses it.
fn seen_by_all<const WORDS: usize>(board: &Candidates<WORDS>, house: usize) -> Option<Elimination> {
    let topology = board.topology();
    let mut cells = Vec::new();
    board.missing_in(house).iter().find_map(|digit| {
        let holds = |&cell: &usize| board.of(cell).contains(digit);
        cells.clear();
        cells.extend(topology.cells(house).filter(holds));
        let struck = topology.common_peers(&cells).filter(holds);
        Elimination::of(struck.clone().map(|cell| (cell, digit)), || {
            let other = topology.common_house(&struck.chain(cells.iter().copied()).collect_vec());
            Pattern::Locked { house, other, digit, cells: cells.clone() }
        })
    })
}

/// The quicker form for an ordinary board: it looks for a digit of `house` whose places all share
/// their house of kind `crossing`.
fn confined<const WORDS: usize>(
    board: &Candidates<WORDS>,
    house: usize,
    crossing: usize,
) -> Option<Elimination> {
    let (topology, shape) = (board.topology(), board.shape());
    if board.blanks_in(house) < 2 {
        return None;
    }
    // The house falls into segments, one for each crossing house, whose cells are a stride apart.
    let is_column = house / shape.size() == 1;
    let (length, stride, step) = match crossing {
        1 => (shape.box_height(), shape.box_width(), 1),
        BOX if is_column => (shape.box_height(), 1, shape.box_height()),
        _ => (shape.box_width(), 1, shape.box_width()),
    };
    let cells_of = move |segment: usize| {
        (0..length).map(move |at| topology.cell(house, segment * step + at * stride))
    };
    let digits_in = |segment| cells_of(segment).fold(Set::EMPTY, |all, cell| all | board.of(cell));
    let segments = 0..shape.size() / length;
    let (once, twice) =
        segments.clone().map(digits_in).fold((Set::EMPTY, Set::EMPTY), |(once, twice), digits| {
            (once | digits, twice | once & digits)
        });
    if once == twice {
        return None;
    }
    segments.into_iter().find_map(|segment| {
        let locked = digits_in(segment) - twice;
        if locked.is_empty() {
            return None;
        }
        let other = topology.main_houses(topology.cell(house, segment * step))[crossing];
        let outside =
            topology.cells(other).filter(|&cell| !topology.main_houses(cell).contains(&house));
        let digit = outside.clone().find_map(|cell| (board.of(cell) & locked).first())?;
        let holds = |cell: &usize| board.of(*cell).contains(digit);
        Elimination::of(outside.filter(holds).map(|cell| (cell, digit)), || Pattern::Locked {
            house,
            other: Some(other),
            digit,
            cells: cells_of(segment).filter(holds).collect_vec(),
        })
    })
}
