//! Skyscrapers, two-string kites and turbot fish, which are one idea in three shapes.

use itertools::{Itertools, iproduct};

use super::strong_links::{ConjugatePair, seeing_all};
use crate::logic::deduction::{Deduction, Elimination, Pattern};
use crate::logic::technique::Technique;
use crate::model::{Candidates, House};

/// One end of a digit's pair sees one end of another. So one of their far ends holds the digit,
/// and the cells that see both lose it.
pub(in crate::logic) fn turbot_fish(
    board: &Candidates<1>,
    digit: usize,
    pairs: &[ConjugatePair],
) -> Vec<Deduction> {
    let ways = pairs
        .iter()
        .tuple_combinations()
        .flat_map(|(a, b)| iproduct!(a.both_ways(), b.both_ways()));
    let fish = ways.filter_map(|(first, second)| {
        let cells @ [a, b, c, d] =
            [first.cells[0], first.cells[1], second.cells[0], second.cells[1]];
        if !board.topology().are_peers(b, c) || a == c || a == d || b == d {
            return None;
        }
        let struck =
            seeing_all(board, &[a, d], digit).into_iter().filter(|(cell, _)| !cells.contains(cell));
        let pattern = || Pattern::Alternating(vec![first.link(digit), second.link(digit)]);
        Some(Elimination::of(struck, pattern)?.by(shape_of(board, first, second)))
    });
    fish.collect()
}

/// The house of the `first` pair comes before that of the `second`.
fn shape_of(board: &Candidates<1>, first: ConjugatePair, second: ConjugatePair) -> Technique {
    const ROW: usize = 0;
    const COLUMN: usize = 1;
    const BOX: usize = 2;
    let topology = board.topology();
    let near_ends = [first.cells[1], second.cells[0]].map(|cell| topology.main_houses(cell));
    let meet_in = |kind: usize| near_ends[0][kind] == near_ends[1][kind];
    match [first.house, second.house].map(|house| topology.house(house)) {
        [House::Row(_), House::Row(_)] if meet_in(COLUMN) => Technique::Skyscraper,
        [House::Column(_), House::Column(_)] if meet_in(ROW) => Technique::Skyscraper,
        [House::Row(_), House::Column(_)] if meet_in(BOX) => Technique::TwoStringKite,
        _ => Technique::TurbotFish,
    }
}
