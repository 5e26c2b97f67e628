//! A house needs every value, so a cell cannot take one if it sees all the places left for it.

use itertools::Itertools;

use super::propagators::{Pointing, cell_list};
use crate::model::{CellSet, Constraint, Topology};

/// Those that see over half of a house. Seeing less seldom pays for its time.
pub(super) fn find(topology: &Topology) -> Vec<Pointing> {
    let (peers, size, mut found) = (peers(topology), topology.shape().size(), Vec::new());
    for house in 0..topology.house_count() {
        let house: CellSet = topology.cells(house).collect();
        let views = (0..peers.len()).map(|cell| (house - peers[cell], cell));
        let views =
            views.filter(|&(unseen, cell)| 2 * unseen.len() < size && !house.contains(cell));
        let views =
            views.map(|(unseen, cell)| (cell_list(unseen.iter()), cell)).sorted().collect_vec();
        for alike in views.chunk_by(|a, b| a.0 == b.0) {
            let targets = cell_list(alike.iter().map(|&(_, cell)| cell));
            found.push(Pointing { unseen: alike[0].0.clone(), targets });
        }
    }
    found
}

/// The cells that differ from each, also by the table of a pair. Equal cells share theirs.
fn peers(topology: &Topology) -> Vec<CellSet> {
    let (mut peers, mut equal) = (topology.peer_sets().unwrap_or_default().to_vec(), Vec::new());
    for (_, constraint) in topology.constraints() {
        let Constraint::Pair(pair) = constraint else { continue };
        let (mut rows, [a, b]) = (pair.table.0.iter().zip(0..), pair.cells);
        if rows.clone().all(|(row, digit)| row & !(1 << digit) == 0) {
            equal.push([a, b]);
        } else if rows.all(|(row, digit)| row & 1 << digit == 0) {
            peers[a].insert(b);
            peers[b].insert(a);
        }
    }
    // Going there and back carries them along a chain of equal cells.
    for &[a, b] in equal.iter().chain(equal.iter().rev()) {
        let shared = peers[a] | peers[b];
        (peers[a], peers[b]) = (shared, shared);
        shared.iter().for_each(|peer| peers[peer] |= [a, b].into_iter().collect());
    }
    peers
}
