//! Empty rectangles.

use itertools::{Itertools, iproduct};

use super::strong_links::ConjugatePair;
use crate::logic::deduction::{Deduction, Elimination, Node, Pattern, StrongLink};
use crate::logic::technique::Technique;
use crate::model::{Candidates, House};

/// In a box, a digit fits only one row and one column. One end of its pair in another column lies
/// in that row. So the digit is at the pair's far end or in the box's column, and the cell in line
/// with both loses it. The same holds with rows and columns exchanged.
pub(in crate::logic) fn empty_rectangles(
    board: &Candidates<1>,
    digit: usize,
    pairs: &[ConjugatePair],
) -> Vec<Deduction> {
    let topology = board.topology();
    let boxes = (0..topology.house_count())
        .filter(|&house| matches!(topology.house(house), House::Box(_) | House::Region(_)));
    let mut found = Vec::new();
    for house in boxes {
        let places =
            topology.cells(house).filter(|&cell| board.of(cell).contains(digit)).collect_vec();
        // With two places, it is a turbot fish.
        if places.len() > 2 {
            let ways = iproduct!(pairs, 0..2).map(|(pair, way)| pair.both_ways()[way]);
            found.extend(ways.filter_map(|pair| with_pair(board, digit, house, &places, pair)));
        }
    }
    found
}

fn with_pair(
    board: &Candidates<1>,
    digit: usize,
    house: usize,
    places: &[usize],
    pair: ConjugatePair,
) -> Option<Deduction> {
    let topology = board.topology();
    // Indices into the houses of a cell: its line that is parallel to the pair, and the other.
    let (along, across) = match topology.house(pair.house) {
        House::Row(_) => (0, 1),
        House::Column(_) => (1, 0),
        _ => return None,
    };
    let line = |cell: usize, kind: usize| topology.main_houses(cell)[kind];
    let [near, far] = pair.cells;
    let is_seen = |&cell: &usize| line(cell, across) == line(near, across);
    let others = places.iter().filter(|cell| !is_seen(cell));
    let other_line = others.map(|&cell| line(cell, along)).all_equal_value().ok()?;
    let target =
        topology.cells(other_line).find(|&cell| line(cell, across) == line(far, across))?;
    let is_outside = [near, far, target].iter().all(|&cell| line(cell, 2) != house);
    let is_rectangle =
        is_outside && target != far && !places.iter().all(|&cell| line(cell, along) == other_line);
    let struck = (is_rectangle && board.of(target).contains(digit)).then_some((target, digit));
    let pattern = || {
        let (seen, others) = places.iter().partition(|cell| is_seen(cell));
        let ends = [others, seen].map(|cells| Node { cells, digit });
        Pattern::Alternating(vec![StrongLink { house: Some(house), ends }, pair.link(digit)])
    };
    Some(Elimination::of(struck.into_iter(), pattern)?.by(Technique::EmptyRectangle))
}
