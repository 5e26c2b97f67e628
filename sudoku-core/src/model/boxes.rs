//! What divides a board, besides rows and columns.

use super::shape::Shape;

/// What divides a board. One without rectangular boxes has the shape `Shape::without_boxes`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Boxes {
    /// The boxes of the shape.
    #[default]
    Implied,
    /// Nothing: the board is a Latin square.
    Absent,
    /// The jigsaw region of each cell, from 0. Each region has as many cells as a row.
    Regions(Vec<u8>),
}

impl Boxes {
    /// The number of a cell's box or region. In a Latin square it is that of its row.
    pub(crate) fn index_of(&self, shape: Shape, cell: usize) -> usize {
        let (row, column) = shape.row_and_column(cell);
        match self {
            Self::Regions(map) => map[cell].into(),
            Self::Implied | Self::Absent => {
                row - row % shape.box_height() + column / shape.box_width()
            }
        }
    }
}
