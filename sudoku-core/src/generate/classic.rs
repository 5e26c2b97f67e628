//! 9×9 drafts, many together, so that the lanes of the vector engine stay full.

use itertools::Itertools;

use super::draft::Draft;
use super::singles::Givens;
use crate::logic::Technique;
use crate::model::{Grid, GridView, House, Shape};
use crate::search::grade::fill_by_singles;
use crate::search::simd::{self, Goal, Task};
use crate::support::Random;
use crate::transform::shuffled_by;

const SHAPE: Shape = Shape::CLASSIC;

fn goal(visited: u64) -> Goal {
    Goal { wanted: 1, visited, in_order: visited > 0, guesses: u64::MAX }
}

fn task(puzzle: &Grid, forbidden: Option<(u8, u8)>) -> Task<'_> {
    Task { forbidden, ..Task::of(puzzle.cells.first_chunk().expect("a 9×9 has 81 cells")) }
}

/// A full grid for each stream: the three boxes of the diagonal are random, and always have a
/// completion. A shuffle hides that the search tries low digits first.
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
    let tasks = starts.iter().map(Task::of).collect_vec();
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
        drafts.iter_mut().map(|draft| (Givens::of(&draft.board.puzzle.cells), draft)).collect_vec();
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

        let question = |&(owner, cell): &(usize, usize)| {
            let draft = &active[owner].1;
            task(&draft.board.puzzle, Some((cell as u8, draft.answer(cell) as u8)))
        };
        let states =
            simd::search(&doubts.iter().map(question).collect_vec(), goal(0), &mut |_, _| {});
        let ambiguous = doubts.iter().zip(states).filter(|(_, state)| state.solutions > 0);
        for owner in ambiguous.map(|(&(owner, _), _)| owner).dedup() {
            let (clues, draft) = &mut active[owner];
            draft.undo().cells().for_each(|cell| clues.toggle(cell, draft.answer(cell)));
        }
    }
}

/// Gives each draft clues where singles are stuck, until they finish it.
pub(super) fn ease_to_singles(drafts: &mut [Draft]) {
    let clues = |draft: &Draft| *task(&draft.board.puzzle, None).cells;
    let mut open = drafts.iter().map(clues).enumerate().collect_vec();
    while !open.is_empty() {
        let (boards, mut stuck) = (open.iter().map(|(_, cells)| cells).collect_vec(), Vec::new());
        fill_by_singles(&boards, Technique::HiddenSingle, &mut |at, reached, is_finished| {
            let draft = &mut drafts[open[at].0];
            draft.yields_to_singles = is_finished;
            if !is_finished && let Some(orbit) = draft.give_clue(reached) {
                // A clue only adds to what singles have reached, so they need not start again.
                let mut cells = *reached;
                orbit.cells().for_each(|cell| cells[cell] = draft.answer(cell));
                stuck.push((open[at].0, cells));
            }
        });
        open = stuck;
    }
}

/// Takes out orbits for as long as singles bring them back. Returns whether it stopped at one that
/// needs a search, and then names each cell of it that does.
#[inline(always)]
fn remove_until_in_doubt(
    draft: &mut Draft,
    clues: &mut Givens,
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
