//! Little killers: the sum of a diagonal, outside the board.

use super::common::{OUTSIDE, sum_of};
use crate::model::{Frame, Layout, Rule, Side};

pub(crate) static LITTLE_KILLER: Rule = Rule {
    word: "little-killer",
    noun: "little killer sum",
    layout: Layout::Diagonal,
    is_directed: false,
    statement: |_| "A number with an arrow is the sum of the diagonal that it points along.".into(),
    holds: |clue, grid| sum_of(&clue.cells, grid) == clue.number(),
    lower: |clue, out| out.equal_sums([Side::sum(&clue.cells), Side::constant(clue.number())]),
    decorate: |clue| clue.outside(Frame::Arrow),
    ..OUTSIDE
};
