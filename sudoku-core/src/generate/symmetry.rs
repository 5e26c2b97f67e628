//! Symmetries of the pattern of clues.

use crate::model::Shape;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
pub(super) type Orbit = Vec<usize>;

impl Symmetry {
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
                Some(image(cell)).filter(|&next| next != first)
            })
        };
        (0..shape.cell_count())
            .filter(|&cell| orbit(cell).min() == Some(cell))
            .map(|cell| orbit(cell).collect())
            .collect()
    }
}
