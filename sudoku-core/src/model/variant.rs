//! The rules that a puzzle has besides, or instead of, rows, columns and boxes.

use itertools::Itertools;

use super::boxes::Boxes;
use super::clue::{Clue, ClueView};
use super::lowering::Lowering;
use super::shape::Shape;

/// The rules of one puzzle. They fit its shape: whoever builds a variant sees to that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    /// What divides the board, besides rows and columns.
    pub(crate) boxes: Boxes,
    /// One for each further word. They may overlap, and need not cover the board.
    pub(crate) clues: Vec<Clue>,
}

impl Variant {
    /// Whether the rules are only rows, columns and the boxes of the shape.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.has_boxes() && self.clues.is_empty()
    }

    /// Whether the board has rectangular boxes.
    pub(crate) fn has_boxes(&self) -> bool {
        self.boxes == Boxes::Implied
    }

    /// Whether the rules only make cells differ, so that any two values could be exchanged.
    pub(crate) fn only_differs(&self) -> bool {
        self.clues.iter().all(Clue::only_differs)
    }

    /// What people call each kind of rule that makes this no ordinary puzzle.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        let boxes = match self.boxes {
            Boxes::Implied => None,
            Boxes::Absent => Some("latin"),
            Boxes::Regions(_) => Some("jigsaw"),
        };
        boxes.into_iter().chain(self.clues.iter().map(|clue| clue.rule.name()).unique()).collect()
    }

    /// One of the clues, on a board of `shape`.
    pub(crate) fn clue(&self, shape: Shape, index: usize) -> ClueView<'_> {
        ClueView { clue: &self.clues[index], shape, boxes: &self.boxes, all: &self.clues }
    }

    /// Each clue, on a board of `shape`.
    pub(crate) fn clues_on(&self, shape: Shape) -> impl Iterator<Item = ClueView<'_>> + Clone {
        (0..self.clues.len()).map(move |index| self.clue(shape, index))
    }

    /// The constraints that the clues come to.
    pub(super) fn lower(&self, shape: Shape) -> Lowering {
        let mut lowering = Lowering::new(shape.size());
        for (index, clue) in self.clues_on(shape).enumerate() {
            lowering.start_clue(index, clue.rule.word, clue.number());
            (clue.rule.lower)(clue, &mut lowering);
        }
        lowering
    }
}
