//! Skyscrapers: how many values of a row or a column are greater than all before them.

use super::common::OUTSIDE;
use crate::model::{ClueView, Frame, Rule, Transitions};

pub(super) static SKYSCRAPER: Rule = Rule {
    word: "skyscraper",
    noun: "skyscraper count",
    statement: |_| {
        "A number in a square counts the values from there that are greater than all before them."
            .into()
    },
    holds: |clue, grid| {
        let values = clue.values(grid);
        let is_seen = |&at: &usize| values[..at].iter().all(|&before| before < values[at]);
        (0..values.len()).filter(is_seen).count() == clue.number() as usize
    },
    lower: |clue, out| out.automaton(&clue.cells, || transitions(clue)),
    decorate: |clue| clue.outside(Frame::Square),
    ..OUTSIDE
};

/// A state is the greatest value so far, and the number that have been seen.
fn transitions(clue: ClueView<'_>) -> Transitions {
    let (size, count) = (clue.size(), clue.number());
    let step = |(tallest, seen): (u32, u32), position: usize, value: u32| {
        let (tallest_after, seen) = (tallest.max(value), seen + u32::from(value > tallest));
        // The values differ, so the greatest is at least their number.
        (value != tallest && tallest_after as usize > position && seen <= count)
            .then_some((tallest_after, seen))
    };
    Transitions::new(clue.dimensions(), [(0, 0)], step, |state| state == (size, count))
}
