//! Sandwich sums: what lies between the least and the greatest value of a row or a column.

use super::common::OUTSIDE;
use super::run::Run;
use crate::model::{ClueView, Frame, Rule, Transitions};

pub(crate) static SANDWICH: Rule = Rule {
    word: "sandwich",
    noun: "sandwich sum",
    is_directed: false,
    statement: |clue| {
        let size = clue.size();
        format!("A plain number outside is the sum between 1 and {size} in its row or column.")
    },
    holds: |clue, grid| {
        let values = clue.values(grid);
        let mut pieces = values.split(|&value| value == 1 || value == clue.size());
        pieces.nth(1).is_some_and(|filling| filling.iter().sum::<u32>() == clue.number())
    },
    lower: |clue, out| out.automaton(&clue.cells, || transitions(clue)),
    decorate: |clue| clue.outside(Frame::None),
    ..OUTSIDE
};

/// A state is the number of crusts so far, and the run between them.
fn transitions(clue: ClueView<'_>) -> Transitions {
    let size = clue.size();
    let runs = Run::starts(size, clue.number(), |set| set & (1 | 1 << (size - 1)) == 0);
    let step = |(crusts, run): (u8, Run), _, value| match (crusts, value == 1 || value == size) {
        (0, true) => Some((1, run)),
        (1, true) => run.is_complete().then_some((2, run)),
        (_, true) => None,
        (1, false) => Some((1, run.with(value)?)),
        (_, false) => Some((crusts, run.beside(value)?)),
    };
    let starts = runs.into_iter().map(|run| (0, run));
    Transitions::new(clue.dimensions(), starts, step, |(crusts, _)| crusts == 2)
}
