//! Where to guess, in every lane at once: in the cell that has the least cost.
//!
//! A cost is a logarithm in steps of 1/32 of a doubling, so that adding costs multiplies.

use super::masks::Masks;
use super::propagators::Propagators;
use super::weights::Weights;
use crate::search::vector::Vector;

/// The cost of a value that has two places in a house: a little more than that of two candidates.
const TWO_PLACES: u16 = 108;
/// What is added if the guess cannot be about the value that fails most.
const OTHER_VALUE: u16 = 48;

/// The open cell with the greatest weight divided by the square of its number of candidates.
#[inline(always)]
pub(super) fn best_cell<V: Vector, const WORDS: usize>(
    cells: &[Masks<V, WORDS>],
    weights: &Weights,
) -> V {
    let mut best = Best::new(cells[0].any());
    for (&cell, &weight) in cells.iter().zip(&weights.of_cells) {
        best.offer(cost_of_square(cell.len()), weight, cell.is_settled());
    }
    best.cell
}

/// The cell, and the values in it to choose from, for a board with further constraints. Those
/// tell values apart, so it pays to settle one value's places before the next, and to guess
/// between the two places of a value. The board has at most `CELLS` cells.
#[inline(always)]
pub(super) fn best_candidates<V: Vector, const WORDS: usize, const CELLS: usize>(
    cells: &[Masks<V, WORDS>],
    weights: &Weights,
    propagators: &Propagators,
) -> [V; 2] {
    let zero = cells[0].any().splat(0);
    let mut in_two_places = [zero; CELLS];
    for house in propagators.houses.chunks_exact(propagators.size) {
        let [mut once, mut twice, mut thrice] = [zero; 3];
        for &cell in house {
            let own = cells[usize::from(cell)].any();
            (thrice, twice, once) = (thrice | twice & own, twice | once & own, once | own);
        }
        for &cell in house {
            let values = &mut in_two_places[usize::from(cell)];
            *values = *values | twice.without(thrice);
        }
    }

    let heaviest = zero.splat(1 << weights.heaviest_digit(propagators.every_value()));
    let (mut best, mut best_values) = (Best::new(zero), zero);
    for ((&cell, &weight), &paired) in cells.iter().zip(&weights.of_cells).zip(&in_two_places) {
        let (square, paired) = (cost_of_square(cell.len()), paired & cell.any());
        let (of_cube, of_pair) =
            (square + square.shift_right(1), zero.splat(TWO_PLACES) | paired.is_zero());
        let values = paired | cell.any() & of_cube.saturating_sub(of_pair).is_zero();
        let cost = of_cube.min(of_pair) + (zero.splat(OTHER_VALUE) & (values & heaviest).is_zero());
        let is_best = best.offer(cost, weight, cell.is_settled());
        best_values = values & is_best | best_values.without(is_best);
    }
    [best.cell, best_values]
}

/// A piecewise linear approximation.
#[inline(always)]
fn cost_of_square<V: Vector>(count: V) -> V {
    let eights = count.shift_left(3);
    eights.shift_left(2).min(eights.shift_left(1) + count.splat(64)).min(eights + count.splat(120))
}

/// The cheapest cell so far, and the number of the next.
struct Best<V> {
    cost: V,
    cell: V,
    next: V,
}

impl<V: Vector> Best<V> {
    #[inline(always)]
    fn new(proof: V) -> Self {
        Self { cost: proof.splat(u16::MAX - 1), cell: proof.splat(0), next: proof.splat(0) }
    }

    /// Offers the next cell, and returns all ones in the lanes where it is now the best.
    #[inline(always)]
    fn offer(&mut self, cost: V, weight: f32, is_settled: V) -> V {
        // The exponent of a float, and the first bits after it, are its logarithm.
        let cost = (cost + cost.splat((1 << 13) - (weight.to_bits() >> 18) as u16)) | is_settled;
        let is_best = cost.saturating_sub(self.cost).is_zero();
        (self.cost, self.cell) =
            (self.cost.min(cost), self.next & is_best | self.cell.without(is_best));
        self.next = self.next + cost.splat(1);
        is_best
    }
}
