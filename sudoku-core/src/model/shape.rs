//! The dimensions of a board. Cells are numbered in row-major order from 0.

use std::fmt;

use super::house::House;
use crate::support::{Error, Remedy, listed};

/// The size of a board and of its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u16,
    box_width: u16,
}

/// A move on a board: rows down, and columns across.
pub(crate) type Step = (isize, isize);

/// The largest board that can be read, checked and filled.
pub(crate) const MAX_SIZE: usize = 1024;
/// The largest board that can be solved or generated.
pub(crate) const MAX_SEARCH_SIZE: usize = 100;

impl Shape {
    /// The usual 9×9 board.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    /// A board of `size` rows with square boxes.
    ///
    /// # Errors
    /// If `size` is not a perfect square from 1 to 1024.
    pub fn square(size: usize) -> Result<Self, Error> {
        check_size_limit(size, MAX_SIZE)?;
        let side = size.isqrt();
        if size > 0 && side * side == size {
            return Self::with_boxes(side, side);
        }
        let error =
            Error::malformed(format!("size {size} is not a perfect square (4, 9, 16, 25, ...)"));
        Err(match Self::squarest(size) {
            Some(shape) => error.with_remedy(Remedy::Boxes(shape.box_height(), shape.box_width())),
            None => error,
        })
    }

    /// The shape whose boxes are nearest to square, and no higher than wide. A prime size has none.
    pub fn squarest(size: usize) -> Option<Self> {
        let height = (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height))?;
        Self::with_boxes(height, size / height).ok()
    }

    /// The shape of a jigsaw or a Latin square. Its "boxes" are its rows, so they add no rule.
    pub(crate) fn without_boxes(size: usize) -> Result<Self, Error> {
        Self::with_boxes(1, size)
    }

    /// A board whose boxes have `height` rows and `width` columns.
    ///
    /// # Errors
    /// If their product is not from 1 to 1024.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, Error> {
        if height == 0 || width == 0 {
            return Err(Error::malformed("a box needs at least one row and one column"));
        }
        check_size_limit(height.saturating_mul(width), MAX_SIZE)?;
        Ok(Self { box_height: height as u16, box_width: width as u16 })
    }

    /// The number of rows, which is also that of columns, boxes and values.
    #[inline]
    pub fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of rows in a box.
    #[inline]
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The number of columns in a box.
    #[inline]
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// The mask of a cell that may take any value. The board must be small enough to have marks.
    pub(crate) fn every_value(self) -> u64 {
        (1 << self.size()) - 1
    }

    #[inline]
    pub(crate) fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The houses of an ordinary board: every row, then every column, then every box.
    pub(crate) fn houses(self) -> impl Iterator<Item = House> {
        (0..3 * self.size()).map(move |index| self.house(index))
    }

    pub(crate) fn house(self, index: usize) -> House {
        [House::Row, House::Column, House::Box][index / self.size()](index % self.size())
    }

    /// The cells of a house, in row-major order. A region has none: only its map can tell them.
    pub(crate) fn cells_of(self, house: House) -> impl Iterator<Item = usize> + Clone {
        let (size, height, width) = (self.size(), self.box_height(), self.box_width());
        // Each house is a lattice: its first cell, and the count and step of its rows and columns.
        let (first, (rows, down), (columns, across)) = match house {
            House::Row(row) => (row * size, (1, 0), (size, 1)),
            House::Column(column) => (column, (size, size), (1, 0)),
            House::Box(index) => (
                index / height * height * size + index % height * width,
                (height, size),
                (width, 1),
            ),
            House::Region(_) => (0, (0, 0), (0, 0)),
            House::Diagonal(0) => (0, (size, size + 1), (1, 0)),
            House::Diagonal(_) => (size - 1, (size, size - 1), (1, 0)),
            House::Window(index) => {
                ((1 + index / 2 * 4) * size + 1 + index % 2 * 4, (3, size), (3, 1))
            }
            House::DisjointGroup(index) => {
                (index / width * size + index % width, (width, height * size), (height, width))
            }
        };
        (0..rows).flat_map(move |row| (0..columns).map(move |at| first + row * down + at * across))
    }

    /// The other cells of a cell's row, column and box, each once, in row-major order.
    pub(crate) fn peers(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let size = self.size();
        let (row, column) = (cell / size, cell % size);
        let band_start = row - row % self.box_height();
        let stack_start = column - column % self.box_width();
        let cells_in = move |other_row: usize| {
            let (left, width) = if other_row == row {
                (0, size)
            } else if (band_start..band_start + self.box_height()).contains(&other_row) {
                (stack_start, self.box_width())
            } else {
                (column, 1)
            };
            other_row * size + left..other_row * size + left + width
        };
        (0..size).flat_map(cells_in).filter(move |&peer| peer != cell)
    }

    /// Both count from 0.
    #[inline]
    pub(crate) fn row_and_column(self, cell: usize) -> (usize, usize) {
        // A narrow division is several times as quick on older CPUs.
        let row = (cell as u32 / self.size() as u32) as usize;
        (row, cell - row * self.size())
    }

    /// The cell that a step from `cell` leads to, unless that is off the board.
    #[inline]
    pub(crate) fn step(self, cell: usize, step: Step) -> Option<usize> {
        self.step_from(self.row_and_column(cell), step)
    }

    #[inline]
    fn step_from(self, (row, column): (usize, usize), (down, across): Step) -> Option<usize> {
        let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
        (row < self.size() && column < self.size()).then(|| row * self.size() + column)
    }

    pub(crate) fn step_between(self, from: usize, to: usize) -> Step {
        let (from, to) = (self.row_and_column(from), self.row_and_column(to));
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    }

    /// The cells that share a side with `cell`, in row-major order.
    #[inline]
    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let (size, (row, column)) = (self.size(), self.row_and_column(cell));
        let sides = [
            (row > 0, cell.wrapping_sub(size)),
            (column > 0, cell.wrapping_sub(1)),
            (column + 1 < size, cell + 1),
            (row + 1 < size, cell + size),
        ];
        sides.into_iter().filter_map(|(exists, cell)| exists.then_some(cell))
    }

    /// Each cell, with each that one of `steps` leads to.
    pub(crate) fn pairs_apart(self, steps: &[Step]) -> impl Iterator<Item = [usize; 2]> {
        let size = self.size();
        let from = move |(row, column): (usize, usize)| {
            steps.iter().filter_map(move |&step| {
                Some([row * size + column, self.step_from((row, column), step)?])
            })
        };
        (0..size).flat_map(move |row| (0..size).map(move |column| (row, column))).flat_map(from)
    }

    /// The pairs of cells that share a side, the earlier cell first.
    pub(crate) fn neighbour_pairs(self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs_apart(&[(0, 1), (1, 0)])
    }

    /// A cell as people write it: `r1c1` is the top left.
    pub fn cell_name(self, cell: usize) -> String {
        let (row, column) = self.row_and_column(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// "r1c1, r1c2 and r1c3".
    pub(crate) fn cell_names(self, cells: impl IntoIterator<Item = usize>) -> String {
        listed(cells.into_iter().map(|cell| self.cell_name(cell)), "and")
    }
}

pub(crate) fn check_size_limit(size: usize, limit: usize) -> Result<(), Error> {
    if size <= limit {
        return Ok(());
    }
    Err(Error::unsupported(format!("size {size} is over the limit of {limit}")))
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn houses_and_peers_agree_for_rectangular_boxes() {
        for (height, width) in [(2, 3), (3, 2), (3, 3), (1, 4)] {
            let shape = Shape::with_boxes(height, width).unwrap();
            for cell in 0..shape.cell_count() {
                let holds_cell = |&house: &House| shape.cells_of(house).contains(&cell);
                let houses = shape.houses().filter(holds_cell).collect_vec();
                assert_eq!(houses.len(), 3);
                let mates = houses.into_iter().flat_map(|house| shape.cells_of(house));
                let expected = mates.filter(|&mate| mate != cell).sorted().dedup();
                assert_eq!(shape.peers(cell).collect_vec(), expected.collect_vec());
            }
        }
    }

    #[test]
    fn a_size_without_square_boxes_suggests_rectangular_ones() {
        assert_eq!(Shape::square(12).unwrap_err().remedy(), Some(&Remedy::Boxes(3, 4)));
        assert_eq!(Shape::square(5).unwrap_err().remedy(), None);
        assert!(Shape::square(0).is_err());
    }
}
