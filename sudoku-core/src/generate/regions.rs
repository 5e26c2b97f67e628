//! Jigsaw layouts: connected regions, irregular but compact, that a grid fits.

use itertools::Itertools;

use super::draft::Generated;
use super::probe::{Answer, Probe};
use crate::model::{Boxes, Puzzle, Shape, Variant};
use crate::support::{Limit, Random};

/// How many trades are tried, for each cell of the board.
const TRADES_PER_CELL: usize = 20;
/// Each edge that a trade adds to the borders has one chance in this many to call it off.
const BORDER_ODDS: usize = 4;

/// New regions for the empty Latin square `board`, and a full grid, unless none is soon found.
pub(super) fn filled_jigsaw(
    board: &Puzzle,
    random: &mut Random,
    probe: &Probe,
) -> Result<Option<Generated>, Limit> {
    let shape = board.grid.shape;
    let fill = |layout: &Layout, random: &mut Random| {
        probe.random_solution(layout.on(board).view(), random).map(Answer::solution)
    };
    let mut layout = Layout::regular(shape);
    layout.reshape(&board.grid.cells, random);
    if let Some(cells) = fill(&layout, random)? {
        return Ok(Some(Generated::full(layout.on(board), cells)));
    }

    // On a large board or under further rules, few layouts can be filled. So the grid comes first,
    // and the regions then change only in ways that it fits.
    let mut layout = Layout::regular(shape);
    let Some(cells) = fill(&layout, random)? else { return Ok(None) };
    layout.reshape(&cells, random);
    // The first grid also fits the plain boxes, which would be a short cut for whoever noticed.
    let cells = fill(&layout, random)?.unwrap_or(cells);
    Ok(layout.is_irregular().then(|| Generated::full(layout.on(board), cells)))
}

struct Layout {
    shape: Shape,
    size: usize,
    region_of: Vec<usize>,
    cells_of: Vec<Vec<usize>>,
}

impl Layout {
    /// The squarest boxes. A prime size has none, and gets pieces of a path that winds through
    /// one band after another.
    fn regular(shape: Shape) -> Self {
        let size = shape.size();
        let height = Shape::squarest(size).map_or(size.isqrt(), Shape::box_height);
        let mut path = Vec::new();
        for (band, top) in (0..size).step_by(height).enumerate() {
            let rows = top..size.min(top + height);
            for step in 0..size {
                let column = if band % 2 == 0 { step } else { size - 1 - step };
                let start = path.len();
                path.extend(rows.clone().map(|row| row * size + column));
                if step % 2 == 1 {
                    path[start..].reverse();
                }
            }
        }
        let mut region_of = vec![0; path.len()];
        path.iter().enumerate().for_each(|(at, &cell)| region_of[cell] = at / size);
        Self {
            shape,
            size,
            region_of,
            cells_of: path.chunks(size).map(<[usize]>::to_vec).collect(),
        }
    }

    /// `board` with these regions, numbered in order of appearance.
    fn on(&self, board: &Puzzle) -> Puzzle {
        let mut numbers = vec![0; self.size];
        self.region_of.iter().unique().zip(0..).for_each(|(&region, own)| numbers[region] = own);
        let boxes = Boxes::Regions(self.region_of.iter().map(|&region| numbers[region]).collect());
        let variant = Variant { boxes, ..board.variant.clone().unwrap_or_default() };
        Puzzle { variant: Some(variant), ..board.clone() }
    }

    /// Lets neighbouring regions trade cells that have the same value in `values`.
    fn reshape(&mut self, values: &[u16], random: &mut Random) {
        let trades = TRADES_PER_CELL * values.len();
        for trade in 0..8 * trades {
            if trade >= trades && trade % self.size == 0 && self.is_irregular() {
                return;
            }
            self.try_trade(values, random);
        }
    }

    fn try_trade(&mut self, values: &[u16], random: &mut Random) {
        let given = random.below(values.len());
        let Some(across) = self.shape.neighbours(given).nth(random.below(4)) else { return };
        let (own, other) = (self.region_of[given], self.region_of[across]);
        if own == other {
            return;
        }
        let can_be_taken =
            |&cell: &usize| values[cell] == values[given] && self.contacts(cell, own) > 0;
        let offers = self.cells_of[other].iter().copied().filter(can_be_taken).collect_vec();
        let Some(&taken) = offers.get(random.below(offers.len())) else { return };

        let before = self.contacts(given, own) + self.contacts(taken, other);
        self.swap(given, taken);
        let after = self.contacts(given, other) + self.contacts(taken, own);
        let is_called_off = (after..before).any(|_| random.below(BORDER_ODDS) == 0);
        if is_called_off || !self.is_connected(own) || !self.is_connected(other) {
            self.swap(given, taken);
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        for (old, new) in [(a, b), (b, a)] {
            let cells = &mut self.cells_of[self.region_of[old]];
            cells.iter_mut().filter(|cell| **cell == old).for_each(|cell| *cell = new);
        }
        self.region_of.swap(a, b);
    }

    /// The number of edges that `cell` shares with `region`.
    fn contacts(&self, cell: usize, region: usize) -> usize {
        self.shape.neighbours(cell).filter(|&next| self.region_of[next] == region).count()
    }

    fn is_connected(&self, region: usize) -> bool {
        let mut reached = Vec::with_capacity(self.size);
        reached.push(self.cells_of[region][0]);
        for at in 0..self.size {
            let Some(&cell) = reached.get(at) else { return false };
            for next in self.shape.neighbours(cell) {
                if self.region_of[next] == region && !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        true
    }

    /// Whether at most an eighth of the regions are rectangles.
    fn is_irregular(&self) -> bool {
        let is_rectangle = |cells: &&Vec<usize>| {
            let rows = cells.iter().map(|cell| cell / self.size).unique().count();
            let columns = cells.iter().map(|cell| cell % self.size).unique().count();
            rows * columns == self.size
        };
        8 * self.cells_of.iter().filter(is_rectangle).count() <= self.size
    }
}
