//! 9×9 drafts, many together, so that the lanes of the vector engine stay full.

use itertools::Itertools;

use super::draft::Draft;
use crate::model::{Grid, GridView, House, Shape};
use crate::search::simd::{self, Goal, Task};
use crate::support::{Budget, Random};
use crate::transform::shuffled_by;

const SHAPE: Shape = Shape::CLASSIC;

fn goal(visited: u64) -> Goal {
    Goal {
        wanted: 1,
        visited,
        in_order: visited > 0,
        is_impatient: false,
        budget: Budget::default(),
    }
}

/// A full grid for each stream: the three boxes of the diagonal are random, and always have a
/// completion. A shuffle hides the search's taste for low digits.
pub(super) fn full_grids(randoms: &mut [Random]) -> Vec<Grid> {
    let diagonal = [0, 4, 8].map(|index| SHAPE.cells_of(House::Box(index)).collect_vec());
    let start = |random: &mut Random| {
        let (mut cells, mut values) = ([0; 81], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        for block in &diagonal {
            random.shuffle(&mut values);
            block.iter().zip(values).for_each(|(&cell, value)| cells[cell] = value);
        }
        cells
    };
    let starts = randoms.iter_mut().map(start).collect_vec();
    let tasks = starts.iter().map(|cells| Task { cells, forbidden: None }).collect_vec();
    let mut grids = starts.clone();
    simd::search(&tasks, goal(1), &mut |index, cells| grids[index] = *cells);
    grids
        .iter()
        .zip(randoms)
        .map(|(cells, random)| shuffled_by(GridView { shape: SHAPE, cells }, random))
        .collect()
}

/// Takes clues from every draft for as long as it keeps one solution and `fewest` clues.
///
/// A removal is safe if no solution gives a removed cell another value. Each round asks that
/// of one removal for each draft.
pub(super) fn carve(drafts: &mut [Draft<'_>], fewest: usize) {
    let mut sights = vec![Sight::FULL; drafts.len()];
    let mut active = (0..drafts.len()).collect_vec();
    while !active.is_empty() {
        let mut doubts = Vec::new();
        active.retain(|&index| {
            let (draft, sight) = (&mut drafts[index], &mut sights[index]);
            while let Some(orbit) = draft.remove_next(fewest) {
                let before = doubts.len();
                orbit.iter().for_each(|&cell| sight.toggle(cell, draft.solution.cells[cell]));
                let open =
                    orbit.iter().filter(|&&cell| !sight.forces(cell, draft.solution.cells[cell]));
                doubts.extend(open.map(|&cell| (index, cell)));
                if doubts.len() > before {
                    return true;
                }
            }
            false
        });

        let task = |&(index, cell): &(usize, usize)| {
            let Draft { puzzle, solution, .. } = &drafts[index];
            Some(Task {
                cells: puzzle.cells.first_chunk()?,
                forbidden: Some((cell as u8, solution.cells[cell] as u8)),
            })
        };
        let tallies =
            simd::search(&doubts.iter().filter_map(task).collect_vec(), goal(0), &mut |_, _| {});
        let ambiguous = doubts.iter().zip(tallies).filter(|(_, tally)| tally.solutions > 0);
        for index in ambiguous.map(|(&(index, _), _)| index).dedup() {
            let draft = &mut drafts[index];
            for &cell in draft.undo() {
                sights[index].toggle(cell, draft.solution.cells[cell]);
            }
        }
    }
}

/// Where a draft's clues are, as bit sets of cells: enough to spot a single without a search.
#[derive(Clone, Copy)]
struct Sight {
    blanks: u128,
    /// For each row, column and box, the values of its clues.
    values: [u16; 27],
}

/// For each cell, the indices of its row, its column and its box.
const UNITS: [[usize; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        houses[cell] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    houses
};

/// For each house, its cells.
const CELLS: [u128; 27] = {
    let (mut cells, mut at) = ([0; 27], 0);
    while at < 81 * 3 {
        cells[UNITS[at / 3][at % 3]] |= 1 << (at / 3);
        at += 1;
    }
    cells
};

impl Sight {
    const ALL_VALUES: u16 = 0b11_1111_1110;
    const FULL: Self = Self { blanks: 0, values: [Self::ALL_VALUES; 27] };

    fn toggle(&mut self, cell: usize, value: u16) {
        self.blanks ^= 1 << cell;
        UNITS[cell].iter().for_each(|&house| self.values[house] ^= 1 << value);
    }

    /// Whether `value` in the blank `cell` is a naked or a hidden single.
    fn forces(&self, cell: usize, value: u16) -> bool {
        let seen = UNITS[cell].iter().fold(1 << value, |seen, &house| seen | self.values[house]);
        let is_hidden_single = || {
            let holds = |values: u16| u128::from(values >> value & 1).wrapping_neg();
            let barred = self
                .values
                .iter()
                .zip(CELLS)
                .fold(1 << cell, |barred, (&values, cells)| barred | cells & holds(values));
            UNITS[cell].iter().any(|&house| CELLS[house] & self.blanks & !barred == 0)
        };
        seen == Self::ALL_VALUES || is_hidden_single()
    }
}
