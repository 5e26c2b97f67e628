//! Logic on many puzzles at once.

use crate::logic::Technique;
use crate::model::Batch;
use crate::search::finish_by_singles;

impl Batch {
    /// For each puzzle, its solution if it is an ordinary 9×9 that naked and hidden singles finish.
    /// Many together take far less time than a [`Filler`](crate::Filler) takes for each.
    pub fn solve_by_singles(&self) -> Vec<Option<[u16; 81]>> {
        let mut solutions = vec![None; self.len()];
        let mut keep = |index: usize, solution: &[u16; 81]| solutions[index] = Some(*solution);
        finish_by_singles(self, Technique::HiddenSingle, &mut keep);
        solutions
    }
}
