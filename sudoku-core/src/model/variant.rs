//! The rules that a puzzle has besides, or instead of, rows, columns and boxes.

use std::collections::BTreeSet;

/// The largest board that can have a variant.
pub const MAX_VARIANT_SIZE: usize = 25;
/// The most cages that a puzzle can have: enough for each cell of the largest board, and more.
pub const MAX_CAGES: usize = 1024;

/// The rules of one puzzle. They fit its shape: whoever builds a variant sees to that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// What divides the board, besides rows and columns.
    pub boxes: Boxes,
    /// The further rules that need no data.
    pub constraints: BTreeSet<Constraint>,
    /// The cages. They may overlap, and need not cover the board.
    pub cages: Vec<Cage>,
}

/// What divides a board. One without rectangular boxes has the shape `Shape::without_boxes`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Boxes {
    /// The boxes of the shape.
    #[default]
    Implied,
    /// The same, but a file states them, so that its reader need not be told.
    Stated,
    /// Nothing: the board is a Latin square.
    Absent,
    /// The jigsaw region of each cell, from 0. Each region has as many cells as a row.
    Regions(Vec<u8>),
}

/// A rule that is the same on every board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constraint {
    /// Both main diagonals hold each value once.
    Diagonal,
    /// So do the four windows of a 9×9.
    Windoku,
    /// So do the cells at one position of all the boxes.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
}

/// Cells that differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    /// What they add up to, if that is given. It may be impossible.
    pub sum: Option<u32>,
    /// At least one cell, and none twice. There may be more than could differ.
    pub cells: Vec<usize>,
}

impl Constraint {
    /// Every constraint, in the order in which they are written.
    pub const ALL: [Self; 5] =
        [Self::Diagonal, Self::Windoku, Self::Disjoint, Self::AntiKnight, Self::AntiKing];

    /// The word for it in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Disjoint => "disjoint",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
        }
    }
}

impl Variant {
    /// Whether the rules are only rows, columns and the boxes of the shape.
    pub fn is_ordinary(&self) -> bool {
        self.has_boxes() && self.constraints.is_empty() && self.cages.is_empty()
    }

    /// Whether the board has rectangular boxes.
    pub fn has_boxes(&self) -> bool {
        matches!(self.boxes, Boxes::Implied | Boxes::Stated)
    }

    /// Whether some cage has a sum.
    pub fn has_sums(&self) -> bool {
        self.cages.iter().any(|cage| cage.sum.is_some())
    }

    /// What people call each kind of rule that makes this no ordinary puzzle.
    pub fn names(&self) -> Vec<&'static str> {
        let boxes = match self.boxes {
            Boxes::Implied | Boxes::Stated => None,
            Boxes::Absent => Some("latin"),
            Boxes::Regions(_) => Some("jigsaw"),
        };
        let constraints = self.constraints.iter().map(|constraint| constraint.name());
        let cages = (!self.cages.is_empty()).then_some("killer");
        boxes.into_iter().chain(constraints).chain(cages).collect()
    }
}
