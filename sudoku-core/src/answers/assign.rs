//! Works out which puzzle each grid of a free text is meant for. A writer may copy a puzzle, try
//! it twice, or leave it out, so counting the grids would not tell.

use std::cmp::Reverse;
use std::iter::zip;

use crate::format::FoundGrid;
use crate::model::PuzzleView;

/// How many puzzles are tried on each side of the latest, which keeps a long file linear.
const REACH: usize = 100;

/// How well a grid suits a puzzle of its size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Poor,
    /// It keeps most of the givens.
    Close,
    Exact,
}

/// For each puzzle, its grids in the order of the text. Some puzzle has each grid's size.
pub(super) fn assign<'g>(
    grids: &'g [FoundGrid],
    puzzles: &[PuzzleView<'_>],
) -> Vec<Vec<&'g FoundGrid>> {
    // Puzzles may be so alike that only the order tells their grids apart.
    if !grids.is_empty() && grids.len().is_multiple_of(puzzles.len()) {
        let shares = || grids.chunks(grids.len() / puzzles.len());
        let suits = |(share, &puzzle): (&[FoundGrid], &PuzzleView<'_>)| {
            share.iter().all(|grid| fit(grid, puzzle) == Some(Fit::Exact))
        };
        if zip(shares(), puzzles).all(suits) {
            return shares().map(|share| share.iter().collect()).collect();
        }
    }

    let mut assigned: Vec<Vec<&FoundGrid>> = vec![Vec::new(); puzzles.len()];
    let (mut is_answered, mut latest) = (vec![false; puzzles.len()], 0_usize);
    for grid in grids {
        let near = latest.saturating_sub(REACH)..puzzles.len().min(latest + REACH);
        let preference = |at: usize| {
            let is_waiting = at >= latest && !is_answered[at];
            Some((fit(grid, puzzles[at])?, is_waiting, Reverse(at.abs_diff(latest)), at))
        };
        if let Some((.., at)) = near.filter_map(preference).max() {
            assigned[at].push(grid);
            is_answered[at] |= !is_copy(grid, puzzles[at]);
            latest = at;
        }
    }
    assigned
}

/// Whether a grid only repeats a puzzle that is still to be solved.
pub(super) fn is_copy(grid: &FoundGrid, puzzle: PuzzleView<'_>) -> bool {
    grid.cells == puzzle.grid.cells() && grid.cells.contains(&0)
}

/// Whether a grid suits no puzzle, and only lists the columns, the boxes or the sorted rows of the
/// one before it, as a writer does to check an answer.
pub(super) fn is_check_of(
    grid: &FoundGrid,
    earlier: &FoundGrid,
    puzzles: &[PuzzleView<'_>],
) -> bool {
    let size = grid.cells.len().isqrt();
    // Columns are boxes that are one cell wide.
    let lists_boxes = |width: usize| {
        let height = size / width;
        let source = |cell: usize| {
            let (index, at) = (cell / size, cell % size);
            (index / height * height + at / width) * size + index % height * width + at % width
        };
        (0..size * size).all(|cell| grid.cells[cell] == earlier.cells[source(cell)])
    };
    let is_sorted = zip(&grid.cells, (1..=size as u16).cycle()).all(|(&own, value)| own == value);
    grid.cells.len() == earlier.cells.len()
        && (is_sorted || (1..size).filter(|&width| size.is_multiple_of(width)).any(lists_boxes))
        && puzzles.iter().all(|&puzzle| fit(grid, puzzle) != Some(Fit::Exact))
}

fn fit(grid: &FoundGrid, puzzle: PuzzleView<'_>) -> Option<Fit> {
    let (givens, size) = (puzzle.grid.cells(), puzzle.shape().size());
    if givens.len() != grid.cells.len() {
        return None;
    }
    let changed = zip(givens, &grid.cells).filter(|&(&given, &value)| given != 0 && given != value);
    // A killer may have no givens, so that only its rules can tell its answer from another's.
    let breaks_rules = || {
        grid.cells.iter().any(|&value| usize::from(value) > size)
            || puzzle.with_cells(&grid.cells).clashes().next().is_some()
    };
    Some(match changed.count() {
        0 if puzzle.unusual_rules().is_some() && breaks_rules() => Fit::Close,
        0 => Fit::Exact,
        changed if 3 * changed <= puzzle.grid.clues() => Fit::Close,
        _ => Fit::Poor,
    })
}
