//! A puzzle on its way from a full grid.

use super::symmetry::Orbit;
use crate::model::Grid;
use crate::support::Random;

pub(super) struct Draft<'a> {
    pub(super) solution: Grid,
    pub(super) puzzle: Grid,
    pub(super) clues: usize,
    /// Every orbit, in the order of trying, and how many of them have been tried.
    order: Vec<&'a Orbit>,
    tried: usize,
    /// The orbits taken out, in that order.
    pub(super) removed: Vec<&'a Orbit>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(solution: Grid, orbits: &'a [Orbit], random: &mut Random) -> Self {
        let mut order: Vec<&Orbit> = orbits.iter().collect();
        random.shuffle(&mut order);
        let removed = Vec::with_capacity(orbits.len());
        Self {
            puzzle: solution.clone(),
            clues: solution.cells.len(),
            solution,
            order,
            tried: 0,
            removed,
        }
    }

    /// Takes out the next orbit that leaves at least `fewest` clues.
    pub(super) fn remove_next(&mut self, fewest: usize) -> Option<&'a Orbit> {
        let can_go =
            |orbit: &&Orbit| self.clues >= fewest + orbit.len() && self.puzzle.cells[orbit[0]] != 0;
        let skipped = self.order[self.tried..].iter().position(can_go)?;
        let orbit = self.order[self.tried + skipped];
        self.tried += skipped + 1;
        self.remove(orbit);
        Some(orbit)
    }

    pub(super) fn retry_kept(&mut self) {
        self.tried = 0;
    }

    pub(super) fn remove(&mut self, orbit: &'a Orbit) {
        orbit.iter().for_each(|&cell| self.puzzle.cells[cell] = 0);
        self.clues -= orbit.len();
        self.removed.push(orbit);
    }

    pub(super) fn put_back(&mut self, orbit: &Orbit) {
        orbit.iter().for_each(|&cell| self.puzzle.cells[cell] = self.solution.cells[cell]);
        self.clues += orbit.len();
    }

    /// Puts back the orbit that was taken out last, and returns its cells.
    pub(super) fn undo(&mut self) -> &'a [usize] {
        self.removed.pop().inspect(|orbit| self.put_back(orbit)).map_or(&[], |orbit| orbit)
    }
}
