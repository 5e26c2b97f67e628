//! Greater-than signs, and cells that are greater or less than all their neighbours.

use itertools::Itertools;

use super::common::{LINE, pairs_hold};
use crate::model::{ClueView, Colour, Decoration, Layout, Rule, Sign};

pub(super) static GREATER: Rule = Rule {
    word: "greater",
    noun: "greater-than sign",
    layout: Layout::Pair,
    is_directed: true,
    statement: |_| "A sign between two cells opens towards the greater value.".into(),
    holds: |clue, grid| pairs_hold(clue.links(), grid, |a, b| a > b),
    lower: |clue, out| out.pairs(clue.links(), "must be greater than", |a, b| a > b),
    decorate: |clue| {
        let cells = clue.ends_and_inner().0;
        vec![Decoration::Border { cells, sign: Sign::Greater, text: String::new() }]
    },
    ..LINE
};

pub(super) static MAX: Rule = Rule {
    word: "max",
    noun: "list of maximum cells",
    layout: Layout::Each,
    statement: |_| "A cell is greater than each neighbour that its arrowheads point at.".into(),
    holds: |clue, grid| pairs_hold(borders(clue), grid, |a, b| a > b),
    lower: |clue, out| out.pairs(borders(clue), "must be greater than", |a, b| a > b),
    decorate: |clue| chevrons(clue, true),
    ..LINE
};

pub(super) static MIN: Rule = Rule {
    word: "min",
    noun: "list of minimum cells",
    layout: Layout::Each,
    statement: |_| "A cell is less than each neighbour from which its arrowheads point in.".into(),
    holds: |clue, grid| pairs_hold(borders(clue), grid, |a, b| a < b),
    lower: |clue, out| out.pairs(borders(clue), "must be less than", |a, b| a < b),
    decorate: |clue| chevrons(clue, false),
    ..LINE
};

/// Each of the clue's cells, with each neighbour that no clue of the same rule has.
fn borders(clue: ClueView<'_>) -> Vec<[usize; 2]> {
    let mut is_listed = vec![false; clue.shape.cell_count()];
    let alike = clue.all.iter().filter(|other| other.rule == clue.rule);
    alike.flat_map(|other| &other.cells).for_each(|&cell| is_listed[cell] = true);
    let around = |&cell: &usize| clue.shape.neighbours(cell).map(move |next| [cell, next]);
    clue.cells.iter().flat_map(around).filter(|&[_, next]| !is_listed[next]).collect_vec()
}

fn chevrons(clue: ClueView<'_>, points_out: bool) -> Vec<Decoration> {
    let chevron = |[cell, next]: [usize; 2]| Decoration::Chevron {
        cell,
        step: clue.shape.step_between(cell, next),
        points_out,
    };
    let shade = Decoration::Shade { cells: clue.cells.to_vec(), colour: Colour::Grey };
    [shade].into_iter().chain(borders(clue).into_iter().map(chevron)).collect()
}
