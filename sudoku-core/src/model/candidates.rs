//! The values that each blank cell can still take.

use std::sync::Arc;

use super::grid::GridView;
use super::marks::Marks;
use super::puzzle::PuzzleView;
use super::shape::Shape;
use super::topology::Topology;
use crate::support::{Set, digit_of, value_of};

/// A board with pencil marks. One value serves many puzzles in turn, to keep its memory.
///
/// A cell's candidates are not stored: they are what its houses lack, less what has been struck
/// out. That makes a placement three updates instead of one for each peer.
#[derive(Clone, Debug)]
pub(crate) struct Candidates<const WORDS: usize> {
    shape: Shape,
    topology: Arc<Topology>,
    cells: Vec<u16>,
    /// The blank cells. Those filled since the last `tidy` are still listed.
    open: Vec<u32>,
    blanks: usize,
    blanks_in: Vec<u16>,
    missing_in: Vec<Set<WORDS>>,
    /// For each cell; empty until something is struck out, since it can take 128 MiB.
    struck: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Default for Candidates<WORDS> {
    fn default() -> Self {
        Self::without_cells(Topology::of(Shape::CLASSIC, None))
    }
}

impl<const WORDS: usize> Candidates<WORDS> {
    pub(crate) fn new(puzzle: PuzzleView<'_>) -> Self {
        let mut board = Self::without_cells(puzzle.topology());
        board.load(puzzle);
        board
    }

    fn without_cells(topology: Arc<Topology>) -> Self {
        Self {
            shape: topology.shape(),
            topology,
            cells: Vec::new(),
            open: Vec::new(),
            blanks: 0,
            blanks_in: Vec::new(),
            missing_in: Vec::new(),
            struck: Vec::new(),
        }
    }

    pub(crate) fn load(&mut self, puzzle: PuzzleView<'_>) -> &mut Self {
        let grid = puzzle.grid;
        if !self.topology.describes(grid.shape, puzzle.unusual_rules()) {
            (self.shape, self.topology) = (grid.shape, puzzle.topology());
        }
        let (size, houses) = (grid.shape.size(), self.topology.house_count());
        grid.cells.clone_into(&mut self.cells);
        self.struck.clear();
        if let Some(marks) = puzzle.marks {
            self.struck.extend(marks.masks().iter().map(|&mask| Set::of_mask(!mask)));
        }
        self.blanks_in.clear();
        self.blanks_in.resize(houses, size as u16);
        self.missing_in.clear();
        self.missing_in.resize(houses, Set::below(size));

        // Blanks go to the front and givens to the back, without a branch to mispredict.
        self.open.resize(grid.cells.len(), 0);
        let (mut front, mut back) = (0, grid.cells.len());
        for (cell, &value) in grid.cells.iter().enumerate() {
            self.open[front] = cell as u32;
            self.open[back - 1] = cell as u32;
            front += usize::from(value == 0);
            back -= usize::from(value != 0);
        }
        self.blanks = grid.cells.len();
        for given in front..grid.cells.len() {
            let cell = self.open[given] as usize;
            self.place(cell, digit_of(grid.cells[cell]));
        }
        self.open.truncate(front);
        self
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    pub(crate) fn grid(&self) -> GridView<'_> {
        GridView { shape: self.shape, cells: &self.cells }
    }

    /// The values that each cell can still take. The board must be small enough to have marks.
    pub(crate) fn marks(&self) -> Marks {
        let mask = |(cell, &value): (usize, &u16)| match value {
            0 => self.of_blank(cell).iter().map(|digit| 1 << digit).sum(),
            _ => 1 << digit_of(value),
        };
        Marks::new(self.cells.iter().enumerate().map(mask).collect())
    }

    /// Whether the candidates are just what ordinary rows, columns and boxes leave.
    pub(crate) fn is_bare(&self) -> bool {
        self.struck.is_empty() && self.topology.variant().is_none()
    }

    pub(crate) fn clues(&self) -> usize {
        self.cells.len() - self.blanks
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    #[inline]
    pub(crate) fn is_blank(&self, cell: usize) -> bool {
        self.cells[cell] == 0
    }

    #[inline]
    pub(crate) fn blanks_in(&self, house: usize) -> usize {
        self.blanks_in[house].into()
    }

    /// The digits that a house does not hold yet.
    #[inline]
    pub(crate) fn missing_in(&self, house: usize) -> Set<WORDS> {
        self.missing_in[house]
    }

    /// Whether filled cells break a rule.
    pub(crate) fn has_clash(&self) -> bool {
        if let variant @ Some(_) = self.topology.variant() {
            return PuzzleView { grid: self.grid(), variant, marks: None }
                .clashes()
                .next()
                .is_some();
        }
        (0..self.topology.house_count())
            .any(|house| self.missing_in(house).len() != self.blanks_in(house))
    }

    /// The digits that a cell can take; none once it is filled.
    #[inline]
    pub(crate) fn of(&self, cell: usize) -> Set<WORDS> {
        if self.is_blank(cell) { self.of_blank(cell) } else { Set::EMPTY }
    }

    #[inline]
    pub(crate) fn of_blank(&self, cell: usize) -> Set<WORDS> {
        let [row, column, block] = self.topology.main_houses(cell);
        let allowed = self.missing_in[row] & self.missing_in[column] & self.missing_in[block];
        self.struck.get(cell).map_or(allowed, |&struck| allowed - struck)
    }

    /// Drops the filled cells from the list of open ones, and returns how many are left.
    pub(crate) fn tidy(&mut self) -> usize {
        if self.open.len() > self.blanks {
            let mut kept = 0;
            for index in 0..self.open.len() {
                self.open[kept] = self.open[index];
                kept += usize::from(self.is_blank(self.open[index] as usize));
            }
            self.open.truncate(kept);
        }
        self.blanks
    }

    /// One of the cells that were blank at the last `tidy`, in row-major order.
    #[inline]
    pub(crate) fn open_cell(&self, index: usize) -> usize {
        self.open[index] as usize
    }

    pub(crate) fn blank_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.open.iter().map(|&cell| cell as usize).filter(|&cell| self.is_blank(cell))
    }

    #[inline]
    pub(crate) fn place(&mut self, cell: usize, digit: usize) {
        self.cells[cell] = value_of(digit);
        self.blanks -= 1;
        if self.topology.variant().is_some() {
            return self.place_in_variant(cell, digit);
        }
        for house in self.topology.main_houses(cell) {
            self.missing_in[house].remove(digit);
            self.blanks_in[house] -= 1;
        }
    }

    /// A cell's three main houses do not tell all its peers, so they lose the digit one by one.
    #[cold]
    fn place_in_variant(&mut self, cell: usize, digit: usize) {
        for house in self.topology.houses(cell) {
            self.missing_in[house].remove(digit);
            self.blanks_in[house] -= 1;
        }
        self.struck.resize(self.cells.len(), Set::EMPTY);
        self.topology.peers(cell).for_each(|peer| self.struck[peer].insert(digit));
    }

    pub(crate) fn strike(&mut self, cell: usize, digit: usize) {
        self.struck.resize(self.cells.len(), Set::EMPTY);
        self.struck[cell].insert(digit);
    }
}
