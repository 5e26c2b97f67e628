//! Filled cells that break a rule.

use std::fmt;

use itertools::Itertools;

use super::house::House;
use super::puzzle::PuzzleView;
use super::shape::Shape;
use super::variant::{Cage, Constraint};
use crate::support::listed;

/// Cells that together break one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    shape: Shape,
    kind: ClashKind,
    cells: Vec<usize>,
}

/// The rule that a [`Clash`] breaks. A cage goes by its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ClashKind {
    /// A house repeats a value.
    House { house: House, value: u16 },
    /// Two cells a chess move apart hold one value.
    Move { constraint: Constraint, value: u16 },
    /// A cage repeats a value.
    CageRepeat { cage: usize, value: u16 },
    /// A cage is full and misses its sum, or has reached it with blanks left.
    CageSum { cage: usize, sum: u32, found: u32 },
}

impl Clash {
    /// The cells that break it, numbered in row-major order from 0.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell| self.shape.cell_name(cell);
        let cells = listed(self.cells.iter().map(|&cell| name(cell)), "and");
        match self.kind {
            ClashKind::House { house, value } => write!(f, "{house} has {value} at {cells}"),
            ClashKind::Move { constraint, value } => {
                let piece = if constraint == Constraint::AntiKing { "king" } else { "knight" };
                write!(f, "{cells}, a {piece}'s move apart, are both {value}")
            }
            ClashKind::CageRepeat { cage, value } => {
                write!(f, "the cage at {} has {value} at {cells}", name(cage))
            }
            ClashKind::CageSum { cage, sum, found } => {
                write!(
                    f,
                    "the cage at {} must add up to {sum}, but has {found} in {cells}",
                    name(cage)
                )
            }
        }
    }
}

impl PuzzleView<'_> {
    /// Every clash: those in houses, in their order, then in chess moves, then in cages.
    pub fn clashes(self) -> impl Iterator<Item = Clash> {
        let (shape, values, topology) = (self.shape(), self.grid.cells, self.topology());
        let clash = move |kind, cells| Clash { shape, kind, cells };
        let in_moves = (topology.move_pairs())
            .filter(|&(_, [a, b])| values[a] != 0 && values[a] == values[b])
            .map(|(constraint, pair)| {
                clash(ClashKind::Move { constraint, value: values[pair[0]] }, pair.to_vec())
            })
            .collect_vec();
        let in_cages = (topology.cages().iter())
            .flat_map(|cage| cage_clashes(cage, values))
            .map(|(kind, cells)| clash(kind, cells))
            .collect_vec();

        let mut last_seen_in = vec![usize::MAX; shape.size() + 1];
        let in_houses = (0..topology.house_count()).flat_map(move |index| {
            let repeats_a_value = (topology.cells(index).map(|cell| usize::from(values[cell])))
                .any(|value| {
                    value != 0 && std::mem::replace(&mut last_seen_in[value], index) == index
                });
            let groups =
                if repeats_a_value { repeats(topology.cells(index), values) } else { vec![] };
            let house = topology.house(index);
            (groups.into_iter())
                .map(move |cells| clash(ClashKind::House { house, value: values[cells[0]] }, cells))
        });
        in_houses.chain(in_moves).chain(in_cages)
    }
}

fn cage_clashes(Cage { sum, cells }: &Cage, values: &[u16]) -> Vec<(ClashKind, Vec<usize>)> {
    let cage = cells[0];
    let mut clashes = (repeats(cells.iter().copied(), values).into_iter())
        .map(|cells| (ClashKind::CageRepeat { cage, value: values[cells[0]] }, cells))
        .collect_vec();
    let filled = cells.iter().copied().filter(|&cell| values[cell] != 0).collect_vec();
    let found: u32 = filled.iter().map(|&cell| u32::from(values[cell])).sum();
    let is_full = filled.len() == cells.len();
    if let &Some(sum) = sum
        && !filled.is_empty()
        && if is_full { found != sum } else { found >= sum }
    {
        clashes.push((ClashKind::CageSum { cage, sum, found }, filled));
    }
    clashes
}

/// For each value that stands several times among `cells`, the cells that hold it.
fn repeats(cells: impl Iterator<Item = usize>, values: &[u16]) -> Vec<Vec<usize>> {
    let filled = cells.filter(|&cell| values[cell] != 0);
    let by_value = filled.sorted_by_key(|&cell| values[cell]).collect_vec();
    let groups = by_value.chunk_by(|&a, &b| values[a] == values[b]);
    groups.filter(|group| group.len() > 1).map(<[usize]>::to_vec).collect()
}
