//! The second half of a sweep: one pass of the constraints that go beyond houses and cages.
//!
//! They end at 16×16, so a cell is one word. As in `sweep`, everything is inlined.

use super::constraints::{Arcs, Constraints, Equation};
use super::look_up::LookUp;
use super::masks::Masks;
use super::sweep::{Broken, Survivors};
use crate::model::{Automaton, Transitions};
use crate::search::vector::{Vector, kernel};

/// What a pass needs besides the cells, kept from one to the next.
pub(super) struct Workspace<V> {
    size: u16,
    /// The sum of a set of values, and the same set with each value turned into its opposite.
    sums: LookUp,
    mirror: LookUp,
    /// Two vectors for each cell and each side of an equation, or for each node of an automaton.
    scratch: Vec<[V; 2]>,
}

impl<V: Vector> Workspace<V> {
    pub(super) fn new(size: usize) -> Self {
        let opposite =
            |digit| size.checked_sub(digit + 1).map_or(0, |digit| (1_u32 << digit) as u16);
        Self {
            size: size as u16,
            sums: LookUp::sum_of(std::array::from_fn(|digit| digit as u16 + 1)),
            mirror: LookUp::union_of(std::array::from_fn(opposite)),
            scratch: Vec::new(),
        }
    }
}

/// It is a function of its own, so that it takes no registers from the sweep of a killer.
#[inline(always)]
pub(super) fn run<V: Vector, const WORDS: usize>(
    constraints: &Constraints,
    slots: &mut [Masks<V, WORDS>],
    workspace: &mut Workspace<V>,
    survivors: &mut Survivors<'_>,
) {
    let zero = slots[0].any().splat(0);
    if workspace.size <= 9 {
        let pass = Pass::<V, WORDS, false> { slots, workspace, zero };
        kernel!(zero, pass.run(constraints, survivors));
    } else {
        let pass = Pass::<V, WORDS, true> { slots, workspace, zero };
        kernel!(zero, pass.run(constraints, survivors));
    }
}

/// `LARGE` says whether the board is above 9×9.
struct Pass<'a, V, const WORDS: usize, const LARGE: bool> {
    slots: &'a mut [Masks<V, WORDS>],
    workspace: &'a mut Workspace<V>,
    zero: V,
}

impl<V: Vector, const WORDS: usize, const LARGE: bool> Pass<'_, V, WORDS, LARGE> {
    #[inline(always)]
    fn run(mut self, constraints: &Constraints, survivors: &mut Survivors<'_>) {
        for (index, arcs) in constraints.arcs.iter().enumerate() {
            let faults = self.arcs(arcs, &constraints.supports[usize::from(arcs.support)]);
            survivors.end_faulty(faults, Broken::Arcs(index));
        }
        for (index, equation) in constraints.equations.iter().enumerate() {
            survivors.end_faulty(self.equation(equation), Broken::Equation(index));
        }
        for (index, automaton) in constraints.automata.iter().enumerate() {
            survivors.end_faulty(self.automaton(automaton), Broken::Automaton(index));
        }
    }

    /// Keeps the `allowed` values of a cell, and returns what is left.
    #[inline(always)]
    fn keep(&mut self, cell: usize, allowed: V) -> V {
        let candidates = &mut self.slots[cell].0[0];
        *candidates = *candidates & allowed;
        *candidates
    }

    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if self.workspace.scratch.len() < count {
            self.workspace.scratch.resize(count, [self.zero; 2]);
        }
    }

    /// Like the others, it returns something other than zero in the lanes that break it.
    #[inline(always)]
    fn arcs(&mut self, Arcs { source, targets, .. }: &Arcs, support: &LookUp) -> V {
        let allowed = support.union::<V, LARGE>(self.slots[usize::from(*source)].0[0]);
        let mut faults = self.zero;
        for &target in targets {
            faults = faults | self.keep(target.into(), allowed).is_zero();
        }
        faults
    }

    /// Each side must come to something that all the others can. The greatest sums are found as
    /// the least of the mirrored values, so most vectors here come in twos.
    #[inline(always)]
    fn equation(&mut self, Equation { cells, groups, sides, bounds }: &Equation) -> V {
        self.reserve(cells.len() + sides.len());
        let (zero, Workspace { size, sums, mirror, scratch }) = (self.zero, &mut *self.workspace);
        let (extremes, side_bounds) = scratch.split_at_mut(cells.len());
        for (extremes, &cell) in extremes.iter_mut().zip(cells) {
            let candidates = self.slots[usize::from(cell)].0[0];
            *extremes = [lowest_bit(candidates), lowest_bit(mirror.union::<V, LARGE>(candidates))];
        }

        let (mut low, mut high) = (zero.splat(bounds.0), zero.splat(bounds.1));
        let (mut later_groups, mut start) = (groups.iter(), 0);
        for (own_bounds, &(constant, group_count)) in side_bounds.iter_mut().zip(sides) {
            let (mut least, mut greatest) = (zero.splat(constant), zero.splat(constant));
            for &(factor, length) in later_groups.by_ref().take(group_count.into()) {
                let [lowest, highest] = pack(&mut extremes[start..][..length.into()]);
                let mirrored = zero.splat(length * (*size + 1)) - sums.sum::<V, LARGE>(highest);
                least = least + sums.sum::<V, LARGE>(lowest).multiply(zero.splat(factor));
                greatest = greatest + mirrored.multiply(zero.splat(factor));
                start += usize::from(length);
            }
            *own_bounds = [least, greatest];
            (low, high) = (low + least.saturating_sub(low), high.min(greatest));
        }

        let (mut later_groups, mut start, one) = (groups.iter(), 0, zero.splat(1));
        let mut faults = low.saturating_sub(high);
        for (&[least, greatest], &(_, group_count)) in side_bounds.iter().zip(sides) {
            let slack = [high.saturating_sub(least), greatest.saturating_sub(low)];
            let usual = [reach(slack[0]), reach(slack[1])];
            for &(factor, length) in later_groups.by_ref().take(group_count.into()) {
                let [rise, fall] = match factor {
                    1 => usual,
                    _ => [reach(quotient(slack[0], factor)), reach(quotient(slack[1], factor))],
                };
                let end = start + usize::from(length);
                for (&[lowest, highest], &cell) in
                    extremes[start..end].iter().zip(&cells[start..end])
                {
                    let high_enough = mirror.union::<V, LARGE>(highest.multiply(fall) - one);
                    let candidates = &mut self.slots[usize::from(cell)].0[0];
                    *candidates = *candidates & (lowest.multiply(rise) - one) & high_enough;
                    faults = faults | candidates.is_zero();
                }
                start = end;
            }
        }
        faults
    }

    /// Keeps the values of the edges that lie on a whole path.
    #[inline(always)]
    fn automaton(&mut self, Automaton { cells, transitions }: &Automaton) -> V {
        let Transitions { node_count, layers } = &**transitions;
        self.reserve(*node_count);
        let (zero, ones) = (self.zero, self.zero.splat(u16::MAX));
        // For each node: the values with which it leads to the end, and those that lead to it.
        let nodes = &mut self.workspace.scratch[..*node_count];
        (nodes[0], nodes[node_count - 1]) = ([ones, zero], [zero; 2]);
        for (&cell, layer) in cells.iter().zip(layers).rev() {
            let candidates = self.slots[cell].0[0];
            for edges in layer.chunk_by(|a, b| a.from == b.from) {
                let mut onward = zero;
                for edge in edges {
                    let is_dead_end = nodes[usize::from(edge.to)][0].is_zero();
                    onward = onward | zero.splat(edge.values).without(is_dead_end);
                }
                nodes[usize::from(edges[0].from)] = [onward & candidates, zero];
            }
        }
        nodes[node_count - 1][1] = ones;
        for (&cell, layer) in cells.iter().zip(layers) {
            let mut supported = zero;
            for edges in layer.chunk_by(|a, b| a.from == b.from) {
                let [onward, arriving] = nodes[usize::from(edges[0].from)];
                let open = onward.without(arriving.is_zero());
                supported = supported | open;
                for edge in edges {
                    let arriving = &mut nodes[usize::from(edge.to)][1];
                    *arriving = *arriving | open & zero.splat(edge.values);
                }
            }
            self.slots[cell].0[0] = supported;
        }
        nodes[node_count - 1][0].is_zero()
    }
}

#[inline(always)]
fn lowest_bit<V: Vector>(masks: V) -> V {
    masks & (masks.splat(0) - masks)
}

/// Takes the least value of each cell of a group, and returns the least set that they can hold
/// together: a value that is taken carries over to the next free one. Each cell is left with the
/// value that the set would lose without it.
#[inline(always)]
fn pack<V: Vector>(cells: &mut [[V; 2]]) -> [V; 2] {
    #[inline(always)]
    fn with<V: Vector>(taken: [V; 2], cell: [V; 2]) -> [V; 2] {
        [taken[0] | (taken[0] + cell[0]), taken[1] | (taken[1] + cell[1])]
    }
    if let [only] = cells {
        return *only;
    }
    let mut before = [cells[0][0].splat(0); 2];
    for index in 0..cells.len() {
        let (own, mut others) = (cells[index], before);
        for &later in &cells[index + 1..] {
            others = with(others, later);
        }
        let all = with(others, own);
        cells[index] = [all[0] ^ others[0], all[1] ^ others[1]];
        before = with(before, own);
    }
    before
}

/// A bit times this, less one, is the mask of all bits up to `slack` above it. It is zero where
/// that is every bit.
#[inline(always)]
fn reach<V: Vector>(slack: V) -> V {
    (slack.low_bits() + slack.splat(1)).shift_left(1)
}

/// The quotient, or 16 if that is less.
#[inline(always)]
fn quotient<V: Vector>(dividend: V, divisor: u16) -> V {
    let mut quotient = dividend.splat(0);
    for times in 1..=16 {
        quotient = quotient - dividend.splat(times * divisor).saturating_sub(dividend).is_zero();
    }
    quotient
}
