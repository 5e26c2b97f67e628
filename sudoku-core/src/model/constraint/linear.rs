//! Linear equations: several sums of cells that are all equal.

use std::iter::zip;

use itertools::Itertools;

use super::formula::Formula;
use crate::model::shape::Shape;
use crate::support::{listed, values_in};

/// A side with no more ways to be filled has them all tried. Any other is judged by its bounds.
const MAX_WAYS: u32 = 256;

/// Cells that differ from each other, and that each count `factor` times.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub(crate) factor: i64,
    pub(crate) cells: Vec<usize>,
}

/// A constant plus groups of cells, whose factors are positive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub(crate) constant: i64,
    pub(crate) groups: Vec<Group>,
}

/// Sides that all have one sum. No cell stands in them twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear {
    pub(crate) sides: Vec<Side>,
}

impl Group {
    /// The least and the greatest that it comes to. Each cell takes its own extreme, or if that is
    /// taken, the next value that is free.
    fn bounds(&self, candidates: &[u32]) -> (i64, i64) {
        let least = |mask: fn(u32) -> u32| {
            let masks = self.cells.iter().map(|&cell| u64::from(mask(candidates[cell])));
            let taken = masks.fold(0, |taken, mask| taken | (taken + (mask & mask.wrapping_neg())));
            (0..64).filter(|bit| taken >> bit & 1 == 1).map(|bit| bit + 1).sum::<i64>()
        };
        // Reversing a mask turns each value into 33 less that value.
        let greatest = 33 * self.cells.len() as i64 - least(u32::reverse_bits);
        (self.factor * least(|mask| mask), self.factor * greatest)
    }
}

impl Side {
    pub(crate) fn constant(constant: impl Into<i64>) -> Self {
        Self { constant: constant.into(), groups: Vec::new() }
    }

    pub(crate) fn sum(cells: &[usize]) -> Self {
        Self::weighted(cells.iter().map(|&cell| (1, cell)))
    }

    /// The sum of factors times cells.
    pub(crate) fn weighted(terms: impl Iterator<Item = (i64, usize)>) -> Self {
        let groups = terms.map(|(factor, cell)| Group { factor, cells: vec![cell] });
        Self { constant: 0, groups: groups.collect() }
    }

    /// Each cell, after its factor.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (i64, usize)> + Clone {
        self.groups.iter().flat_map(|group| group.cells.iter().map(|&cell| (group.factor, cell)))
    }

    /// The least and the greatest that it comes to.
    pub(crate) fn bounds(&self, candidates: &[u32]) -> (i64, i64) {
        let bounds = self.groups.iter().map(|group| group.bounds(candidates));
        bounds.fold((self.constant, self.constant), |all, own| (all.0 + own.0, all.1 + own.1))
    }

    /// Its terms in groups whose cells all go together, greedily and the largest first.
    fn cliques(&self, go_together: impl Fn(usize, usize) -> bool) -> Vec<Group> {
        let (mut terms, mut groups, mut clique) =
            (self.terms().collect_vec(), Vec::new(), Vec::new());
        while !terms.is_empty() {
            let mut largest = Group { factor: 0, cells: Vec::new() };
            for &(factor, seed) in &terms {
                clique.clear();
                clique.push(seed);
                for &(own_factor, cell) in &terms {
                    if own_factor == factor && clique.iter().all(|&own| go_together(own, cell)) {
                        clique.push(cell);
                    }
                }
                if clique.len() > largest.cells.len() {
                    largest = Group { factor, cells: clique.clone() };
                }
            }
            terms.retain(|(_, cell)| !largest.cells.contains(cell));
            groups.push(largest);
        }
        groups
    }

    /// Each way to fill it, unless there are too many: its sum, and a mask for each of its terms.
    fn ways(&self, candidates: &[u32]) -> Option<Vec<(i64, Vec<u32>)>> {
        let counts = self.terms().map(|(_, cell)| candidates[cell].count_ones());
        if counts.fold(1, u32::saturating_mul) > MAX_WAYS {
            return None;
        }
        let mut ways = vec![(self.constant, Vec::new())];
        for Group { factor, cells } in &self.groups {
            for (peers, &cell) in cells.iter().enumerate() {
                let extend = |(sum, masks): (i64, Vec<u32>)| {
                    let taken: u32 = masks.iter().rev().take(peers).sum();
                    values_in(candidates[cell] & !taken).map(move |value| {
                        (
                            sum + factor * i64::from(value),
                            [&masks[..], &[1 << (value - 1)]].concat(),
                        )
                    })
                };
                ways = ways.into_iter().flat_map(extend).collect();
            }
        }
        Some(ways)
    }

    /// Strikes out each value with which it cannot come to something from `low` to `high`.
    fn narrow_to(&self, (low, high): (i64, i64), candidates: &mut [u32]) {
        let (least, greatest) = self.bounds(candidates);
        let own_bounds = self.groups.iter().map(|group| group.bounds(candidates)).collect_vec();
        for (group, own) in zip(&self.groups, own_bounds) {
            for &cell in &group.cells {
                let mut kept = 0;
                for value in values_in(candidates[cell]) {
                    candidates[cell] = 1 << (value - 1);
                    let with_value = group.bounds(candidates);
                    if least - own.0 + with_value.0 <= high
                        && greatest - own.1 + with_value.1 >= low
                    {
                        kept |= candidates[cell];
                    }
                }
                candidates[cell] = kept;
                if kept == 0 {
                    return;
                }
            }
        }
    }

    fn text(&self, shape: Shape) -> String {
        let term = |(factor, cell)| match factor {
            1 => shape.cell_name(cell),
            _ => format!("{factor} × {}", shape.cell_name(cell)),
        };
        let constant = (self.constant != 0 || self.groups.is_empty()).then_some(self.constant);
        let terms = self.terms().sorted_by_key(|&(factor, cell)| (-factor, cell)).map(term);
        terms.chain(constant.map(|constant| constant.to_string())).join(" + ")
    }
}

impl Linear {
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.sides.iter().flat_map(Side::terms).map(|(_, cell)| cell)
    }

    /// Joins the cells of each side into groups of peers, since three cells that differ come to 6
    /// at least, and not 3. Taking the largest group first may cut up the boxes, so grouping by
    /// box is tried too.
    pub(crate) fn group_peers(
        &mut self,
        are_peers: impl Fn(usize, usize) -> bool,
        box_of: impl Fn(usize) -> usize,
    ) {
        let strength =
            |groups: &Vec<Group>| groups.iter().map(|own| own.cells.len().pow(2)).sum::<usize>();
        for side in self.sides.iter_mut().filter(|side| side.groups.len() > 1) {
            let largest_first = side.cliques(&are_peers);
            let by_box = (largest_first.len() > 2)
                .then(|| side.cliques(|a, b| a != b && box_of(a) == box_of(b)));
            side.groups = by_box
                .filter(|groups| strength(groups) > strength(&largest_first))
                .unwrap_or(largest_first);
        }
    }

    pub(super) fn narrow(&self, candidates: &mut [u32]) {
        if self.cells().any(|cell| candidates[cell] == 0) {
            return;
        }
        let bounds = self.sides.iter().map(|side| side.bounds(candidates));
        let (low, high) =
            bounds.fold((0, i64::MAX), |all, own| (all.0.max(own.0), all.1.min(own.1)));
        let ways = self.sides.iter().map(|side| side.ways(candidates)).collect_vec();
        let is_reached =
            |&sum: &i64| ways.iter().flatten().all(|own| own.iter().any(|way| way.0 == sum));
        let sums = (low..=high).filter(is_reached).collect_vec();
        let (Some(&low), Some(&high)) = (sums.first(), sums.last()) else {
            return self.cells().for_each(|cell| candidates[cell] = 0);
        };
        for (side, ways) in zip(&self.sides, ways) {
            let Some(mut ways) = ways else {
                side.narrow_to((low, high), candidates);
                continue;
            };
            ways.retain(|(sum, _)| sums.binary_search(sum).is_ok());
            for (index, (_, cell)) in side.terms().enumerate() {
                candidates[cell] = ways.iter().fold(0, |all, (_, masks)| all | masks[index]);
            }
        }
    }

    pub(super) fn reason(&self, shape: Shape) -> String {
        match &self.sides.iter().map(|side| side.text(shape)).collect_vec()[..] {
            [first, second] => format!("{first} must equal {second}"),
            sides => format!("{} must be equal", listed(sides, "and")),
        }
    }

    pub(crate) fn encode(&self, formula: &mut Formula<'_>) {
        for (left, right) in self.sides.iter().tuple_windows() {
            let terms = left.terms().chain(right.terms().map(|(factor, cell)| (-factor, cell)));
            encode_total(&terms.collect_vec(), right.constant - left.constant, formula);
        }
    }
}

/// Factors times cells come to `total`. There is a variable for each subtotal that the first so
/// many terms may have. A term's value and the subtotal on one side of it give that on the other.
fn encode_total(terms: &[(i64, usize)], total: i64, formula: &mut Formula<'_>) {
    let size = formula.size;
    let reach = |terms: &[(i64, usize)]| {
        let extremes = terms.iter().map(|&(factor, _)| (factor, factor * i64::from(size)));
        extremes.fold((0, 0), |(low, high), (a, b)| (low + a.min(b), high + a.max(b)))
    };
    // The subtotals after so many terms, and the variable of the least. With one, it is certain.
    let subtotals = |done: usize| {
        let (before, after) = (reach(&terms[..done]), reach(&terms[done..]));
        let range = before.0.max(total - after.1)..=before.1.min(total - after.0);
        let count = range.end() - range.start() + 1;
        (range, (count > 1).then(|| formula.new_variables(count).start))
    };
    let steps = (0..=terms.len()).map(subtotals).collect_vec();
    if steps[0].0.is_empty() {
        return formula.require([]);
    }
    let literal = |step: usize, subtotal: i64| match &steps[step] {
        (range, _) if !range.contains(&subtotal) => Formula::FALSE,
        (range, first) => first.map_or(Formula::TRUE, |first| first + subtotal - range.start()),
    };
    for ((index, &(factor, cell)), value) in terms.iter().enumerate().cartesian_product(1..=size) {
        let (has_value, change) = (formula.has(cell, value), factor * i64::from(value));
        for (from, to, change) in [(index, index + 1, change), (index + 1, index, -change)] {
            for subtotal in steps[from].0.clone() {
                formula.require([
                    -has_value,
                    -literal(from, subtotal),
                    literal(to, subtotal + change),
                ]);
            }
        }
    }
}
