//! Quadruples: values that stand among the four cells around a corner.

use std::sync::Arc;

use itertools::Itertools;

use super::common::LINE;
use crate::model::{ClueView, Decoration, Layout, Lowering, Prefix, Rule, Transitions};

pub(super) static QUAD: Rule = Rule {
    word: "quad",
    noun: "quadruple",
    prefix: Prefix::Values,
    layout: Layout::Square,
    is_directed: true,
    statement: |_| "The values in a circle on a corner stand in the four cells around it.".into(),
    holds: |clue, grid| {
        let (listed, found) = (&clue.numbers[..], clue.values(grid));
        listed.iter().all(|&value| count(&found, value) >= count(listed, value))
    },
    lower,
    decorate: |clue| {
        vec![Decoration::Corner { cell: clue.cells[0], text: clue.numbers.iter().join(" ") }]
    },
    ..LINE
};

fn count(values: &[u32], value: u32) -> usize {
    values.iter().filter(|&&own| own == value).count()
}

fn lower(clue: ClueView<'_>, out: &mut Lowering) {
    let listed = &clue.numbers[..];
    let add =
        |set: u32, value: &u32| (1..=clue.size()).contains(value).then(|| set | 1 << (value - 1));
    let set = listed.iter().try_fold(0, add);
    out.combination(&clue.cells, Vec::from_iter(set));
    if set.is_some_and(|set| (set.count_ones() as usize) < listed.len()) {
        // A state has a bit for each listed value that is still to come.
        let step = |missing: u8, _, value| {
            let found = (0..listed.len()).find(|&at| missing >> at & 1 == 1 && listed[at] == value);
            Some(found.map_or(missing, |at| missing ^ 1 << at))
        };
        let all = (1 << listed.len()) - 1;
        let transitions = Transitions::new(clue.dimensions(), [all], step, |missing| missing == 0);
        out.own_automaton(&clue.cells, Arc::new(transitions));
    }
}
