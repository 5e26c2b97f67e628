//! One pass of every rule, in every lane at once.
//!
//! Everything here is inlined, so that it is compiled for the caller's CPU features. That is also
//! why it has loops where iterator adapters would do.

use super::masks::Masks;
use super::propagators::{Cage, Overlap, Pointing, Propagators, Sum};
use crate::model::MAX_VARIANT_SIZE;
use crate::search::vector::{Vector, each_lane};

/// The rule that a lane broke first.
#[derive(Clone, Copy)]
pub(super) enum Broken {
    House(usize),
    Cage(usize),
    Sum(usize),
    Arcs(usize),
    Equation(usize),
    Automaton(usize),
}

/// The lanes that have broken no rule so far, and what each of the others broke.
pub(super) struct Survivors<'a> {
    /// One bit for each lane.
    pub(super) alive: u32,
    pub(super) broken: &'a mut [Broken],
}

impl Survivors<'_> {
    /// Ends the lanes in which `faults` is not zero.
    #[inline(always)]
    pub(super) fn end_faulty(&mut self, faults: impl Vector, rule: Broken) {
        let dead = self.alive & !faults.zero_lanes();
        self.alive ^= dead;
        for lane in each_lane(dead) {
            self.broken[lane] = rule;
        }
    }
}

/// Evaluates `$body` with a copy for each of the usual lengths of `$cells`, whose loops unroll.
macro_rules! unrolled {
    ($cells:ident in [$($length:literal),+] => $body:expr) => {
        match $cells.len() {
            $($length => {
                let $cells = &$cells[..$length];
                $body
            })+
            _ => $body,
        }
    };
}

pub(super) struct Sweep<'a, V, const WORDS: usize> {
    slots: &'a mut [Masks<V, WORDS>],
    every_value: Masks<V, WORDS>,
    nothing: Masks<V, WORDS>,
}

impl<'a, V: Vector, const WORDS: usize> Sweep<'a, V, WORDS> {
    #[inline(always)]
    pub(super) fn run(
        propagators: &Propagators,
        slots: &'a mut [Masks<V, WORDS>],
        survivors: &mut Survivors<'_>,
    ) {
        let proof = slots[0].any();
        let (every_value, nothing) =
            (Masks::splat(proof, propagators.every_value()), Masks::splat(proof, 0));
        let mut sweep = Self { slots, every_value, nothing };
        for (cell, peers) in &propagators.peers {
            sweep.strike(peers, sweep.get(*cell).if_single());
        }
        for (index, cells) in propagators.houses.chunks_exact(propagators.size).enumerate() {
            let faults = unrolled!(cells in [6, 9, 16] => sweep.house(cells));
            survivors.end_faulty(faults, Broken::House(index));
        }
        for (index, Cage { cells, combinations }) in propagators.cages.iter().enumerate() {
            let slot = propagators.cage_slot(index);
            let faults =
                unrolled!(cells in [2, 3, 4, 5, 6] => sweep.cage(cells, combinations, slot));
            survivors.end_faulty(faults, Broken::Cage(index));
        }
        for (index, sum) in propagators.sums.iter().enumerate() {
            let cells = &sum.cells[..];
            let faults = unrolled!(cells in [2, 3, 4, 5] => sweep.sum(cells, sum));
            survivors.end_faulty(faults, Broken::Sum(index));
        }
        for [one, other] in &propagators.leftovers {
            let unshared = sweep.union(one) ^ sweep.union(other);
            sweep.strike(one, unshared);
            sweep.strike(other, unshared);
        }
        for overlap in &propagators.overlaps {
            sweep.overlap(overlap);
        }
        for Pointing { unseen, targets } in &propagators.pointings {
            sweep.strike(targets, every_value.without(sweep.union(unseen)));
        }
    }

    #[inline(always)]
    fn house(&mut self, cells: &[u16]) -> V {
        let contents = self.contents(cells);
        let emptied = self.singles(cells, &contents, self.every_value);
        (contents.repeated | self.every_value.without(contents.once)).any() | emptied
    }

    /// A combination fits if it has the placed and the needed values, has only values that some
    /// cell can take, and has one for each cell. What all those that fit have is needed.
    #[inline(always)]
    fn cage(&mut self, cells: &[u16], combinations: &[u32], slot: usize) -> V {
        let mut contents = self.contents(cells);
        let required = contents.placed | self.slots[slot];
        let (mut allowed, mut optional) = (self.nothing, self.nothing);
        for &combination in combinations {
            let values = Masks::splat(required.any(), combination);
            let mut least = required.any().splat(u16::MAX);
            for &(candidates, _) in &contents.cells[..cells.len()] {
                least = least.min((candidates & values).any());
            }
            let misfits = required.without(values) | values.without(contents.once);
            let fits = misfits.is_empty().without(least.is_zero());
            allowed = allowed | values.when(fits);
            optional = optional | Masks([fits; WORDS]).without(values);
        }
        for (candidates, _) in &mut contents.cells[..cells.len()] {
            *candidates = *candidates & allowed;
        }
        let needed = allowed.without(optional);
        self.slots[slot] = needed;
        contents.repeated.any() | self.singles(cells, &contents, needed)
    }

    #[inline(always)]
    fn contents(&self, cells: &[u16]) -> Contents<V, WORDS> {
        let [mut once, mut twice, mut placed, mut total] = [self.nothing; 4];
        let mut loaded = [(self.nothing, self.nothing); MAX_VARIANT_SIZE];
        for (index, &cell) in cells.iter().enumerate() {
            let (candidates, single) = (self.get(cell), self.get(cell).if_single());
            (twice, once) = (twice | once & candidates, once | candidates);
            (total, placed) = (total + single, placed | single);
            loaded[index] = (candidates, single);
        }
        Contents { cells: loaded, once, twice, placed, repeated: total ^ placed }
    }

    /// Naked singles, and hidden singles of the `needed` values. Returns all ones in the lanes
    /// where a cell is left empty.
    #[inline(always)]
    fn singles(
        &mut self,
        cells: &[u16],
        contents: &Contents<V, WORDS>,
        needed: Masks<V, WORDS>,
    ) -> V {
        let lone = needed.without(contents.twice);
        let mut least = lone.any().splat(u16::MAX);
        for (index, &cell) in cells.iter().enumerate() {
            let (candidates, single) = contents.cells[index];
            let hidden = candidates & lone;
            let kept =
                hidden | candidates.without(contents.placed ^ single).when(hidden.is_empty());
            least = least.min(kept.any());
            self.slots[usize::from(cell)] = kept;
        }
        least.is_zero()
    }

    /// A cell can move from one of its bounds only as far as the others can make up for.
    #[inline(always)]
    fn sum(&mut self, cells: &[u16], &Sum { added, total, .. }: &Sum) -> V {
        let total = self.nothing.any().splat(total as u16);
        // How far the total is above the least that the cells can come to, and below the greatest.
        let (mut above, mut below) = (total, total.splat(0) - total);
        let mut bounds = [(total, total); MAX_VARIANT_SIZE];
        for (index, &cell) in cells.iter().enumerate() {
            let (least, greatest) = self.get(cell).bounds();
            bounds[index] = (least, greatest);
            (above, below) = match index < added {
                true => (above - least, below + greatest),
                false => (above + greatest, below - least),
            };
        }
        for (index, &cell) in cells.iter().enumerate() {
            let (least, greatest) = bounds[index];
            let (rise, fall) = if index < added { (above, below) } else { (below, above) };
            let too_low = Masks::up_to(greatest.saturating_sub(fall + total.splat(1)));
            self.slots[usize::from(cell)] =
                self.get(cell) & Masks::up_to(least + rise).without(too_low);
        }
        // Either is negative if the total is out of reach.
        (above | below).shift_right(15)
    }

    /// A value that one side needs, and can hold only in the shared cells, leaves the other side.
    #[inline(always)]
    fn overlap(&mut self, Overlap { needed, remainders: [own, house] }: &Overlap) {
        let shared = self.slots[*needed].without(self.union(own))
            | self.every_value.without(self.union(house));
        self.strike(own, shared);
        self.strike(house, shared);
        self.slots[*needed] = self.slots[*needed] | shared;
    }

    #[inline(always)]
    fn get(&self, cell: u16) -> Masks<V, WORDS> {
        self.slots[usize::from(cell)]
    }

    #[inline(always)]
    fn union(&self, cells: &[u16]) -> Masks<V, WORDS> {
        let mut union = self.nothing;
        for &cell in cells {
            union = union | self.get(cell);
        }
        union
    }

    #[inline(always)]
    fn strike(&mut self, cells: &[u16], values: Masks<V, WORDS>) {
        for &cell in cells {
            self.slots[usize::from(cell)] = self.get(cell).without(values);
        }
    }
}

/// What a house or a cage holds.
struct Contents<V, const WORDS: usize> {
    /// The candidates of each cell, and the same again if there is only one.
    cells: [(Masks<V, WORDS>, Masks<V, WORDS>); MAX_VARIANT_SIZE],
    /// The values that at least one cell can take, and at least two.
    once: Masks<V, WORDS>,
    twice: Masks<V, WORDS>,
    placed: Masks<V, WORDS>,
    /// Not empty if the placed values add up to more than their union. An overflow can hide a
    /// repeat, but a full house or cage then lacks a value.
    repeated: Masks<V, WORDS>,
}
