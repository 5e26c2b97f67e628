//! 9×9 drafts, many together, so that the lanes of the vector engine stay full.

use itertools::Itertools;

use super::draft::Draft;
use crate::model::{Grid, GridView, House, Shape};
use crate::search::simd::{self, Goal, Task};
use crate::support::{Budget, Random, digit_of};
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
pub(super) fn carve(drafts: &mut [Draft], fewest: usize) {
    let mut active =
        drafts.iter_mut().map(|draft| (Clues::of(&draft.board.puzzle.cells), draft)).collect_vec();
    let mut doubts = Vec::new();
    while !active.is_empty() {
        doubts.clear();
        let mut owner = 0;
        active.retain_mut(|(clues, draft)| {
            let has_doubt =
                remove_until_in_doubt(draft, clues, fewest, |cell| doubts.push((owner, cell)));
            owner += usize::from(has_doubt);
            has_doubt
        });

        let task = |&(owner, cell): &(usize, usize)| {
            let draft = &active[owner].1;
            Task {
                cells: draft.board.puzzle.cells.first_chunk().expect("a 9×9 has 81 cells"),
                forbidden: Some((cell as u8, draft.answer(cell) as u8)),
            }
        };
        let tallies = simd::search(&doubts.iter().map(task).collect_vec(), goal(0), &mut |_, _| {});
        let ambiguous = doubts.iter().zip(tallies).filter(|(_, tally)| tally.solutions > 0);
        for owner in ambiguous.map(|(&(owner, _), _)| owner).dedup() {
            let (clues, draft) = &mut active[owner];
            draft.undo().cells().for_each(|cell| clues.toggle(cell, draft.answer(cell)));
        }
    }
}

/// Takes out orbits for as long as singles bring them back. Returns whether it stopped at one that
/// needs a search, and then names each cell of it that does.
#[inline(always)]
fn remove_until_in_doubt(
    draft: &mut Draft,
    clues: &mut Clues,
    fewest: usize,
    mut doubt: impl FnMut(usize),
) -> bool {
    let mut has_doubt = false;
    while !has_doubt && let Some(orbit) = draft.remove_next(fewest) {
        orbit.cells().for_each(|cell| clues.toggle(cell, draft.answer(cell)));
        for cell in orbit.cells().filter(|&cell| !clues.force(cell, draft.answer(cell))) {
            doubt(cell);
            has_doubt = true;
        }
    }
    has_doubt
}

/// Where a draft's clues are, in sets of nine bits: enough to spot a single without a search.
///
/// Each table has a row for the rows, one for the columns and one for the boxes.
#[derive(Clone, Copy)]
struct Clues {
    /// For each house, the positions of its blanks.
    blanks: [[u16; 9]; 3],
    /// For each house, the digits that it lacks.
    missing: [[u16; 9]; 3],
    /// For each digit, the houses that lack it.
    open: [[u16; 9]; 3],
}

/// For each cell: its row, column and box, and its position in each.
const PLACES: [[(u8, u8); 3]; 81] = {
    let (mut places, mut cell) = ([[(0, 0); 3]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let in_box = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        places[cell as usize] = [(row, column), (column, row), in_box];
        cell += 1;
    }
    places
};

impl Clues {
    fn of(cells: &[u16]) -> Self {
        let all = |set| Self { blanks: [[set; 9]; 3], missing: [[set; 9]; 3], open: [[set; 9]; 3] };
        if !cells.contains(&0) {
            return all(0);
        }
        let mut clues = all(0x1FF);
        cells
            .iter()
            .positions(|&value| value != 0)
            .for_each(|cell| clues.toggle(cell, cells[cell]));
        clues
    }

    #[inline(always)]
    fn toggle(&mut self, cell: usize, value: u16) {
        let digit = digit_of(value);
        for (kind, (house, position)) in PLACES[cell].into_iter().enumerate() {
            self.blanks[kind][usize::from(house)] ^= 1 << position;
            self.missing[kind][usize::from(house)] ^= 1 << digit;
            self.open[kind][digit] ^= 1 << house;
        }
    }

    /// Whether `value` in the blank `cell` is a naked or a hidden single.
    #[inline(always)]
    fn force(&self, cell: usize, value: u16) -> bool {
        /// Each of the three lowest bits, three times over.
        const TRIPLED: [u16; 8] = [0, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
        let tripled = |bits: u16| TRIPLED[usize::from(bits & 7)];
        let [row, column, block] = PLACES[cell].map(|(house, _)| usize::from(house));
        let [rows, columns, boxes] = [0, 1, 2].map(|kind| self.open[kind][digit_of(value)]);
        let (top, left) = (block - block % 3, block % 3 * 3);
        let choices = [
            self.missing[0][row] & self.missing[1][column] & self.missing[2][block],
            self.blanks[0][row] & columns & tripled(boxes >> top),
            self.blanks[1][column] & rows & ((boxes >> (block % 3) & 0o111) * 7),
            self.blanks[2][block] & tripled(rows >> top) & ((columns >> left & 7) * 0o111),
        ];
        // None is empty, since the value itself fits. A branch for each would seldom be predicted.
        choices.into_iter().fold(false, |is_single, set| is_single | (set & (set - 1) == 0))
    }
}
