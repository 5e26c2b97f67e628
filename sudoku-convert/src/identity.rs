//! What makes two puzzles the same.

use itertools::Itertools;
use sudoku_core::Error;
use sudoku_core::cli::internal::{PuzzleView, canonical, variant_words};

use crate::args::Sameness;

/// Equal for puzzles that count as the same. Millions may be kept, so it is a few bytes.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Identity(Box<[u8]>);

impl Identity {
    pub(crate) fn of(puzzle: PuzzleView<'_>, sameness: Sameness) -> Result<Self, Error> {
        // Marks that only repeat what the filled cells say make no other puzzle.
        let puzzle = if puzzle.has_telling_marks() { puzzle } else { puzzle.without_marks() };
        Ok(match sameness {
            Sameness::Equal => Self::exactly(puzzle),
            Sameness::Equivalent => Self::exactly(PuzzleView::of(&canonical(
                puzzle.ordinary_for("--dedupe=equivalent")?,
            )?)),
        })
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
        if let Some(variant) = puzzle.unusual_rules() {
            let mut variant = variant.clone();
            variant.cages.iter_mut().for_each(|cage| cage.cells.sort_unstable());
            let words = variant_words(&variant, shape).filter(|word| !word.starts_with("box="));
            bytes.extend(words.sorted().dedup().join(" ").bytes());
        }
        if puzzle.marks.is_some() {
            bytes.push(0);
            bytes.extend(puzzle.open_values().into_iter().flat_map(u64::to_le_bytes));
        }
        Self(bytes.into())
    }
}
