//! Lines whose values are all consecutive, or none of them.

use itertools::Itertools;

use super::common::LINE;
use crate::model::{Colour, Rule, Stroke};

pub(crate) static RENBAN: Rule = Rule {
    word: "renban",
    noun: "renban line",
    statement: |_| "A renban line holds a run of consecutive values, in any order.".into(),
    holds: |clue, grid| gaps(&mut clue.values(grid)).all(|gap| gap == 1),
    lower: |clue, out| {
        let (size, length) = (clue.shape.size(), clue.cells.len());
        let runs = (length..=size).map(|last| (1 << last) - (1 << (last - length)));
        out.distinct(&clue.cells, None);
        out.combination(&clue.cells, runs.collect());
    },
    decorate: |clue| vec![clue.line(Colour::Purple, Stroke::Medium, "R")],
    ..LINE
};

pub(super) static NABNER: Rule = Rule {
    word: "nabner",
    noun: "nabner line",
    statement: |_| "No two values on a nabner line are equal or consecutive.".into(),
    holds: |clue, grid| gaps(&mut clue.values(grid)).all(|gap| gap > 1),
    lower: |clue, out| {
        let length = clue.cells.len();
        // Moving each digit of a set up by its rank leaves a gap after each.
        let spread = |digits: Vec<usize>| {
            digits.iter().zip(0..).map(|(digit, rank)| 1 << (digit + rank)).sum()
        };
        let sets = (0..(clue.shape.size() + 1).saturating_sub(length)).combinations(length);
        out.distinct(&clue.cells, None);
        out.combination(&clue.cells, sets.map(spread).collect());
    },
    decorate: |clue| vec![clue.line(Colour::Yellow, Stroke::Medium, "N")],
    ..LINE
};

/// The differences between the values in ascending order.
fn gaps(values: &mut [u32]) -> impl Iterator<Item = u32> {
    values.sort_unstable();
    values.windows(2).map(|pair| pair[1] - pair[0])
}
