//! The groups of cells that hold each value once.

use std::fmt;

/// A group of cells that holds each value once. Each kind is numbered from 0, in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A rectangular box.
    Box(usize),
    /// A jigsaw region, which stands in for a box.
    Region(usize),
    /// The diagonal from the top left, and then the one from the top right.
    Diagonal(usize),
    /// One of the four extra boxes of a windoku.
    Window(usize),
    /// The cells at one position of all the boxes.
    DisjointGroup(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(column) => write!(f, "column {}", column + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::Diagonal(0) => f.write_str("the main diagonal"),
            Self::Diagonal(_) => f.write_str("the anti-diagonal"),
            Self::Window(index) => write!(f, "window {}", index + 1),
            Self::DisjointGroup(index) => write!(f, "disjoint group {}", index + 1),
        }
    }
}
