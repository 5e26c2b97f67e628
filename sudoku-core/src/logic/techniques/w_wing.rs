//! W-wings.

use itertools::Itertools;

use super::strong_links::{ConjugatePair, seeing_all};
use crate::logic::deduction::{Deduction, Elimination, Node, Pattern, StrongLink};
use crate::logic::technique::Technique;
use crate::model::Candidates;

/// Two cells hold only `digit` and one other, and each sees an end of one of the digit's pairs.
/// So one of them is the other digit, and the cells that see both lose that.
pub(in crate::logic) fn w_wings(
    board: &Candidates<1>,
    digit: usize,
    pairs: &[ConjugatePair],
) -> Vec<Deduction> {
    let topology = board.topology();
    let is_wing = |&cell: &usize| board.of(cell).len() == 2 && board.of(cell).contains(digit);
    let wings = board.blank_cells().filter(is_wing).collect_vec();
    let wing = |(a, b): (usize, usize)| {
        if board.of(a) != board.of(b) || topology.are_peers(a, b) {
            return None;
        }
        let joins = |pair: &ConjugatePair| {
            topology.are_peers(a, pair.cells[0]) && topology.are_peers(b, pair.cells[1])
        };
        let pair = pairs.iter().flat_map(|pair| pair.both_ways()).find(joins)?;
        let other = board.of(a).iter().find(|&own| own != digit)?;
        let in_cell = |cell, digits: [usize; 2]| StrongLink {
            house: None,
            ends: digits.map(|digit| Node::one(cell, digit)),
        };
        let links =
            || vec![in_cell(a, [other, digit]), pair.link(digit), in_cell(b, [digit, other])];
        let struck = seeing_all(board, &[a, b], other).into_iter();
        Some(Elimination::of(struck, || Pattern::Alternating(links()))?.by(Technique::WWing))
    };
    wings.into_iter().tuple_combinations().filter_map(wing).collect()
}
