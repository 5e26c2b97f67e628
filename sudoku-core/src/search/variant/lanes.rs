//! Sixteen nodes of a search, on whichever vector the CPU has.
//!
//! The number of lanes decides the order of the search, so it is the same on every CPU, and
//! narrower vectors take turns.

use super::branch::{best_candidates, best_cell};
use super::masks::Masks;
use super::narrow::{self, Workspace};
use super::propagators::Propagators;
use super::sweep::{Broken, Survivors, Sweep};
use super::weights::Weights;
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

pub(super) trait Lanes: Send {
    /// Applies every rule once, and reports on the `busy` lanes.
    fn sweep(&mut self, propagators: &Propagators, busy: u32) -> Findings;
    /// Copies a node out.
    fn save(&self, lane: usize, node: &mut [u32]);
    /// Copies a node in.
    fn restore(&mut self, lane: usize, node: &[u32]);
    fn set(&mut self, lane: usize, slot: usize, values: u32);
    /// Copies the values of a full lane out.
    fn values(&self, lane: usize, values: &mut [u16]);
    /// For each of `lanes`: the cell to guess in, and the values to choose from, or 0 for any.
    fn branches(
        &self,
        lanes: u32,
        weights: &Weights,
        propagators: &Propagators,
    ) -> [[u16; LANES]; 2];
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

    fn branches(
        &self,
        lanes: u32,
        weights: &Weights,
        propagators: &Propagators,
    ) -> [[u16; LANES]; 2] {
        let mut branches = [[0; LANES]; 2];
        for (turn, slots) in self.turns.iter().enumerate() {
            if Self::in_turn(lanes, turn) == 0 {
                continue;
            }
            let (proof, is_plain) = (self.proof, WORDS > 1 || !propagators.has_further_constraints);
            let found = match propagators.size {
                _ if is_plain => kernel!(proof, [best_cell(slots, weights), proof.splat(0)]),
                ..=9 => {
                    kernel!(proof, best_candidates::<V, WORDS, 81>(slots, weights, propagators))
                }
                _ => kernel!(proof, best_candidates::<V, WORDS, 256>(slots, weights, propagators)),
            };
            for (all, own) in branches.iter_mut().zip(found) {
                all[turn * V::LANES..][..V::LANES].copy_from_slice(own.blocks().as_flattened());
            }
        }
        branches
    }
}
