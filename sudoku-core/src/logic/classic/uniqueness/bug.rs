//! The bivalue universal grave: but for its extras, every blank has two candidates, and every
//! digit has two places or none in every house.

use itertools::{Itertools, iproduct};

use super::extras::Extras;
use crate::logic::classic::board::Board;
use crate::logic::classic::changes::Changes;
use crate::logic::deduction::{Deadly, Deduction, Elimination};
use crate::logic::geometry::{CandidateSet, Group, PEERS, cells_in, count, is_pair, is_single};
use crate::logic::technique::Technique;

const LARGEST_SET: usize = 6;

pub(in crate::logic) fn bug(board: &Board, _: Changes) -> Option<Deduction> {
    // Each kind of step has a cell that is or sees every cell with extras.
    let crowded = cells_in(board.cells_with_counts(3, 9));
    if crowded.fold(u128::MAX, |cells, cell| cells & (PEERS[cell] | 1 << cell)) == 0 {
        return None;
    }
    let extras = Extras { board, deadly: Deadly::Grave, by_cell: extras_by_cell(board)? };
    let rated = |tenths| move |found: Elimination| found.by(Technique::Bug).rated(tenths);
    let digits = extras.digits();
    if extras.by_cell.len() == 1 {
        return extras.of_one_cell().map(rated(0));
    }
    let by_digit = if is_single(digits) { extras.of_one_digit() } else { None };
    let by_conjugate = || {
        let [(a, _), (b, _)] = extras.by_cell[..] else { return None };
        let (common, house) =
            (board.digits(a) & board.digits(b) & !digits, extras.shared_houses().next()?);
        is_single(common).then(|| extras.with_conjugate(house, common.trailing_zeros() as usize))?
    };
    by_digit.or_else(by_conjugate).map(rated(1)).or_else(|| {
        let mut sets =
            iproduct!(extras.shared_houses(), 2..=LARGEST_SET).filter(|_| count(digits) > 1);
        sets.find_map(|(house, size)| extras.in_naked_set(house, size, 0).map(rated(size)))
    })
}

/// The extras, if the board is a grave without them.
fn extras_by_cell(board: &Board) -> Option<Vec<(usize, u16)>> {
    let is_settled =
        |board: &Board, group: Group| board.mask(group) == 0 || is_pair(board.mask(group));
    let mut extras = CandidateSet::EMPTY;
    for group in Group::all().skip(81).filter(|&group| !is_settled(board, group)) {
        let mut crowded =
            board.members(group).filter(|place| count(board.digits(place.cell())) > 2);
        let first = crowded.next()?;
        if crowded.next().is_none() {
            extras.insert(first);
        }
    }
    let mut rest = board.clone();
    extras.iter().for_each(|extra| rest.strike(extra));
    let is_grave = Group::all().all(|group| is_settled(&rest, group))
        && (0..81).all(|cell| (rest.digits(cell) == 0) == (board.digits(cell) == 0));
    let cells = extras.iter().map(|extra| extra.cell()).dedup();
    let by_cell = cells.map(|cell| (cell, board.digits(cell) & !rest.digits(cell)));
    (is_grave && !extras.is_empty()).then(|| by_cell.collect())
}
