//! What to tell a player who is stuck.

use crate::logic::{Classic, Controls, Deduction, Rater, Reasoner, Rules, Step, needed_steps};
use crate::model::{MAX_SEARCH_SIZE, Marks, PuzzleView};
use crate::search::grade::count_up_to;
use crate::support::{Budget, Error};

/// The way on from a position, or what stands in it.
pub enum Hint {
    /// They end with a placement, unless there are none.
    Steps(Vec<Deduction>),
    /// There is no solution, but there would be without the entry or the marks of any one of these.
    Suspects(Vec<usize>),
}

/// The next placement by the scale, or by the rules of the grades where there is no scale.
pub fn find_hint(
    puzzle: PuzzleView<'_>,
    budget: Budget,
    rater: &mut Rater,
    reasoner: &mut Reasoner,
) -> Result<Hint, Error> {
    let classic = Classic::of(puzzle);
    let solutions = match puzzle.shape().size() {
        ..=MAX_SEARCH_SIZE => count_up_to(puzzle, if classic.is_ok() { 2 } else { 1 }, budget)?,
        // A board too large to search has a solution, as far as the rules can tell.
        _ => reasoner
            .fill(puzzle, Rules::Advanced, Controls::default())
            .contradiction
            .is_none()
            .into(),
    };
    if solutions == 0 {
        return Ok(Hint::Suspects(suspect_cells(puzzle, budget)?));
    }
    let mut steps = Vec::new();
    if let Ok(classic) = classic {
        rater.load(classic, solutions == 1, budget);
        while !steps.last().is_some_and(Deduction::is_placement)
            && let Some(step) = rater.step()?
        {
            steps.push(step);
        }
    } else {
        let observer = &mut |step: Step<'_>| steps.push(step.deduction().clone());
        let controls =
            Controls { max_placements: Some(1), observer: Some(observer), ..Controls::default() };
        reasoner.fill(puzzle, Rules::Advanced, controls);
    }
    Ok(Hint::Steps(needed_steps(&puzzle.topology(), steps)))
}

/// For a puzzle without a solution, each cell whose value and marks are all that stands in the
/// way of one.
fn suspect_cells(puzzle: PuzzleView<'_>, budget: Budget) -> Result<Vec<usize>, Error> {
    let (deadline, mut suspects) = (budget.deadline(), Vec::new());
    for (cell, &value) in puzzle.grid.cells.iter().enumerate() {
        if value == 0 && puzzle.marks.is_none() {
            continue;
        }
        deadline.check()?;
        let mut cells = puzzle.grid.cells.to_vec();
        cells[cell] = 0;
        let marks = puzzle.marks.map(|marks| {
            let mut masks = marks.masks().to_vec();
            masks[cell] = (1 << puzzle.shape().size()) - 1;
            Marks::new(masks)
        });
        let freed = PuzzleView { marks: marks.as_ref(), ..puzzle.with_cells(&cells) };
        if count_up_to(freed, 1, budget)? > 0 {
            suspects.push(cell);
        }
    }
    Ok(suspects)
}
