//! The picture of a puzzle or its answer, part by part.

use itertools::Itertools;

use super::board::{Board, SOFT_INK};
use super::cages::add_cages;
use super::drawing::{BLACK, Drawing, Layer};
use super::font::Font;
use super::lines::{add_lines, add_shades};
use super::signs::add_signs;
use crate::model::{ClueView, Decoration, PuzzleView};

/// A puzzle with its marks, and under it a caption that states its rules.
pub(super) fn puzzle(puzzle: PuzzleView<'_>, font: &Font, symbols: &[char]) -> Drawing {
    let mut board = Board::new(puzzle, font, symbols);
    add_puzzle(&mut board, Vec::new());
    if puzzle.marks.is_some() {
        board.add_marks();
    }
    board.finish()
}

/// The solution of a puzzle, with the givens in bold. Clues would only clutter so small a board.
pub(super) fn answer(
    puzzle: PuzzleView<'_>,
    solution: &[u16],
    font: &Font,
    symbols: &[char],
) -> Drawing {
    let givens = puzzle.grid.cells;
    let found = givens.iter().zip(solution).map(|(&given, &value)| value * u16::from(given == 0));
    let mut board = Board::new(puzzle, font, symbols);
    add_shades(&mut board, &decorations_by_rule(puzzle));
    board.add_borders();
    board.add_values(true, BLACK, givens.iter().copied());
    board.add_values(false, SOFT_INK, found);
    board.finish()
}

/// Draws all but the marks. The `tints` go over the puzzle's own shades, and under all else.
pub(super) fn add_puzzle(board: &mut Board<'_>, tints: Vec<Layer>) {
    let puzzle = board.puzzle;
    let by_rule = decorations_by_rule(puzzle);
    add_shades(board, &by_rule);
    tints.into_iter().for_each(|tint| board.drawing.add(tint));

    let decorations = by_rule.into_iter().flatten().collect_vec();
    let is_in_corner =
        |part: &Decoration| matches!(part, Decoration::Cage { .. } | Decoration::Tag { .. });
    board.has_corner_text = decorations.iter().any(is_in_corner);
    board.caption.extend(puzzle.clues().filter_map(key).unique());
    add_lines(board, &decorations);
    board.add_borders();
    add_cages(board, &decorations);
    add_signs(board, &decorations);
    board.add_values(false, BLACK, puzzle.grid.cells.iter().copied());
}

fn decorations_by_rule(puzzle: PuzzleView<'_>) -> Vec<Vec<Decoration>> {
    let rules = puzzle.clues().map(|clue| clue.rule).unique();
    let of_rule =
        |rule| puzzle.clues().filter(move |clue| clue.rule == rule).flat_map(ClueView::decorations);
    rules.map(|rule| of_rule(rule).collect()).collect()
}

/// The rule of a clue, after the tag of its line. Cages and shaded houses need no words.
fn key(clue: ClueView<'_>) -> Option<String> {
    let decorations = clue.decorations();
    match decorations.first() {
        Some(_) if clue.rule.only_differs => None,
        Some(Decoration::Line { tag, .. }) if !tag.is_empty() => {
            Some(format!("{tag}: {}", clue.statement()))
        }
        _ => Some(clue.statement()),
    }
}
