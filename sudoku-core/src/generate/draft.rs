//! A puzzle on its way from a full grid, and the finished one.

use super::symmetry::Orbit;
use crate::model::{Grid, Marks, Puzzle, PuzzleView, Variant};
use crate::support::Random;

/// A puzzle and a solution. In what a series hands out, it is the only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generated {
    /// The clues.
    pub(crate) puzzle: Grid,
    /// The full grid.
    pub(crate) solution: Grid,
    /// The rules, if the puzzle states any.
    pub(crate) variant: Option<Variant>,
    /// The pencil marks that it took over from a setter's draft.
    pub(crate) marks: Option<Marks>,
}

impl Generated {
    /// The rules and marks of `board`, with every cell given.
    pub(super) fn full(board: Puzzle, cells: Vec<u16>) -> Self {
        let Puzzle { grid, variant, marks, .. } = board;
        Self { variant, marks, ..Self::ordinary(Grid { cells, ..grid }) }
    }

    pub(super) fn ordinary(solution: Grid) -> Self {
        Self { puzzle: solution.clone(), solution, variant: None, marks: None }
    }

    /// The clues, with their rules and marks.
    pub(crate) fn view(&self) -> PuzzleView<'_> {
        let (variant, marks) = (self.variant.as_ref(), self.marks.as_ref());
        PuzzleView { grid: self.puzzle.view(), variant, marks }
    }

    /// Other clues and their solution, under the same rules.
    pub(super) fn with_cells(&self, clues: Vec<u16>, solution: Vec<u16>) -> Self {
        let grid = |cells| Grid { shape: self.puzzle.shape, cells };
        let (variant, marks) = (self.variant.clone(), self.marks.clone());
        Self { puzzle: grid(clues), solution: grid(solution), variant, marks }
    }
}

/// A puzzle that is being carved. Only the cells of its orbits ever change, so any other clue stays.
pub(super) struct Draft {
    pub(super) board: Generated,
    pub(super) clues: usize,
    /// Every orbit, in the order of trying, and how many of them have been tried.
    order: Vec<Orbit>,
    tried: usize,
    /// The orbits that are blank, in the order in which they were taken out.
    pub(super) removed: Vec<Orbit>,
    /// Whether singles are known to finish it.
    pub(super) yields_to_singles: bool,
}

impl Draft {
    pub(super) fn new(board: Generated, orbits: &[Orbit], random: &mut Random) -> Self {
        let mut order = orbits.to_vec();
        random.shuffle(&mut order);
        let (clues, cells) = (board.puzzle.view().clues(), &board.puzzle.cells);
        let mut removed = Vec::with_capacity(orbits.len());
        if clues < cells.len() {
            removed.extend(order.iter().filter(|orbit| orbit.is_blank(cells)));
        }
        Self { board, clues, order, tried: 0, removed, yields_to_singles: false }
    }

    /// The value that `cell` has in the solution.
    pub(super) fn answer(&self, cell: usize) -> u16 {
        self.board.solution.cells[cell]
    }

    /// Takes out the next orbit that leaves at least `fewest` clues.
    #[inline(always)]
    pub(super) fn remove_next(&mut self, fewest: usize) -> Option<Orbit> {
        let cells = &self.board.puzzle.cells;
        let can_go = |orbit: &Orbit| self.clues >= fewest + orbit.len() && !orbit.is_blank(cells);
        let skipped = self.order[self.tried..].iter().position(can_go)?;
        let orbit = self.order[self.tried + skipped];
        self.tried += skipped + 1;
        self.remove(orbit);
        Some(orbit)
    }

    /// Takes out orbits, without any test, until no more can go and leave `fewest` clues.
    pub(super) fn strip(&mut self, fewest: usize) {
        while self.remove_next(fewest).is_some() {}
    }

    pub(super) fn retry_kept(&mut self) {
        self.tried = 0;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, orbit: Orbit) {
        orbit.cells().for_each(|cell| self.board.puzzle.cells[cell] = 0);
        self.clues -= orbit.len();
        self.removed.push(orbit);
    }

    pub(super) fn put_back(&mut self, orbit: Orbit) {
        orbit.cells().for_each(|cell| self.board.puzzle.cells[cell] = self.answer(cell));
        self.clues += orbit.len();
    }

    /// Puts back an orbit that has a blank in `stuck`, if there is one.
    pub(super) fn give_clue(&mut self, stuck: &[u16]) -> Option<Orbit> {
        let is_stuck_at = |orbit: &Orbit| orbit.cells().any(|cell| stuck[cell] == 0);
        let orbit = self.removed.remove(self.removed.iter().rposition(is_stuck_at)?);
        self.put_back(orbit);
        Some(orbit)
    }

    /// Puts back the orbit that was taken out last, and returns it.
    pub(super) fn undo(&mut self) -> Orbit {
        let orbit = self.removed.pop().unwrap_or_default();
        self.put_back(orbit);
        orbit
    }
}
