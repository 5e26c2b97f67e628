//! Belief propagation: an estimate of how likely each candidate is to be in a solution.
//!
//! It uses only the four basic operations on floats, so every CPU gets the same result.

use super::model::{Model, Var};
use super::tune;

/// Keeps products of four messages within the range of a float.
const FLOOR: f32 = 1e-6;

/// The probability of each variable, after `rounds` of message passing.
pub(super) fn probabilities(model: &Model, rounds: usize) -> Vec<f32> {
    // What each variable tells each of its groups: its odds, going by the other three.
    let mut odds = vec![[1.0_f32; 4]; model.var_count()];
    let mut totals = vec![0.0_f32; model.group_count()];
    let mut probabilities = vec![0.0; model.var_count()];
    let damping = tune(2) as f32;
    for _ in 0..rounds {
        totals.fill(0.0);
        for (var, own) in (0..).zip(&odds) {
            for (group, share) in std::iter::zip(model.candidate(var).groups, own) {
                totals[group as usize] += share;
            }
        }
        for (var, own) in odds.iter_mut().enumerate() {
            let groups = model.candidate(var as Var).groups.map(|group| group as usize);
            // A group favours a member as much as it disfavours all the others together.
            let rivals: [f32; 4] =
                std::array::from_fn(|at| (totals[groups[at]] - own[at]).clamp(FLOOR, 1.0 / FLOOR));
            let belief = 1.0 / (rivals[0] * rivals[1] * rivals[2] * rivals[3]);
            probabilities[var] = belief / (1.0 + belief);
            for at in 0..4 {
                let blended =
                    own[at] * damping + (belief * rivals[at]).min(1.0 / FLOOR) * (1.0 - damping);
                totals[groups[at]] += blended - own[at];
                own[at] = blended;
            }
        }
    }
    probabilities
}
