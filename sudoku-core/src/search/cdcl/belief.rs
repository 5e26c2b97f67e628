//! Belief propagation: an estimate of how likely each candidate is to be in a solution.
//!
//! It goes by the main groups alone. It uses only the four basic operations on floats, so every
//! CPU gets the same result.

use std::array::from_fn;

use crate::model::{Cover, Var};
use crate::support::Random;

/// Bounds the messages, so that a product of four stays within the range of a float.
const LARGEST: f32 = 1e6;
/// The share of its old value that a message keeps. Without it they oscillate.
const DAMPING: f32 = 0.3;
const NOISE: f32 = 2.0;
/// One update serves for one decision for every so many free variables.
const FREE_PER_PICK: usize = 60;
/// Variables are visited this far apart, since one would wait for the last if they shared a cell.
const STRIDE: usize = 16;

pub(super) struct Beliefs<'a> {
    cover: &'a Cover,
    random: Random,
    /// What each variable tells each of its groups: its odds, going by the other three.
    messages: Vec<[f32; 4]>,
    /// For each group, the sum of the messages of its free members.
    totals: Vec<f32>,
    /// For each variable, its odds of being placed.
    odds: Vec<f32>,
    free: Vec<Var>,
}

impl<'a> Beliefs<'a> {
    pub(super) fn new(cover: &'a Cover, random: Random) -> Self {
        let vars = cover.var_count();
        Self {
            cover,
            random,
            messages: vec![[1.0; 4]; vars],
            totals: vec![0.0; cover.main_group_count()],
            odds: vec![0.0; vars],
            free: Vec::new(),
        }
    }

    /// Passes messages among the variables that are free, going on from the last call.
    pub(super) fn update(&mut self, rounds: usize, is_free: impl Fn(Var) -> bool) {
        let (vars, mut count) = (self.cover.var_count(), 0);
        self.free.resize(vars, 0);
        for first in 0..STRIDE {
            for var in (first as Var..vars as Var).step_by(STRIDE) {
                self.free[count] = var;
                count += usize::from(is_free(var));
            }
        }
        self.free.truncate(count);
        self.totals.fill(0.0);
        for &var in &self.free {
            for (group, message) in
                std::iter::zip(self.cover.placement(var).groups, self.messages[var as usize])
            {
                self.totals[group as usize] += message;
            }
        }
        for _ in 0..rounds {
            for &var in &self.free {
                let (own, groups) = (self.messages[var as usize], self.cover.placement(var).groups);
                // A group favours a member as much as it disfavours all the others together.
                let others: [f32; 4] = from_fn(|at| self.totals[groups[at] as usize] - own[at]);
                let rivals = others.map(|sum| sum.clamp(1.0 / LARGEST, LARGEST));
                let odds = 1.0 / ((rivals[0] * rivals[1]) * (rivals[2] * rivals[3]));
                let sent: [f32; 4] = from_fn(|at| {
                    own[at] * DAMPING + (odds * rivals[at]).min(LARGEST) * (1.0 - DAMPING)
                });
                (0..4).for_each(|at| self.totals[groups[at] as usize] = others[at] + sent[at]);
                (self.messages[var as usize], self.odds[var as usize]) = (sent, odds);
            }
        }
    }

    pub(super) fn forget(&mut self) {
        self.messages.fill([1.0; 4]);
    }

    /// The likeliest of the variables that were free at the last update, the best last. Noise
    /// keeps two dives from taking the same path.
    pub(super) fn likeliest(&mut self) -> Vec<Var> {
        let mut ranked: Vec<(u32, Var)> = self
            .free
            .iter()
            .map(|&var| {
                (
                    (self.odds[var as usize]
                        * (1.0 + NOISE * self.random.below(1024) as f32 / 1024.0))
                        .to_bits(),
                    var,
                )
            })
            .collect();
        let count = 1 + ranked.len() / FREE_PER_PICK;
        let first = ranked.len().saturating_sub(count);
        ranked.select_nth_unstable(first);
        ranked[first..].sort_unstable();
        ranked[first..].iter().map(|&(_, var)| var).collect()
    }
}
