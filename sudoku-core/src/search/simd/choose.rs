//! Picks the cell to guess in, for every lane at once.
//!
//! Among the cells with fewest candidates it takes the one whose digits should spread furthest. A
//! candidate is *strong* if striking it solves a cell: its own has just two, or it is one of two
//! places in a line, in different boxes. A cell scores:
//!
//! - 1 for each unsolved peer;
//! - for its row and for its column, 8 if all its digits are strong there outside its box, and 4
//!   if some are;
//! - 8 if each of its digits has places outside its box in both lines.
//!
//! All goes in one 16-bit key, so that a minimum over the cells decides:
//!
//! ```text
//!   | candidates - 2 : 3 bits | 63 - score : 6 bits | cell : 7 bits |
//! ```
//!
//! A solved cell has one candidate, so its key wraps to the top of the range.

use std::hint::black_box;

use super::sweep::{Triads, index, majority, minimum, rolled, sum, three, triads, union};
use crate::search::vector::{ANY_DIGIT, Vector};

const SCORE_SHIFT: i32 = 7;
const COUNT_SHIFT: i32 = 13;

/// The cell that a key names.
#[inline(always)]
pub(super) fn cell_of(key: u16) -> usize {
    usize::from(key) % (1 << SCORE_SHIFT)
}

/// Where the digits of a row or column can go.
#[derive(Clone, Copy)]
struct Line<V> {
    /// Those that have places in two boxes or more.
    spread: V,
    /// All but those that have one place in each of two boxes.
    unpaired: V,
}

impl<V: Vector> Line<V> {
    #[inline(always)]
    fn of(triads: [[V; 3]; 3]) -> Self {
        let once = three!(triad => union(triads[triad]));
        let twice = union(three!(triad => majority(triads[triad])));
        let (spread, everywhere) = (majority(once), once[0] & once[1] & once[2]);
        Self { spread, unpaired: spread.splat(ANY_DIGIT).without(spread) | twice | everywhere }
    }
}

/// Working space. It is kept between rounds, since stores are dear and it needs no clearing.
pub(super) struct Chooser<V> {
    /// For each cell, the part of its key that does not depend on the triads around it.
    own_keys: [V; 81],
    /// For each box, the weight of each triad: a solved cell weighs 1, and any other 2.
    weights: [[Triads<V>; 3]; 3],
    /// For each box, the strong candidates of each triad.
    strong: [[Triads<V>; 3]; 3],
}

impl<V: Vector> Chooser<V> {
    #[inline(always)]
    pub(super) fn new(proof: V) -> Self {
        let triads = Triads::for_each_box(proof);
        Self { own_keys: [proof; 81], weights: triads, strong: triads }
    }

    #[inline(always)]
    pub(super) fn least_keys(&mut self, cells: &[V; 81]) -> V {
        let mut columns = [[Line { spread: cells[0], unpaired: cells[0] }; 3]; 3];
        for (stack, columns) in columns.iter_mut().enumerate() {
            *columns =
                three!(j => Line::of(three!(band => three!(i => cells[index(band, stack, i, j)]))));
        }
        for band in 0..3 {
            let rows = three!(i => Line::of(three!(stack => three!(j => cells[index(band, stack, i, j)]))));
            for stack in rolled(3) {
                self.weigh(cells, band, stack, &rows, &columns[stack]);
            }
        }
        let mut least = cells[0].splat(u16::MAX);
        for band in 0..3 {
            for stack in rolled(3) {
                least = least.min(self.least_in_box(cells, band, stack));
            }
        }
        least
    }

    /// `rows` and `columns` are the lines through the box.
    #[inline(always)]
    fn weigh(
        &mut self,
        cells: &[V; 81],
        band: usize,
        stack: usize,
        rows: &[Line<V>; 3],
        columns: &[Line<V>; 3],
    ) {
        // Without this, the compiler tries to keep all the lines in registers, and spills far more.
        black_box((&*self, rows, columns));
        let two = cells[0].splat(2);
        let mut weights = [[two; 3]; 3];
        let strong = three!(i => three!(j => {
            let (cell, row, column) = (index(band, stack, i, j), rows[i], columns[j]);
            let (mask, count) = (cells[cell], cells[cell].count_bits());
            // True is -1, which the shift makes 8 points.
            let is_spread = mask.without(row.spread & column.spread).is_zero();
            self.own_keys[cell] = (count.shift_left(3) + is_spread).shift_left(COUNT_SHIFT - 3);
            weights[i][j] = count.min(two);
            mask.without(count.saturating_sub(two).gate(row.unpaired & column.unpaired))
        }));
        self.weights[band][stack] = Triads {
            rows: three!(i => sum(weights[i])),
            columns: three!(j => sum(three!(i => weights[i][j]))),
        };
        self.strong[band][stack] = triads(strong);
    }

    #[inline(always)]
    fn least_in_box(&self, cells: &[V; 81], band: usize, stack: usize) -> V {
        // A cell and its peers weigh 21 more than the number of them that are unsolved, and the
        // two overlaps count from -4 points each.
        const KEY_BASE: u16 = ((63_u16 + 21 - 8) << SCORE_SHIFT).wrapping_sub(2 << COUNT_SHIFT);
        black_box(self);
        let (weights, strong) =
            (beside(&self.weights, band, stack), beside(&self.strong, band, stack));
        let whole_box = sum(self.weights[band][stack].rows);
        let by_row = three!(i => {
            let weight = whole_box + weights[0].rows[i] + weights[1].rows[i];
            let first_cell = index(band, stack, i, 0) as u16;
            weight.splat(KEY_BASE + first_cell) - weight.shift_left(SCORE_SHIFT)
        });
        let by_column = three!(j => {
            let weight = weights[0].columns[j] + weights[1].columns[j];
            weight.splat(j as u16) - weight.shift_left(SCORE_SHIFT)
        });
        minimum(three!(i => minimum(three!(j => {
            let cell = index(band, stack, i, j);
            let in_row = overlap(cells[cell], strong[0].rows[i] | strong[1].rows[i]);
            let in_column = overlap(cells[cell], strong[0].columns[j] | strong[1].columns[j]);
            self.own_keys[cell] + by_row[i] + by_column[j] - (in_row + in_column).shift_left(SCORE_SHIFT + 2)
        }))))
    }
}

/// The triads that continue the rows and columns of a box, in the other two boxes of each.
#[inline(always)]
fn beside<V: Vector>(all: &[[Triads<V>; 3]; 3], band: usize, stack: usize) -> [Triads<V>; 2] {
    [
        Triads {
            rows: all[band][(stack + 1) % 3].rows,
            columns: all[(band + 1) % 3][stack].columns,
        },
        Triads {
            rows: all[band][(stack + 2) % 3].rows,
            columns: all[(band + 2) % 3][stack].columns,
        },
    ]
}

/// 1 if `digits` has all of a cell's candidates, 0 if it has some, and -1 if it has none.
#[inline(always)]
fn overlap<V: Vector>(cell: V, digits: V) -> V {
    (cell & digits).is_zero() - cell.without(digits).is_zero()
}
