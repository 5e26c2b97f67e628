//! Aligned pair and triple exclusion.
//!
//! A combination of digits for two or three cells fails if two peers take one digit, or if it
//! takes all the digits of an *excluder*, a cell that sees them all. A candidate that is in no
//! other combination goes.

use super::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::geometry::{PEERS, bits, cells_in, count, is_pair, is_single, peers_in_order};
use crate::logic::technique::Technique;

/// Each pair of blanks that see two or more of the `excluders`, with those, in mask order.
fn find_pair<T>(
    board: &Board,
    excluders: u128,
    mut visit: impl FnMut([usize; 2], u128) -> Option<T>,
) -> Option<T> {
    let blanks = board.cells_where(|digits| digits != 0);
    cells_in(blanks).find_map(|second| {
        let seen = PEERS[second] & excluders;
        let firsts = seeing_several(seen) & blanks & ((1 << second) - 1);
        cells_in(firsts).find_map(|first| visit([first, second], seen & PEERS[first]))
    })
}

/// The cells that see two or more of `cells`.
fn seeing_several(cells: u128) -> u128 {
    let add = |(once, twice), cell: usize| (once | PEERS[cell], twice | once & PEERS[cell]);
    cells_in(cells).fold((0, 0), add).1
}

pub(in crate::logic) fn pair(board: &Board, changes: Changes) -> Option<Deduction> {
    let changed = changes.cells();
    let found = find_pair(board, board.cells_where(is_pair), |[a, b], excluders| {
        if (excluders | 1 << a | 1 << b) & changed == 0 {
            return None;
        }
        let mut kept = [0; 2];
        for digit in bits(board.digits(a)) {
            let partners = board.digits(b) & !forbidden(board, b, &[(a, digit)], excluders);
            kept = [kept[0] | u16::from(partners != 0) << digit, kept[1] | partners];
        }
        exclusion(board, &[a, b], &kept, excluders)
    });
    Some(found?.by(Technique::AlignedPair).rated(0))
}

pub(in crate::logic) fn triple(board: &Board, changes: Changes) -> Option<Deduction> {
    let (changed, small) =
        (changes.cells(), board.cells_where(|digits| matches!(count(digits), 2 | 3)));
    let found = find_pair(board, small, |[a, b], shared| {
        let thirds = seeing_several(shared) & small & !(1 << a | 1 << b);
        let has_changed = (shared | 1 << a | 1 << b) & changed != 0;
        let thirds = if has_changed { thirds } else { thirds & changed };
        let mut in_order = peers_in_order(a, thirds).chain(peers_in_order(b, thirds & !PEERS[a]));
        in_order.find_map(|c| {
            let (cells, excluders) = ([a, b, c], shared & PEERS[c]);
            if (excluders | 1 << a | 1 << b | 1 << c) & changed == 0 {
                return None;
            }
            exclusion(board, &cells, &kept_by_triple(board, cells, excluders), excluders)
        })
    });
    Some(found?.by(Technique::AlignedTriple).rated(0))
}

/// The digits that each cell has in some combination that does not fail.
fn kept_by_triple(board: &Board, [a, b, c]: [usize; 3], excluders: u128) -> [u16; 3] {
    let (all, mut kept) = ([a, b, c].map(|cell| board.digits(cell)), [0; 3]);
    for x in bits(all[0]) {
        for y in bits(all[1] & !forbidden(board, b, &[(a, x)], excluders)) {
            let partners = all[2] & !forbidden(board, c, &[(a, x), (b, y)], excluders);
            let survives = u16::from(partners != 0);
            kept = [kept[0] | survives << x, kept[1] | survives << y, kept[2] | partners];
        }
    }
    kept
}

/// The digits that `cell` cannot take once the `chosen` cells have theirs.
#[inline]
fn forbidden(board: &Board, cell: usize, chosen: &[(usize, usize)], excluders: u128) -> u16 {
    let taken = chosen.iter().fold(0, |all, &(_, digit)| all | 1 << digit);
    let repeats = chosen
        .iter()
        .fold(0, |all, &(other, digit)| all | ((PEERS[cell] >> other) as u16 & 1) << digit);
    cells_in(excluders).fold(repeats, |all, excluder| {
        let left = board.digits(excluder) & !taken;
        all | if is_single(left) { left } else { 0 }
    })
}

#[inline]
fn exclusion(board: &Board, cells: &[usize], kept: &[u16], excluders: u128) -> Option<Elimination> {
    if cells.iter().zip(kept).all(|(&cell, &kept)| board.digits(cell) == kept) {
        return None;
    }
    let with_digits = |cell: usize| (cell, bits(board.digits(cell)).collect());
    let struck = (cells.iter().zip(kept))
        .flat_map(|(&cell, kept)| bits(board.digits(cell) & !kept).map(move |digit| (cell, digit)));
    let offered = cells.iter().fold(0, |all, &cell| all | board.digits(cell));
    let can_be_emptied = |&cell: &usize| board.digits(cell) & !offered == 0;
    Elimination::of(struck, || Pattern::Aligned {
        cells: cells.iter().copied().map(with_digits).collect(),
        excluders: cells_in(excluders).filter(can_be_emptied).map(with_digits).collect(),
    })
}
