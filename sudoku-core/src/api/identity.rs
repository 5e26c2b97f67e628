//! What makes two puzzles the same.

use itertools::Itertools;

use crate::model::PuzzleView;
use crate::support::Error;
use crate::transform::canonical;

/// A key that is equal for puzzles that count as the same. Millions may be kept, so it is small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity(Box<[u8]>);

impl Identity {
    /// The key of the same cells, rules and candidates, however they are written.
    pub fn of(puzzle: PuzzleView<'_>) -> Self {
        Self::exactly(puzzle.without_redundant_marks())
    }

    /// The key of a puzzle and all its equivalents.
    ///
    /// # Errors
    /// Unless it is an ordinary 4×4 or 9×9 without marks.
    pub fn of_equivalents(puzzle: PuzzleView<'_>) -> Result<Self, Error> {
        let least = canonical(puzzle.without_redundant_marks().ordinary_for("equivalence")?)?;
        Ok(Self::exactly(PuzzleView::of(&least)))
    }

    fn exactly(puzzle: PuzzleView<'_>) -> Self {
        let (shape, cells) = (puzzle.shape(), puzzle.grid.cells());
        let mut bytes = Vec::with_capacity(cells.len() + 4);
        bytes.extend(
            [shape.box_height(), shape.box_width()]
                .map(|side| (side as u16).to_le_bytes())
                .as_flattened(),
        );
        match shape.size() {
            ..=255 => bytes.extend(cells.iter().map(|&value| value as u8)),
            _ => bytes.extend(cells.iter().flat_map(|value| value.to_le_bytes())),
        }
        if puzzle.unusual_rules().is_some() {
            bytes.extend(puzzle.canonical_words().join(" ").bytes());
        }
        if puzzle.marks.is_some() {
            bytes.push(0);
            bytes.extend(puzzle.open_values().into_iter().flat_map(u64::to_le_bytes));
        }
        Self(bytes.into())
    }
}
