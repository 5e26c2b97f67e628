//! Takes the spare clues out of a puzzle whose givens have been carved.

use itertools::Itertools;

use super::draft::Generated;
use super::probe::{Answer, BRIEF, Probe};
use super::request::Request;
use crate::model::Clue;
use crate::support::{Limit, Random};

/// Takes out each new clue that the one solution can do without, but leaves one of each kind.
/// Returns whether it is proven that none of those left is spare.
pub(super) fn thin(
    board: &mut Generated,
    request: &Request,
    random: &mut Random,
    probe: &Probe,
) -> Result<bool, Limit> {
    let (first, max_guesses) =
        (request.fixed_clues().len(), request.brief_guesses().unwrap_or(BRIEF));
    let mut order = clues_of(board)[first..].to_vec();
    random.shuffle(&mut order);
    // One clue of each kind is tried after the others, when it is the most likely to be needed.
    let kind_of = |clue: &Clue| request.kinds.iter().position(|kind| kind.has(clue));
    let lasts = order.iter().rev().unique_by(|clue| kind_of(clue)).cloned().collect_vec();
    order.retain(|clue| !lasts.contains(clue));

    // Returns whether the clue is settled: it has gone, or there is another solution without it.
    let mut try_without = |clue: &Clue| {
        let clues = clues_of(board);
        let index = clues.iter().rposition(|own| own == clue).unwrap_or_default();
        let clue = clues.remove(index);
        let can_go = clues[first..].iter().any(|other| kind_of(other) == kind_of(&clue));
        let solution = &board.solution.cells;
        // Without a mark that a negative rule relies on, the solution itself is none.
        let answer = match board.view().clues().all(|clue| clue.holds(solution)) {
            true => probe.other_solution(board.view(), solution, max_guesses)?,
            false => Answer::Solution(solution.clone()),
        };
        let goes = answer == Answer::NoSolution && can_go;
        if !goes {
            clues_of(board).insert(index, clue);
        }
        Ok::<_, Limit>(goes || answer.solution().is_some())
    };
    // With fewer clues a second solution is easier to find, so one in doubt gets a second try.
    let (mut doubtful, mut is_minimal) = (Vec::new(), true);
    for clue in order {
        if !try_without(&clue)? {
            doubtful.push(clue);
        }
    }
    for clue in doubtful.iter().chain(&lasts) {
        is_minimal &= try_without(clue)?;
    }
    Ok(is_minimal)
}

fn clues_of(board: &mut Generated) -> &mut Vec<Clue> {
    &mut board.variant.get_or_insert_default().clues
}
