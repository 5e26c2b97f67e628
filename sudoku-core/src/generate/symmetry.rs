//! Symmetries of the pattern of clues.

use crate::model::Shape;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern
    #[default]
    None,
    /// The same after a half turn
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// The same from left to right
    Mirror,
    /// The same from top to bottom
    Flip,
    /// The same across the main diagonal
    Diagonal,
}

/// Cells that are clues together or blank together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orbit {
    cells: [u16; 4],
    len: u16,
}

impl Orbit {
    #[inline]
    pub(super) fn len(self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = usize> {
        self.cells.into_iter().take(self.len()).map(usize::from)
    }

    /// Whether these cells are blank on a board, where they all are or none is.
    #[inline]
    pub(super) fn is_blank(self, board: &[u16]) -> bool {
        board[usize::from(self.cells[0])] == 0
    }
}

impl FromIterator<usize> for Orbit {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut orbit = Self::default();
        for (slot, cell) in orbit.cells.iter_mut().zip(cells) {
            *slot = cell as u16;
            orbit.len += 1;
        }
        orbit
    }
}

impl Symmetry {
    /// Whether some pattern of this many clues has the symmetry.
    pub(super) fn allows_count(self, shape: Shape, clues: usize) -> bool {
        // Orbits come in at most two sizes: single cells, and one larger size.
        let orbits = self.orbits(shape);
        let singles = orbits.iter().filter(|orbit| orbit.len() == 1).count();
        clues % orbits.iter().map(|orbit| orbit.len()).max().unwrap_or(1) <= singles
    }

    pub(super) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let (size, last) = (shape.size(), shape.size() - 1);
        let image = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (last - row, last - column),
                Self::Rotate90 => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
            };
            row * size + column
        };
        let orbit = |first| {
            std::iter::successors(Some(first), move |&cell| {
                (image(cell) != first).then(|| image(cell))
            })
        };
        (0..shape.cell_count())
            .filter(|&cell| orbit(cell).min() == Some(cell))
            .map(|cell| orbit(cell).collect())
            .collect()
    }
}
