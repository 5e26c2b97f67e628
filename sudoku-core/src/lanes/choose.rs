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

use super::sweep::{index, minimum, three};
use super::vector::Vector;

const PEERS_SHIFT: i32 = 7;
const COUNT_SHIFT: i32 = 12;

/// The cell that a key names, unless every cell of the board is solved.
#[inline(always)]
pub(super) fn cell_of(key: u16) -> Option<usize> {
    (key < 0xF << COUNT_SHIFT).then_some(usize::from(key) % (1 << PEERS_SHIFT))
}

#[inline(always)]
pub(super) fn least_keys<V: Vector>(cells: &[V; 81]) -> V {
    // A solved cell weighs 1 and any other 2, so 21 cells weigh 21 more than their unsolved count.
    const KEY_BASE: u16 = ((31 + 21) << PEERS_SHIFT) as u16;
    let constant = cells[0];
    let mut row_triads = [[[constant; 3]; 3]; 3];
    let mut column_triads = row_triads;
    for band in 0..3 {
        three!(stack => {
            let weights = three!(i => three!(j => cells[index(band, stack, i, j)].count_bits().min(constant.splat(2))));
            row_triads[band][stack] = three!(i => sum(weights[i]));
            column_triads[band][stack] = three!(j => sum(three!(i => weights[i][j])));
        });
    }
    let columns = three!(stack => three!(j => sum(three!(band => column_triads[band][stack][j]))));

    let mut least = constant.splat(u16::MAX);
    for band in 0..3 {
        let rows = three!(i => sum(three!(stack => row_triads[band][stack][i])));
        three!(stack => {
            // A cell's peers are its box, and the rest of its row and of its column.
            let whole_box = sum(row_triads[band][stack]);
            let by_row = three!(i => {
                let weight = whole_box + rows[i] - row_triads[band][stack][i];
                let base = (KEY_BASE + index(band, stack, i, 0) as u16).wrapping_sub(2 << COUNT_SHIFT);
                constant.splat(base) - weight.shift_left(PEERS_SHIFT)
            });
            let by_column = three!(j => {
                let weight = columns[stack][j] - column_triads[band][stack][j];
                constant.splat(j as u16) - weight.shift_left(PEERS_SHIFT)
            });
            let keys = three!(i => minimum(three!(j => {
                cells[index(band, stack, i, j)].count_bits().shift_left(COUNT_SHIFT) + by_row[i] + by_column[j]
            })));
            least = least.min(minimum(keys));
        });
    }
    least
}

#[inline(always)]
fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a + b + c
}
