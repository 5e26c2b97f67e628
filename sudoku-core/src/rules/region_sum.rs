//! Region sum lines, which have one sum in every box that they visit.

use itertools::Itertools;

use super::common::{LINE, sum_of};
use crate::model::{Boxes, ClueView, Colour, Rule, Side, Stroke};

pub(crate) static REGION_SUM: Rule = Rule {
    word: "region-sum",
    noun: "region sum line",
    check: |clue| match clue.boxes {
        Boxes::Absent => Err("@region-sum needs boxes or regions, and this puzzle has none".into()),
        _ => Ok(()),
    },
    statement: |_| "Box borders cut a region sum line into pieces that have one sum.".into(),
    holds: |clue, grid| pieces(clue).map(|piece| sum_of(piece, grid)).all_equal(),
    lower: |clue, out| out.equal_sums(pieces(clue).map(Side::sum)),
    decorate: |clue| vec![clue.line(Colour::Blue, Stroke::Medium, "=")],
    ..LINE
};

/// A second visit to a box is a piece of its own.
fn pieces(clue: ClueView<'_>) -> impl Iterator<Item = &[usize]> {
    let box_of = move |cell| clue.boxes.index_of(clue.shape, cell);
    clue.clue.cells.chunk_by(move |&a, &b| box_of(a) == box_of(b))
}
