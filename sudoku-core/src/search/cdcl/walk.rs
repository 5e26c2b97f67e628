//! Local search over partial assignments that have no conflict.
//!
//! Each step takes a random uncovered group and places its best member, evicting what that
//! conflicts with. A group that stays uncovered gains weight until it is worth evictions.

use crate::model::{Cover, Group, Var};
use crate::support::{Deadline, Limit, Random};

const NONE: Var = Var::MAX;
const MAX_TABU_STEPS: usize = 6;
/// Weights are forgotten after one increment for every so many groups.
const GROUPS_PER_INCREMENT: usize = 10;
const STEPS_PER_CLOCK_CHECK: usize = 1024;

/// Which variable covers a group, and the weight of all the exact groups that it covers.
#[derive(Clone, Copy)]
struct Holder {
    var: Var,
    worth: i32,
}

pub(super) struct LocalSearch<'a> {
    cover: &'a Cover,
    random: Random,
    holders: Vec<Holder>,
    /// Like `places`, only for the exact groups. The others need not be covered.
    weights: Vec<i32>,
    base_weight: i32,
    uncovered: Vec<Group>,
    /// For each uncovered group, its place in `uncovered`.
    places: Vec<u32>,
    /// For each variable, the step until which it may not be placed again.
    tabu_until: Vec<u32>,
    step: u32,
    increments: usize,
    runs: usize,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(cover: &'a Cover, random: Random) -> Self {
        let (groups, base_weight) = (cover.exact_group_count(), usual_base_weight(cover));
        Self {
            cover,
            random,
            holders: vec![Holder { var: NONE, worth: 0 }; cover.group_count()],
            weights: vec![base_weight; groups],
            base_weight,
            uncovered: (0..groups as Group).collect(),
            places: (0..groups as u32).collect(),
            tabu_until: vec![0; cover.var_count()],
            step: 0,
            increments: 0,
            runs: 0,
        }
    }

    /// Walks on for about `steps` steps, and returns the placements of a solution if it meets one.
    pub(super) fn run(
        &mut self,
        steps: u64,
        deadline: Deadline,
    ) -> Result<Option<Vec<Var>>, Limit> {
        // Success is sensitive to the base weight, so each run tries another near the usual one.
        self.base_weight = usual_base_weight(self.cover) + [0, 1, 0, -1][self.runs % 4];
        self.runs += 1;
        for _ in (0..steps).step_by(STEPS_PER_CLOCK_CHECK) {
            deadline.check()?;
            self.take_steps();
            if self.uncovered.is_empty() {
                let cells = &self.holders[..self.cover.blanks()];
                return Ok(Some(cells.iter().map(|holder| holder.var).collect()));
            }
        }
        Ok(None)
    }

    fn take_steps(&mut self) {
        if self.step > u32::MAX / 2 {
            self.tabu_until.fill(0);
            self.step = 0;
        }
        for _ in 0..STEPS_PER_CLOCK_CHECK {
            if self.uncovered.is_empty() {
                return;
            }
            self.step += 1;
            let group = self.uncovered[self.random.below(self.uncovered.len())];
            match self.best_member(group) {
                Some(var) => self.place(var),
                None => self.add_weight(group),
            }
        }
    }

    /// The member that gains most weight, unless every one loses some.
    #[inline]
    fn best_member(&mut self, group: Group) -> Option<Var> {
        let members = self.cover.members(group);
        // Ties are broken by a random rotation, which is packed below the gain.
        let (rotation, mut best) = (self.random.below(members.len()), -1);
        for (slot, &var) in members.iter().enumerate() {
            let rank = if slot < rotation { slot + 128 } else { slot };
            let key = i64::from(self.gain(var)) << 8 | rank as i64;
            best = best.max(if self.tabu_until[var as usize] > self.step { -1 } else { key });
        }
        (best >= 0).then(|| members[best as usize % 128])
    }

    #[inline(always)]
    fn gain(&self, var: Var) -> i32 {
        let groups = self.cover.placement(var).groups;
        let [cell, row, column, block] = groups.map(|group| self.holders[group as usize]);
        // Of the main groups of a variable that is not placed, only the box can share its holder.
        let is_counted = (block.var == row.var) | (block.var == column.var);
        let mut loss =
            cell.worth + row.worth + column.worth + if is_counted { 0 } else { block.worth };
        // With this, the compiler makes a faster loop for ordinary boards.
        if !self.cover.has_further() {
            return self.worth(var) - loss;
        }
        let further = self.cover.further(var);
        for (index, &group) in further.iter().enumerate() {
            let holder = self.holders[group as usize];
            let mut earlier = groups.into_iter().chain(further[..index].iter().copied());
            if earlier.all(|group| self.holders[group as usize].var != holder.var) {
                loss += holder.worth;
            }
        }
        self.worth(var) - loss
    }

    #[inline(always)]
    fn worth(&self, var: Var) -> i32 {
        let main = self.cover.placement(var).groups.map(|group| self.weights[group as usize]);
        let further =
            self.cover.further(var).iter().filter_map(|&group| self.weights.get(group as usize));
        main.iter().sum::<i32>() + further.sum::<i32>()
    }

    fn place(&mut self, var: Var) {
        let worth = self.worth(var);
        self.cover.groups_of(var).for_each(|group| {
            if self.holders[group as usize].var != NONE {
                self.evict(self.holders[group as usize].var);
            }
            self.holders[group as usize] = Holder { var, worth };
            if let Some(&place) = self.places.get(group as usize) {
                self.uncovered.swap_remove(place as usize);
                if let Some(&moved) = self.uncovered.get(place as usize) {
                    self.places[moved as usize] = place;
                }
            }
        });
    }

    fn evict(&mut self, var: Var) {
        self.tabu_until[var as usize] = self.step + 2 + self.random.below(MAX_TABU_STEPS) as u32;
        self.cover.groups_of(var).for_each(|group| {
            self.holders[group as usize] = Holder { var: NONE, worth: 0 };
            if let Some(place) = self.places.get_mut(group as usize) {
                *place = self.uncovered.len() as u32;
                self.uncovered.push(group);
            }
        });
    }

    fn add_weight(&mut self, group: Group) {
        self.weights[group as usize] += 1;
        self.increments += 1;
        if self.increments > self.weights.len() / GROUPS_PER_INCREMENT {
            self.increments = 0;
            self.forget();
        }
    }

    /// Halves what the weights have gained, so that old increments count for less.
    fn forget(&mut self) {
        let base = self.base_weight;
        self.weights.iter_mut().for_each(|weight| *weight = base + (*weight - base) / 2);
        for cell_group in 0..self.cover.blanks() {
            let var = self.holders[cell_group].var;
            if var != NONE {
                let worth = self.worth(var);
                self.cover
                    .groups_of(var)
                    .for_each(|group| self.holders[group as usize].worth = worth);
            }
        }
    }
}

/// A higher base makes evictions rarer, which pays where groups have many members. Further groups
/// already make them dearer.
fn usual_base_weight(cover: &Cover) -> i32 {
    let highest = if cover.group_count() > cover.main_group_count() { 6 } else { 12 };
    (3 + cover.var_count() * 3 / (cover.blanks() * 7).max(1)).min(highest) as i32
}
