//! Aligned pair and triple exclusion.
//!
//! A combination of digits for two or three cells fails if two peers take one digit, or if it
//! takes all the digits of an *excluder*, a cell that sees them all. A candidate that is in no
//! other combination goes. What a single excluder can do, a naked set or a wing has done before.

use itertools::Itertools;

use super::board::Board;
use super::changes::Changes;
use super::wings::pivots_by_digit;
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::geometry::{ALL_NINE, PEERS, bits, cells_in, peers_in_order, seeing_any, table};
use crate::logic::technique::Technique;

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
    fn new(by_digit: &[u128; 9]) -> Self {
        fn lookup<const MASKS: usize>(by_digit: &[u128]) -> [u128; MASKS] {
            let mut table = [u128::MAX; MASKS];
            // The known masks have all the digits from `bit` on. Each gives one that lacks it.
            for (bit, holders) in by_digit.iter().enumerate() {
                for mask in MASKS - (1 << bit)..MASKS {
                    table[mask ^ 1 << bit] = table[mask] & !holders;
                }
            }
            table
        }
        Self { by_low_digits: lookup(&by_digit[..5]), by_high_digits: lookup(&by_digit[5..]) }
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

pub(in crate::logic) fn pair(board: &Board, _: Changes) -> Option<Deduction> {
    let (bivalue, by_digit) = (board.cells_with_counts(2, 2), board.cells_by_digit());
    // The cell that a failing candidate leaves empty is like the pivot of a wing.
    let mut pairs = Vec::new();
    for (z, pivots) in pivots_by_digit(board, bivalue, &by_digit).into_iter().enumerate() {
        for pivot in cells_in(pivots) {
            let wings = PEERS[pivot] & bivalue & by_digit[z];
            let taking = |y| if y == z { PEERS[pivot] } else { seeing_any(wings & by_digit[y]) };
            let failing = bits(board.digits(pivot))
                .fold(by_digit[z] & !(1 << pivot), |all, y| all & taking(y));
            pairs.extend(cells_in(failing).map(|other| (pivot.max(other), pivot.min(other))));
        }
    }
    let found = pairs.into_iter().sorted_unstable().find_map(|(b, a)| {
        let shared = PEERS[a] & PEERS[b] & bivalue;
        let excluders =
            CellsWithin::new(&by_digit).several(shared, board.digits(a) | board.digits(b))?;
        let left = Combinations::left(board, [a, b], [0; 2], excluders, 0);
        exclusion(board, &[a, b], &left.digits(), excluders)
    });
    Some(found?.by(Technique::AlignedPair).rated(0))
}

pub(in crate::logic) fn triple(board: &Board, changes: Changes) -> Option<Deduction> {
    let (changed, within) = (changes.cells(), CellsWithin::new(&board.cells_by_digit()));
    let (blanks, small) = (board.cells_with_counts(1, 9), board.cells_with_counts(2, 3));
    let try_pair = |a: usize, b: usize| {
        let shared = PEERS[a] & PEERS[b] & small;
        let has_changed = (shared | 1 << a | 1 << b) & changed != 0;
        let thirds = (PEERS[a] | PEERS[b]) & small & !(1 << a | 1 << b);
        // Leaves out a lower third if that has been in a pair before, with this cell as the third.
        let tried = |cell: usize| {
            let partners = if PEERS[a] >> b & 1 == 1 { u128::MAX } else { PEERS[cell] };
            partners & ((small & 1 << cell).max(1) - 1)
        };
        let thirds = thirds & !(tried(a) | tried(b));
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
    };
    let found = cells_in(blanks).find_map(|b| {
        cells_in(blanks & ((1 << b) - 1) & seeing_several(PEERS[b] & small))
            .find_map(|a| try_pair(a, b))
    });
    Some(found?.by(Technique::AlignedTriple).rated(0))
}

/// The digits that each cell has in some combination that does not fail.
fn kept_by_triple(board: &Board, [a, b, c]: [usize; 3], excluders: u128) -> [u16; 3] {
    let (mut all, mut kept) = (0, 0);
    for z in bits(board.digits(c)) {
        let repeats = [a, b].map(|cell| ((PEERS[c] >> cell) as u16 & 1) << z);
        let Combinations(left) = Combinations::left(board, [a, b], repeats, excluders, 1 << z);
        (all, kept) = (all | left, kept | u16::from(left != 0) << z);
    }
    let [first, second] = Combinations(all).digits();
    [first, second, kept]
}

/// The bits of the [`Combinations`] for which a condition holds, computed while compiling.
macro_rules! combinations_where {
    (|$x:ident, $y:ident| $holds:expr) => {{
        let (mut all, mut bit) = (0, 0);
        while bit < 81 {
            let ($x, $y) = (bit / 9, bit % 9);
            all |= ($holds as u128) << bit;
            bit += 1;
        }
        all
    }};
}

/// Digits `x` and `y` for two cells, as the bits `9 * x + y`.
struct Combinations(u128);

impl Combinations {
    /// Those that do not fail if the cells have `lost` some digits, and the excluders have lost
    /// the one `taken` by a third cell.
    #[inline]
    fn left(
        board: &Board,
        [a, b]: [usize; 2],
        lost: [u16; 2],
        excluders: u128,
        taken: u16,
    ) -> Self {
        /// For each set of digits, those whose `x` is one of them and whose `y` is 0.
        static FIRST: [u128; 512] =
            table!(0, |digits| combinations_where!(|x, y| y == 0 && digits >> x & 1 == 1));
        /// For each set of digits, those that take them all.
        static TAKING: [u128; 512] =
            table!(0, |digits| combinations_where!(|x, y| digits & !(1 << x | 1 << y) == 0));
        const REPEATS: u128 = combinations_where!(|x, y| x == y);
        let index = |digits: u16| usize::from(digits & ALL_NINE);
        let all = FIRST[index(board.digits(a) & !lost[0])] * u128::from(board.digits(b) & !lost[1]);
        let failing = cells_in(excluders).fold(REPEATS * (PEERS[a] >> b & 1), |failing, cell| {
            failing | TAKING[index(board.digits(cell) & !taken)]
        });
        Self(all & !failing)
    }

    /// The digits that each cell has in any of them.
    #[inline]
    fn digits(self) -> [u16; 2] {
        (0..9).fold([0; 2], |[xs, ys], x| {
            let partners = (self.0 >> (9 * x)) as u16 & ALL_NINE;
            [xs | u16::from(partners != 0) << x, ys | partners]
        })
    }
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
