//! Aligned pair and triple exclusion.
//!
//! A combination of digits for two or three cells fails if two peers take one digit, or if it
//! takes all the digits of an *excluder*, a cell that sees them all. A candidate that is in no
//! other combination goes. What a single excluder can do, a naked set or a wing has done before.

use super::board::Board;
use super::changes::Changes;
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::geometry::{PEERS, bits, cells_in, is_single, peers_in_order};
use crate::logic::technique::Technique;

/// Each pair of blanks that see two or more of the `excluders`, with those, in mask order. One of
/// the pair or of those must have `changed`.
fn find_pair<T>(
    board: &Board,
    excluders: u128,
    changed: u128,
    mut visit: impl FnMut([usize; 2], u128) -> Option<T>,
) -> Option<T> {
    let blanks = board.cells_with_counts(1, 9);
    cells_in(blanks).find_map(|second| {
        let seen = PEERS[second] & excluders;
        let mut firsts = blanks & ((1 << second) - 1);
        if changed >> second & 1 == 0 {
            firsts &= cells_in(seen & changed).fold(changed, |all, cell| all | PEERS[cell]);
        }
        if firsts != 0 {
            firsts &= seeing_several(seen);
        }
        cells_in(firsts).find_map(|first| visit([first, second], seen & PEERS[first]))
    })
}

/// The cells that see two or more of `cells`.
fn seeing_several(cells: u128) -> u128 {
    let add = |(once, twice), cell: usize| (once | PEERS[cell], twice | once & PEERS[cell]);
    cells_in(cells).fold((0, 0), add).1
}

/// Cells, looked up by digits that include all of theirs.
struct CellsWithin {
    by_low_digits: [u128; 32],
    by_high_digits: [u128; 16],
}

impl CellsWithin {
    fn new(board: &Board) -> Self {
        fn table<const MASKS: usize>(board: &Board, first_digit: usize) -> [u128; MASKS] {
            let mut table = [u128::MAX; MASKS];
            // The known masks have all the digits from `bit` on. Each gives one that lacks it.
            for bit in 0..MASKS.ilog2() as usize {
                let holders = board.cells_with(first_digit + bit);
                for mask in MASKS - (1 << bit)..MASKS {
                    table[mask ^ 1 << bit] = table[mask] & !holders;
                }
            }
            table
        }
        Self { by_low_digits: table(board, 0), by_high_digits: table(board, 5) }
    }

    /// Those of the excluders that the digits can empty, if there are several.
    #[inline]
    fn several(&self, excluders: u128, digits: u16) -> Option<u128> {
        let digits = usize::from(digits);
        let within =
            excluders & self.by_low_digits[digits % 32] & self.by_high_digits[digits / 32 % 16];
        (within & within.wrapping_sub(1) != 0).then_some(within)
    }
}

pub(in crate::logic) fn pair(board: &Board, changes: Changes) -> Option<Deduction> {
    let within = CellsWithin::new(board);
    let found =
        find_pair(board, board.cells_with_counts(2, 2), changes.cells(), |[a, b], shared| {
            let (excluders, mut kept) =
                (within.several(shared, board.digits(a) | board.digits(b))?, [0; 2]);
            for digit in bits(board.digits(a)) {
                let partners = board.digits(b) & !forbidden(board, b, &[(a, digit)], excluders);
                kept = [kept[0] | u16::from(partners != 0) << digit, kept[1] | partners];
            }
            exclusion(board, &[a, b], &kept, excluders)
        });
    Some(found?.by(Technique::AlignedPair).rated(0))
}

pub(in crate::logic) fn triple(board: &Board, changes: Changes) -> Option<Deduction> {
    let (changed, within) = (changes.cells(), CellsWithin::new(board));
    let small = board.cells_with_counts(2, 3);
    let found = find_pair(board, small, u128::MAX, |[a, b], shared| {
        let has_changed = (shared | 1 << a | 1 << b) & changed != 0;
        let thirds = (PEERS[a] | PEERS[b]) & small & !(1 << a | 1 << b);
        let try_third = |c: usize| {
            let digits = board.digits(a) | board.digits(b) | board.digits(c);
            let excluders = within.several(shared & PEERS[c], digits)?;
            if (excluders | 1 << a | 1 << b | 1 << c) & changed == 0 {
                return None;
            }
            exclusion(board, &[a, b, c], &kept_by_triple(board, [a, b, c], excluders), excluders)
        };
        let thirds = thirds & if has_changed { seeing_several(shared) } else { changed };
        // The scale's order is slower to follow, and seldom needed.
        cells_in(thirds).find_map(try_third)?;
        peers_in_order(a, thirds).chain(peers_in_order(b, thirds)).find_map(try_third)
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
            if kept[0] >> x & 1 == 1 && kept[1..] == all[1..] {
                break;
            }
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
    Elimination::of(struck, || Pattern::Aligned {
        cells: cells.iter().copied().map(with_digits).collect(),
        excluders: cells_in(excluders).map(with_digits).collect(),
    })
}
