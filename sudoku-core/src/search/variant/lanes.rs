//! Sixteen nodes of a search, on whichever vector the CPU has.
//!
//! The number of lanes decides the order of the search, so it is the same on every CPU, and
//! narrower vectors take turns.

use super::masks::Masks;
use super::narrow::{self, Workspace};
use super::propagators::Propagators;
use super::sweep::{Broken, Survivors, Sweep};
use crate::search::vector::{self, Vector, kernel};
use crate::support::value_of;

pub(super) const LANES: usize = 16;
pub(super) const ALL_LANES: u32 = (1 << LANES) - 1;

/// What a sweep found, one bit for each lane. A lane in none of these has made progress.
pub(super) struct Findings {
    pub(super) dead: u32,
    /// The lanes that were full before the sweep, and survived it.
    pub(super) full: u32,
    /// The lanes in which no cell was solved. A guess then pays better than another sweep.
    pub(super) stuck: u32,
    /// For each dead lane, the rule that it broke.
    pub(super) broken: [Broken; LANES],
}

pub(super) trait Lanes {
    /// Applies every rule once, and reports on the `busy` lanes.
    fn sweep(&mut self, propagators: &Propagators, busy: u32) -> Findings;
    /// Copies a node out.
    fn save(&self, lane: usize, node: &mut [u32]);
    /// Copies a node in.
    fn restore(&mut self, lane: usize, node: &[u32]);
    fn set(&mut self, lane: usize, slot: usize, values: u32);
    /// Copies the values of a full lane out.
    fn values(&self, lane: usize, values: &mut [u16]);
    /// For each of `lanes`, the open cell with the greatest weight divided by the square of its
    /// number of candidates.
    fn best_cells(&self, lanes: u32, weights: &[f32]) -> [u16; LANES];
}

/// Lanes on the best vector that has at most `max_lanes`.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn new(propagators: &Propagators, max_lanes: usize) -> Box<dyn Lanes> {
    #[cfg(target_arch = "x86_64")]
    if max_lanes >= 16
        && let Some(proof) = vector::Avx2::detect()
    {
        return on_vector(proof, propagators);
    }
    on_vector(vector::PORTABLE, propagators)
}

fn on_vector<V: Vector + 'static>(proof: V, propagators: &Propagators) -> Box<dyn Lanes> {
    match propagators.size {
        ..=16 => Box::new(Turns::<V, 1>::new(proof, propagators)),
        _ => Box::new(Turns::<V, 2>::new(proof, propagators)),
    }
}

struct Turns<V, const WORDS: usize> {
    proof: V,
    /// For each turn, the slots of as many nodes as a vector has lanes.
    turns: Vec<Vec<Masks<V, WORDS>>>,
    workspace: Workspace<V>,
}

impl<V: Vector, const WORDS: usize> Turns<V, WORDS> {
    fn new(proof: V, propagators: &Propagators) -> Self {
        let turns =
            vec![vec![Masks([proof; WORDS]); propagators.house_slot() + 1]; LANES / V::LANES];
        Self { proof, turns, workspace: Workspace::new(propagators.size) }
    }

    /// Those of `lanes` that belong to a turn, as bits from the lowest.
    #[inline(always)]
    fn in_turn(lanes: u32, turn: usize) -> u32 {
        lanes >> (turn * V::LANES) & ((1 << V::LANES) - 1)
    }

    #[inline(always)]
    fn sweep_turn(
        &mut self,
        propagators: &Propagators,
        turn: usize,
        busy: u32,
        findings: &mut Findings,
    ) {
        let (slots, first) = (&mut self.turns[turn], turn * V::LANES);
        let busy = Self::in_turn(busy, turn);
        if busy == 0 {
            return;
        }
        let before = solved_cells(&slots[..propagators.cell_count()]);
        let mut survivors = Survivors { alive: busy, broken: &mut findings.broken[first..] };
        Sweep::run(propagators, slots, &mut survivors);
        if WORDS == 1 && !propagators.constraints.is_empty() {
            narrow::run(&propagators.constraints, slots, &mut self.workspace, &mut survivors);
        }
        let alive = survivors.alive;
        let gained = solved_cells(&slots[..propagators.cell_count()]) - before;
        findings.dead |= (busy & !alive) << first;
        let full = alive & (before - before.splat(propagators.cell_count() as u16)).zero_lanes();
        findings.full |= full << first;
        findings.stuck |= (alive & !full & gained.zero_lanes()) << first;
    }
}

/// Compares logarithms, in steps of 1/32 of a doubling. Both are piecewise linear approximations.
#[inline(always)]
fn best_cells<V: Vector, const WORDS: usize>(cells: &[Masks<V, WORDS>], weights: &[f32]) -> V {
    let proof = cells[0].any();
    let (mut least, mut best, mut number) =
        (proof.splat(u16::MAX - 1), proof.splat(0), proof.splat(0));
    for (&cell, weight) in cells.iter().zip(weights) {
        let eights = cell.len().shift_left(3);
        let square = (eights.shift_left(2))
            .min(eights.shift_left(1) + proof.splat(64))
            .min(eights + proof.splat(120));
        // The exponent of a float, and the first bits after it, are its logarithm.
        let lightness = proof.splat((1 << 13) - (weight.to_bits() >> 18) as u16);
        let cost = (square + lightness) | cell.is_settled();
        let is_best = cost.saturating_sub(least).is_zero();
        (least, best) = (least.min(cost), number & is_best | best.without(is_best));
        number = number + proof.splat(1);
    }
    best
}

/// The number of cells that have one candidate or none.
#[inline(always)]
fn solved_cells<V: Vector, const WORDS: usize>(cells: &[Masks<V, WORDS>]) -> V {
    let mut count = cells[0].any().splat(0);
    for &cell in cells {
        count = count - cell.is_settled();
    }
    count
}

impl<V: Vector, const WORDS: usize> Lanes for Turns<V, WORDS> {
    fn sweep(&mut self, propagators: &Propagators, busy: u32) -> Findings {
        let mut findings =
            Findings { dead: 0, full: 0, stuck: 0, broken: [Broken::House(0); LANES] };
        for turn in 0..LANES / V::LANES {
            kernel!(self.proof, self.sweep_turn(propagators, turn, busy, &mut findings));
        }
        findings
    }

    fn save(&self, lane: usize, node: &mut [u32]) {
        for (values, slot) in node.iter_mut().zip(&self.turns[lane / V::LANES]) {
            *values = slot.get(lane);
        }
    }

    fn restore(&mut self, lane: usize, node: &[u32]) {
        for (&values, slot) in node.iter().zip(&mut self.turns[lane / V::LANES]) {
            slot.set(lane, values);
        }
    }

    fn set(&mut self, lane: usize, slot: usize, values: u32) {
        self.turns[lane / V::LANES][slot].set(lane, values);
    }

    fn values(&self, lane: usize, values: &mut [u16]) {
        for (value, slot) in values.iter_mut().zip(&self.turns[lane / V::LANES]) {
            *value = value_of(slot.get(lane).trailing_zeros() as usize);
        }
    }

    fn best_cells(&self, lanes: u32, weights: &[f32]) -> [u16; LANES] {
        let mut best = [0; LANES];
        for (turn, own) in best.chunks_exact_mut(V::LANES).enumerate() {
            if Self::in_turn(lanes, turn) != 0 {
                let cells = kernel!(self.proof, best_cells(&self.turns[turn], weights));
                own.copy_from_slice(cells.blocks().as_flattened());
            }
        }
        best
    }
}
