//! Zipper lines, on which cells equally far from the middle have one sum.

use itertools::Itertools;

use super::common::{LINE, sum_of};
use crate::model::{ClueView, Colour, Rule, Side, Stroke};

pub(super) static ZIPPER: Rule = Rule {
    word: "zipper",
    noun: "zipper line",
    statement: |_| {
        "Values equally far from the middle of a zipper line have one sum, which a middle cell holds."
            .into()
    },
    holds: |clue, grid| teeth(clue).map(|cells| sum_of(&cells, grid)).all_equal(),
    lower: |clue, out| out.equal_sums(teeth(clue).map(|cells| Side::sum(&cells))),
    decorate: |clue| vec![clue.line(Colour::Pink, Stroke::Medium, "Z")],
    ..LINE
};

/// The pairs from the outside in, and any middle cell alone.
fn teeth(clue: ClueView<'_>) -> impl Iterator<Item = Vec<usize>> {
    let (cells, last) = (&clue.clue.cells, clue.cells.len() - 1);
    (0..=last / 2).map(move |at| [cells[at], cells[last - at]].into_iter().dedup().collect())
}
