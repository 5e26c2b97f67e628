//! X-sums: the sum of the first X values of a row or a column, where X is the first of them.

use super::common::OUTSIDE;
use super::run::Run;
use crate::model::{ClueView, Frame, Rule, Transitions};

pub(super) static X_SUM: Rule = Rule {
    word: "x-sum",
    noun: "X-sum",
    statement: |_| {
        "A circled number is the sum of the first X values from there, where X is the first.".into()
    },
    holds: |clue, grid| {
        let values = clue.values(grid);
        values[..values[0] as usize].iter().sum::<u32>() == clue.number()
    },
    lower: |clue, out| out.automaton(&clue.cells, || transitions(clue)),
    decorate: |clue| clue.outside(Frame::Circle),
    ..OUTSIDE
};

/// A state is the number of the run's cells that are still to come, and the run.
fn transitions(clue: ClueView<'_>) -> Transitions {
    let holds_own_length = |set: u32| (set << 1) >> set.count_ones() & 1 == 1;
    let runs = Run::starts(clue.size(), clue.number(), holds_own_length);
    let step = |(left, run): (u32, Run), position, value| match (position, left) {
        (0, _) => Some((value - 1, run.with(value)?)),
        (_, 0) => run.beside(value).filter(|run| run.is_complete()).map(|run| (0, run)),
        _ => Some((left - 1, run.with(value)?)),
    };
    let starts = runs.into_iter().map(|run| (0, run));
    Transitions::new(clue.dimensions(), starts, step, |(_, run)| run.is_complete())
}
