//! What makes two puzzles the same.

use itertools::Itertools;
use sudoku_core::cli::internal::PuzzleView;
use sudoku_core::{Error, Puzzle};

use crate::args::Sameness;

/// Equal for puzzles that count as the same. Millions may be kept, so it is a few bytes.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Identity(Box<[u8]>);

impl Identity {
    pub(crate) fn of(puzzle: PuzzleView<'_>, sameness: Sameness) -> Result<Self, Error> {
        let puzzle = puzzle.without_idle_marks();
        Ok(match sameness {
            Sameness::Equal => Self::exactly(puzzle),
            Sameness::Equivalent => {
                puzzle.ordinary_for("--dedupe=equivalent")?;
                Self::exactly((&Puzzle::from(puzzle).canonical()?).into())
            }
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
            let words = PuzzleView { variant: Some(&variant), ..puzzle }
                .variant_words()
                .filter(|word| !word.starts_with("box="));
            bytes.extend(words.sorted().dedup().join(" ").bytes());
        }
        if puzzle.marks.is_some() {
            bytes.push(0);
            bytes.extend(puzzle.open_values().into_iter().flat_map(u64::to_le_bytes));
        }
        Self(bytes.into())
    }
}
