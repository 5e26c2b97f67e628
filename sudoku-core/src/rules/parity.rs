//! Odd and even cells.

use super::common::LINE;
use crate::model::{ClueView, Decoration, Figure, Layout, Rule};

pub(super) static ODD: Rule = Rule {
    word: "odd",
    noun: "list of odd cells",
    layout: Layout::Each,
    statement: |_| "A value in a grey circle is odd.".into(),
    holds: |clue, grid| clue.values(grid).iter().all(|value| value % 2 == 1),
    lower: |clue, out| out.domain(&clue.cells, |value| value % 2 == 1),
    decorate: |clue| figures(clue, Figure::Disc),
    ..LINE
};

pub(super) static EVEN: Rule = Rule {
    word: "even",
    noun: "list of even cells",
    layout: Layout::Each,
    statement: |_| "A value in a grey square is even.".into(),
    holds: |clue, grid| clue.values(grid).iter().all(|value| value % 2 == 0),
    lower: |clue, out| out.domain(&clue.cells, |value| value % 2 == 0),
    decorate: |clue| figures(clue, Figure::Square),
    ..LINE
};

fn figures(clue: ClueView<'_>, figure: Figure) -> Vec<Decoration> {
    clue.cells.iter().map(|&cell| Decoration::Figure { cell, figure }).collect()
}
