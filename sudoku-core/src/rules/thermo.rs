//! Thermometers, along which values rise from the bulb.

use super::common::{LINE, pairs_hold};
use crate::model::{ClueView, Colour, Decoration, Figure, Rule, Stroke};

pub(crate) static THERMO: Rule = Rule {
    word: "thermo",
    noun: "thermometer",
    is_directed: true,
    statement: |_| "Values rise along a thermometer, from its bulb.".into(),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a < b),
    lower: |clue, out| {
        out.pairs(clue.links(), "must be less than", |a, b| a < b);
        out.distinct(&clue.cells, None);
    },
    decorate: |clue| with_bulb(clue, clue.line(Colour::Grey, Stroke::Thick, "")),
    ..LINE
};

pub(super) static SLOW_THERMO: Rule = Rule {
    word: "slow-thermo",
    noun: "slow thermometer",
    is_directed: true,
    statement: |_| "Values never fall along a slow thermometer, from its bulb.".into(),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a <= b),
    lower: |clue, out| out.pairs(clue.links(), "must not be greater than", |a, b| a <= b),
    decorate: |clue| with_bulb(clue, clue.line(Colour::Grey, Stroke::Dashed, "S")),
    ..LINE
};

fn with_bulb(clue: ClueView<'_>, line: Decoration) -> Vec<Decoration> {
    vec![line, Decoration::Figure { cell: clue.cells[0], figure: Figure::Disc }]
}
