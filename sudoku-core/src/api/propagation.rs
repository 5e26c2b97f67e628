//! A textbook's propagation from the givens, without a search.

use super::step::Step;
use crate::logic::Deduction;
use crate::model::Puzzle;
use crate::search::{self, Inference, Propagated};
use crate::support::{Budget, Error};

/// What [`propagate`] comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Propagation {
    /// A placement for each cell with one value left, in row-major order; or else the
    /// contradiction, or the end of the budget. Short of arc consistency, placements may clash.
    pub steps: Result<Vec<Step>, Error>,
    /// The number of consistency checks.
    pub checks: u64,
}

/// Propagates once from the filled cells.
///
/// # Errors
/// If the puzzle has a rule that does more than make cells differ.
pub fn propagate(
    puzzle: &Puzzle,
    inference: Inference,
    budget: Budget,
) -> Result<Propagation, Error> {
    let puzzle = puzzle.view();
    let (propagated, checks) = search::propagate(puzzle, inference, &budget)?;
    let contradiction = |reason: String| Err(Error::unsolvable(format!("contradiction: {reason}")));
    if let Some(clash) = puzzle.clashes().next() {
        return Ok(Propagation { steps: contradiction(clash.to_string()), checks: 0 });
    }
    let step = |(cell, value)| Step::new(puzzle, Deduction::by_propagation(cell, value));
    let steps = match propagated {
        Propagated::Forced(forced) => Ok(forced.into_iter().map(step).collect()),
        Propagated::WipeOut(cell) => {
            contradiction(format!("no value fits {}", puzzle.shape().cell_name(cell)))
        }
        Propagated::GaveUp(limit) => Err(limit.into()),
    };
    Ok(Propagation { steps, checks })
}
