//! VSIDS: the variables of recent conflicts are decided first.

use crate::model::Var;

const DECAY: f32 = 0.95;
const ABSENT: u32 = u32::MAX;

/// A binary max-heap of variables by score.
pub(super) struct Activity {
    scores: Vec<f32>,
    heap: Vec<Var>,
    positions: Vec<u32>,
    /// It grows, which is cheaper than making every score decay.
    increment: f32,
}

impl Activity {
    /// `scores` break ties until there are conflicts.
    pub(super) fn new(scores: Vec<f32>) -> Self {
        let vars = 0..scores.len() as Var;
        let mut activity = Self {
            scores,
            heap: vars.clone().collect(),
            positions: vars.collect(),
            increment: 1.0,
        };
        (0..activity.heap.len() / 2).rev().for_each(|position| activity.sift_down(position));
        activity
    }

    #[inline]
    pub(super) fn bump(&mut self, var: Var) {
        self.scores[var as usize] += self.increment;
        if self.positions[var as usize] != ABSENT {
            self.sift_up(self.positions[var as usize] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        const CEILING: f32 = 1e20;
        self.increment /= DECAY;
        if self.increment > CEILING {
            // Scores are cut off at zero, since arithmetic on subnormal numbers is very slow.
            self.scores
                .iter_mut()
                .for_each(|score| *score = if *score < 1e-15 { 0.0 } else { *score / CEILING });
            self.increment /= CEILING;
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, var: Var) {
        if self.positions[var as usize] == ABSENT {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// The best variable that `is_free`. The better ones leave the heap.
    pub(super) fn best(&mut self, is_free: impl Fn(Var) -> bool) -> Option<Var> {
        while !is_free(*self.heap.first()?) {
            let assigned = self.heap.swap_remove(0);
            self.positions[assigned as usize] = ABSENT;
            if !self.heap.is_empty() {
                self.sift_down(0);
            }
        }
        Some(self.heap[0])
    }

    fn score_at(&self, position: usize) -> f32 {
        self.scores[self.heap[position] as usize]
    }

    fn put(&mut self, position: usize, var: Var) {
        self.heap[position] = var;
        self.positions[var as usize] = position as u32;
    }

    fn sift_up(&mut self, mut position: usize) {
        let (var, score) = (self.heap[position], self.score_at(position));
        while position > 0 && self.score_at((position - 1) / 2) < score {
            self.put(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.put(position, var);
    }

    fn sift_down(&mut self, mut position: usize) {
        let (var, score) = (self.heap[position], self.score_at(position));
        while 2 * position + 1 < self.heap.len() {
            let (left, right) = (2 * position + 1, (2 * position + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(position, self.heap[child]);
            position = child;
        }
        self.put(position, var);
    }
}
