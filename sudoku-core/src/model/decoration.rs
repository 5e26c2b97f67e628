//! How a clue looks, as plain data. `draw` chooses the sizes and the tones.

use super::shape::Step;

/// One part of a clue's picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decoration {
    /// Tinted cells.
    Shade { cells: Vec<usize>, colour: Colour },
    /// An outline, with any sum in its first corner.
    Cage { cells: Vec<usize>, sum: Option<u32>, allows_repeats: bool },
    /// A line through the centres of cells. Its `tag` tells it from others without colour.
    Line { cells: Vec<usize>, colour: Colour, stroke: Stroke, tag: String },
    /// A thin line from the rim of a ring in the first cell, to an arrowhead in the last.
    Arrow { cells: Vec<usize> },
    /// A shape behind the value of a cell.
    Figure { cell: usize, figure: Figure },
    /// A ring that is stretched over two or three cells.
    Pill { cells: Vec<usize> },
    /// A sign midway between two cells, which need not touch.
    Border { cells: [usize; 2], sign: Sign, text: String },
    /// A ring with text, on the bottom right corner of a cell.
    Corner { cell: usize, text: String },
    /// A number outside the board, one `step` before `cell`.
    Outside { cell: usize, step: Step, number: u32, frame: Frame },
    /// An arrowhead inside a cell, on the side that `step` leads to.
    Chevron { cell: usize, step: Step, points_out: bool },
    /// Small text in a corner of a cell.
    Tag { cell: usize, text: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
    Teal,
    Pink,
    Yellow,
    Red,
    Brown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Thin,
    Medium,
    Thick,
    Dashed,
}

/// A disc and a square are grey. A ring and a diamond are white with a rim, and cover lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Disc,
    Square,
    Ring,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    WhiteDot,
    BlackDot,
    /// The text alone.
    Text,
    /// A sign that opens towards the first cell.
    Greater,
}

/// What goes with a number outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    None,
    Arrow,
    Circle,
    Square,
}
