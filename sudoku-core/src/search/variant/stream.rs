//! Easy puzzles of one board, one in each lane. Most need only the sweeps, and no guess.

use super::lanes::{ALL_LANES, Findings, LANES, Lanes};
use super::propagators::Propagators;
use crate::search::vector::each_lane;

/// Sweeps each puzzle until it is full, dead or stuck. `load` writes the candidates of the puzzle
/// with that index, and `visit` gets each that is decided, with its only solution or with none.
pub(super) fn sweep_all(
    lanes: &mut dyn Lanes,
    propagators: &Propagators,
    count: usize,
    load: impl Fn(usize, &mut [u32]),
    mut visit: impl FnMut(usize, Option<&[u16]>),
) {
    let (cell_count, mut waiting) = (propagators.cell_count(), 0..count);
    let (mut node, mut values) = (propagators.node(Vec::new()), vec![0; cell_count]);
    let (mut busy, mut were_stuck, mut indices) = (0, 0, [0; LANES]);
    loop {
        for (lane, index) in each_lane(ALL_LANES & !busy).zip(&mut waiting) {
            load(index, &mut node[..cell_count]);
            lanes.restore(lane, &node);
            (busy, indices[lane]) = (busy | 1 << lane, index);
        }
        if busy == 0 {
            return;
        }
        let Findings { dead, stuck, full, .. } = lanes.sweep(propagators, busy);
        each_lane(dead).for_each(|lane| visit(indices[lane], None));
        for lane in each_lane(full) {
            lanes.values(lane, &mut values);
            visit(indices[lane], Some(&values));
        }
        // A sweep that solves no cell may still strike out what the next one needs.
        busy &= !(dead | full | stuck & were_stuck);
        were_stuck = stuck & busy;
    }
}
