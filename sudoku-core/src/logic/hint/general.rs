//! A hint on a board of any size and variant.

use super::needed::needed_steps;
use super::patterns::players_patterns;
use crate::logic::deduction::Deduction;
use crate::logic::explain::Explanation;
use crate::logic::profile::Rules;
use crate::logic::reasoner::{Controls, Reasoner, deduce};
use crate::model::{Candidates, MAX_MARKED_SIZE, PuzzleView};

/// The steps that the next placement needs, by the techniques of the grades and then by the
/// players' patterns. There are none if those force no cell.
pub(crate) fn general_hint(puzzle: PuzzleView<'_>) -> Vec<Deduction> {
    let mut steps = Vec::new();
    if puzzle.shape().size() > MAX_MARKED_SIZE {
        record(&mut steps, |controls| {
            _ = Reasoner::default().fill(puzzle, Rules::Advanced, controls)
        });
        return needed_steps(&puzzle.topology(), &steps);
    }
    let mut board = Candidates::new(puzzle);
    loop {
        record(&mut steps, |controls| _ = deduce(&mut board, Rules::Advanced.hardest(), controls));
        if steps.last().is_some_and(Deduction::is_placement) {
            return needed_steps(board.topology(), &steps);
        }
        let Some(pattern) = players_patterns(&board, 0).into_iter().next() else {
            return Vec::new();
        };
        pattern.struck.iter().for_each(|&(cell, digit)| board.strike(cell, digit));
        steps.push(pattern);
    }
}

/// Adds the steps that `reason` takes up to its first placement.
fn record(steps: &mut Vec<Deduction>, reason: impl FnOnce(Controls<'_>)) {
    let observer = &mut |step: Explanation<'_>| steps.push(step.deduction().clone());
    reason(Controls { max_placements: Some(1), observer: Some(observer), ..Controls::default() });
}
