//! A board's cells: owned or borrowed.

use super::shape::Shape;
use crate::support::Error;

/// A puzzle or a solution. Its values are in range, but they may clash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) shape: Shape,
    pub(crate) cells: Vec<u16>,
}

impl Grid {
    /// A grid of `cells` in row-major order, with 0 for a blank.
    ///
    /// # Errors
    /// If the number of cells or a value does not fit the shape.
    pub fn new(shape: Shape, cells: Vec<u16>) -> Result<Self, Error> {
        if cells.len() != shape.cell_count() {
            let (found, needed) = (cells.len(), shape.cell_count());
            return Err(Error::malformed(format!("{found} cells, but a {shape} has {needed}")));
        }
        match cells.iter().find(|&&value| usize::from(value) > shape.size()) {
            Some(value) => Err(Error::malformed(format!("{value} is too large for a {shape}"))),
            None => Ok(Self { shape, cells }),
        }
    }

    pub(crate) fn empty(shape: Shape) -> Self {
        Self { shape, cells: vec![0; shape.cell_count()] }
    }

    /// The dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The values in row-major order, with 0 for a blank.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    pub(crate) fn view(&self) -> GridView<'_> {
        GridView::of(self)
    }
}

/// A borrowed [`Grid`], so that a stream needs no allocation for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridView<'a> {
    pub(crate) shape: Shape,
    pub(crate) cells: &'a [u16],
}

impl<'a> GridView<'a> {
    /// A view of `grid`.
    pub(crate) fn of(grid: &'a Grid) -> Self {
        Self { shape: grid.shape, cells: &grid.cells }
    }

    /// The dimensions.
    pub(crate) fn shape(self) -> Shape {
        self.shape
    }

    /// The values in row-major order, with 0 for a blank.
    pub(crate) fn cells(self) -> &'a [u16] {
        self.cells
    }

    /// The values, a row at a time.
    pub(crate) fn rows(self) -> impl Iterator<Item = &'a [u16]> {
        self.cells.chunks_exact(self.shape.size())
    }

    /// The number of filled cells.
    pub(crate) fn clues(self) -> usize {
        self.cells.len() - self.blanks()
    }

    /// The number of blank cells.
    pub(crate) fn blanks(self) -> usize {
        self.cells.iter().filter(|&&value| value == 0).count()
    }

    /// Other cells for the same board, such as a solution.
    pub(crate) fn with_cells(self, cells: &[u16]) -> GridView<'_> {
        debug_assert_eq!(cells.len(), self.cells.len());
        GridView { shape: self.shape, cells }
    }

    /// An owned copy.
    pub(crate) fn to_grid(self) -> Grid {
        Grid { shape: self.shape, cells: self.cells.to_vec() }
    }
}
