//! Questions about single cells: what each can be, which clues can go, and which entries are wrong.
//!
//! Each takes many searches, and has one deadline for them all.

use std::iter::zip;

use itertools::Itertools;

use crate::model::{Marks, Puzzle, PuzzleView};
use crate::search::outcome::Tally;
use crate::search::searcher::{Keep, Searcher};
use crate::support::{Deadline, Error, Limit, Set, digit_of, value_of};

/// Marks with exactly the values that some solution has, if there is one. The board must be small
/// enough to have marks.
pub(crate) fn possible_values(
    puzzle: PuzzleView<'_>,
    deadline: Deadline,
) -> Result<Option<Marks>, Limit> {
    let mut possible = vec![0; puzzle.grid.cells.len()];
    let add = |possible: &mut [u64], solution: &[u16]| {
        zip(possible, solution).for_each(|(mask, &value)| *mask |= 1 << digit_of(value));
    };
    let solutions = search(puzzle, 2, deadline, &mut |found| add(&mut possible, found))?;
    if solutions < 2 {
        return Ok((solutions == 1).then(|| Marks::new(possible)));
    }
    // Each solution that a trial finds spares the trials of all its other values.
    let mut candidates = (puzzle.open_values().into_iter().enumerate())
        .flat_map(|(cell, mask)| Set::<1>::of_mask(mask).iter().map(move |digit| (cell, digit)));
    loop {
        let unseen = candidates.by_ref().filter(|&(cell, digit)| possible[cell] >> digit & 1 == 0);
        let trial = |(cell, digit)| with_value(puzzle, cell, value_of(digit));
        let trials = unseen.take(searches_at_once(puzzle)).map(trial).collect_vec();
        if trials.is_empty() {
            return Ok(Some(Marks::new(possible)));
        }
        count(&trials, 1, deadline, &mut |_, found| add(&mut possible, found))?;
    }
}

/// The cells of the clues without any one of which a unique puzzle is still unique.
pub(crate) fn spare_clues(puzzle: PuzzleView<'_>, deadline: Deadline) -> Result<Vec<usize>, Error> {
    Error::unless_unique(search(puzzle, 2, deadline, &mut |_| {})?)?;
    // Idle marks would keep each clue in force after it has gone.
    let (puzzle, mut spare) = (puzzle.without_redundant_marks(), Vec::new());
    let clues = puzzle.grid.cells.iter().positions(|&value| value != 0).collect_vec();
    for cells in clues.chunks(searches_at_once(puzzle)) {
        let trials = cells.iter().map(|&cell| with_value(puzzle, cell, 0)).collect_vec();
        let counts = count(&trials, 2, deadline, &mut |_, _| {})?;
        spare.extend(zip(cells, counts).filter(|&(_, count)| count == 1).map(|(&cell, _)| cell));
    }
    Ok(spare)
}

/// For a puzzle without a solution, each cell whose value and marks are all that stands in the
/// way of one.
pub(crate) fn suspect_cells(
    puzzle: PuzzleView<'_>,
    deadline: Deadline,
) -> Result<Vec<usize>, Limit> {
    let (puzzle, topology, mut suspects) =
        (puzzle.without_redundant_marks(), puzzle.topology(), vec![]);
    for (cell, &value) in puzzle.grid.cells.iter().enumerate() {
        if value == 0 && puzzle.marks.is_none() {
            continue;
        }
        let mut freed = with_value(puzzle, cell, 0);
        // A player strikes an entry's value from the marks around it, so those get it back.
        if let Some(marks) = freed.marks.as_mut().filter(|_| value != 0) {
            topology.peers(cell).for_each(|peer| marks.allow(peer, 1 << digit_of(value)));
        }
        if search(freed.view(), 1, deadline, &mut |_| {})? > 0 {
            suspects.push(cell);
        }
    }
    Ok(suspects)
}

/// The cells of the `entries` whose values no solution of the puzzle has there.
pub(crate) fn mistakes(
    puzzle: PuzzleView<'_>,
    entries: &[u16],
    deadline: Deadline,
) -> Result<Vec<usize>, Error> {
    let givens = puzzle.grid.cells;
    let is_allowed = |cell: usize| match (givens[cell], entries[cell]) {
        (0, 0) => true,
        (0, value) => puzzle.marks.is_none_or(|marks| marks.allows(cell, value)),
        (given, value) => given == value,
    };
    let mut doubts = entries.iter().positions(|&value| value != 0).collect_vec();
    // Each solution that is found clears the entries that it has.
    let clear_by = |cells: &[u16], wanted, doubts: &mut Vec<usize>| {
        let mut clear = |solution: &[u16]| doubts.retain(|&cell| solution[cell] != entries[cell]);
        search(puzzle.with_cells(cells), wanted, deadline, &mut clear)
    };

    if (0..entries.len()).all(is_allowed) && clear_by(entries, 1, &mut doubts)? > 0 {
        return Ok(doubts);
    }
    match clear_by(givens, 2, &mut doubts)? {
        0 => return Err(Error::unsolvable("the puzzle has no solution")),
        1 => return Ok(doubts),
        _ => {}
    }
    for cell in doubts.clone() {
        if is_allowed(cell) && doubts.contains(&cell) {
            let mut trial = givens.to_vec();
            trial[cell] = entries[cell];
            clear_by(&trial, 1, &mut doubts)?;
        }
    }
    Ok(doubts)
}

/// The puzzle with another value, or a blank, in one cell. That cell's marks no longer hold.
fn with_value(puzzle: PuzzleView<'_>, cell: usize, value: u16) -> Puzzle {
    let mut changed = puzzle.to_puzzle();
    changed.grid.cells[cell] = value;
    if let Some(marks) = &mut changed.marks {
        marks.allow(cell, puzzle.shape().every_value());
    }
    changed
}

/// Only the 9×9 engine gains by making several searches together.
fn searches_at_once(puzzle: PuzzleView<'_>) -> usize {
    if puzzle.is_classic() { 32 } else { 1 }
}

fn search(
    puzzle: PuzzleView<'_>,
    wanted: u64,
    deadline: Deadline,
    visit: &mut dyn FnMut(&[u16]),
) -> Result<u64, Limit> {
    Searcher::auto(deadline.left()?).search(puzzle, wanted, None, visit).0.finished()
}

fn count(
    puzzles: &[Puzzle],
    wanted: u64,
    deadline: Deadline,
    keep: Keep<'_>,
) -> Result<Vec<u64>, Limit> {
    let views = puzzles.iter().map(Puzzle::view).collect_vec();
    let tallies = Searcher::auto(deadline.left()?).count(&views, wanted, Some(keep));
    tallies.into_iter().map(Tally::finished).collect()
}
