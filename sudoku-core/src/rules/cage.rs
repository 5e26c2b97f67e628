//! Cages: a killer's, whose values differ, and a plain sum, whose values may repeat.

use super::common::{LINE, all_differ, sum_of};
use crate::model::{Clue, ClueView, Decoration, Layout, Prefix, Rule, Side};

pub(crate) static CAGE: Rule = Rule {
    word: "cage",
    genre: Some("killer"),
    noun: "cage",
    prefix: Prefix::NumberOrNothing,
    layout: Layout::Set,
    only_differs: true,
    statement: |_| "The values in a cage differ, and add up to any number in its corner.".into(),
    holds: |clue, grid| {
        all_differ(clue.cells.iter().map(|&cell| grid[cell].into()))
            && clue.numbers.iter().all(|&sum| sum == sum_of(&clue.cells, grid))
    },
    lower: |clue, out| out.cage(&clue.cells, clue.numbers.first().copied()),
    decorate: |clue| outline(clue, false),
    ..LINE
};

pub(super) static SUM: Rule = Rule {
    word: "sum",
    noun: "sum",
    prefix: Prefix::Number,
    layout: Layout::Set,
    statement: |_| "The values in a dotted cage add up to its number, and may repeat.".into(),
    holds: |clue, grid| sum_of(&clue.cells, grid) == clue.number(),
    lower: |clue, out| out.equal_sums([Side::sum(&clue.cells), Side::constant(clue.number())]),
    decorate: |clue| outline(clue, true),
    ..LINE
};

/// A killer's cage.
pub(crate) fn cage(sum: Option<u32>, cells: impl AsRef<[usize]>) -> Clue {
    Clue::new(&CAGE, sum, cells.as_ref())
}

fn outline(clue: ClueView<'_>, allows_repeats: bool) -> Vec<Decoration> {
    let (cells, sum) = (clue.cells.to_vec(), clue.numbers.first().copied());
    vec![Decoration::Cage { cells, sum, allows_repeats }]
}
