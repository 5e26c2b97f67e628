//! Cells a chess move apart differ.

use super::common::{BOARD, pairs_hold};
use crate::model::{ClueView, Lowering, Rule, Step};

// Only the moves down the board, and none along a row or a column, whose cells differ anyway.
const KNIGHT: [Step; 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
const KING: [Step; 2] = [(1, -1), (1, 1)];

pub(super) static ANTI_KNIGHT: Rule = Rule {
    word: "anti-knight",
    only_differs: true,
    statement: |_| "Cells a knight’s move apart differ.".into(),
    holds: |clue, grid| pairs_hold(clue.shape.pairs_apart(&KNIGHT), grid, |a, b| a != b),
    lower: |clue, out| lower(clue, &KNIGHT, "a knight's move apart", out),
    ..BOARD
};

pub(super) static ANTI_KING: Rule = Rule {
    word: "anti-king",
    only_differs: true,
    statement: |_| "Cells a king’s move apart differ.".into(),
    holds: |clue, grid| pairs_hold(clue.shape.pairs_apart(&KING), grid, |a, b| a != b),
    lower: |clue, out| lower(clue, &KING, "a king's move apart", out),
    ..BOARD
};

fn lower(clue: ClueView<'_>, moves: &[Step], relation: &'static str, out: &mut Lowering) {
    clue.shape.pairs_apart(moves).for_each(|pair| out.distinct(&pair, Some(relation)));
}
