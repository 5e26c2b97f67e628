//! Picks the cell to guess in, for every lane at once.
//!
//! Among the cells with fewest candidates it takes the one with most unsolved peers. All three
//! criteria go in one 16-bit key, so that a minimum over the cells decides:
//!
//! ```text
//!   | candidates - 2 : 4 bits | 31 - unsolved peers : 5 bits | cell : 7 bits |
//! ```
//!
//! A solved cell has one candidate, so its key wraps to the top of the range.

use super::sweep::{Triads, index, minimum, three};
use crate::search::vector::Vector;

const PEERS_SHIFT: i32 = 7;
const COUNT_SHIFT: i32 = 12;

/// The cell that a key names, unless every cell of the board is solved.
#[inline(always)]
pub(super) fn cell_of(key: u16) -> Option<usize> {
    (key < 0xF << COUNT_SHIFT).then_some(usize::from(key) % (1 << PEERS_SHIFT))
}

/// Working space. It is kept between rounds, since stores are dear and it needs no clearing.
pub(super) struct Chooser<V> {
    /// The number of candidates of each cell.
    counts: [V; 81],
    /// For each box, the weight of each of its rows and columns.
    weights: [[Triads<V>; 3]; 3],
}

impl<V: Vector> Chooser<V> {
    #[inline(always)]
    pub(super) fn new(proof: V) -> Self {
        Self { counts: [proof; 81], weights: Triads::for_each_box(proof) }
    }

    #[inline(always)]
    pub(super) fn least_keys(&mut self, cells: &[V; 81]) -> V {
        for band in 0..3 {
            three!(stack => self.weigh(cells, band, stack));
        }
        let weights = &self.weights;
        let columns =
            three!(stack => three!(j => sum(three!(band => weights[band][stack].columns[j]))));
        let mut least = cells[0].splat(u16::MAX);
        for (band, boxes) in weights.iter().enumerate() {
            let rows = three!(i => sum(three!(stack => boxes[stack].rows[i])));
            let keys = three!(stack => self.least_in_box(band, stack, rows, columns[stack]));
            least = least.min(minimum(keys));
        }
        least
    }

    /// A solved cell weighs 1, and any other 2.
    #[inline(always)]
    fn weigh(&mut self, cells: &[V; 81], band: usize, stack: usize) {
        let weights = three!(i => three!(j => {
            let cell = index(band, stack, i, j);
            self.counts[cell] = cells[cell].count_bits();
            self.counts[cell].min(cells[cell].splat(2))
        }));
        self.weights[band][stack] = Triads {
            rows: three!(i => sum(weights[i])),
            columns: three!(j => sum(three!(i => weights[i][j]))),
        };
    }

    /// `rows` and `columns` are the weights of the whole lines through the box.
    #[inline(always)]
    fn least_in_box(&self, band: usize, stack: usize, rows: [V; 3], columns: [V; 3]) -> V {
        // A cell and its peers weigh 21 more than the number of them that are unsolved.
        const KEY_BASE: u16 = ((31_u16 + 21) << PEERS_SHIFT).wrapping_sub(2 << COUNT_SHIFT);
        let own = self.weights[band][stack];
        // A cell's peers are its box, and the rest of its row and of its column.
        let whole_box = sum(own.rows);
        let by_row = three!(i => {
            let weight = whole_box + rows[i] - own.rows[i];
            let first_cell = index(band, stack, i, 0) as u16;
            weight.splat(KEY_BASE + first_cell) - weight.shift_left(PEERS_SHIFT)
        });
        let by_column = three!(j => {
            let weight = columns[j] - own.columns[j];
            weight.splat(j as u16) - weight.shift_left(PEERS_SHIFT)
        });
        minimum(three!(i => minimum(three!(j => {
            self.counts[index(band, stack, i, j)].shift_left(COUNT_SHIFT) + by_row[i] + by_column[j]
        }))))
    }
}

#[inline(always)]
fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a + b + c
}
