//! Takes the spare clues out of a puzzle whose givens have been carved.

use itertools::Itertools;

use super::draft::Generated;
use super::kinds::Kind;
use super::probe::{Answer, Probe};
use crate::model::Clue;
use crate::support::{Limit, Random};

/// Takes out each of the clues from `first` on that the one solution can do without, but leaves
/// one of each kind. Returns whether it is proven that none of those left is spare.
pub(super) fn thin(
    board: &mut Generated,
    (kinds, first): (&[Kind], usize),
    random: &mut Random,
    probe: &Probe,
) -> Result<bool, Limit> {
    let clues = clues_of(board);
    let mut order = clues[first..].to_vec();
    random.shuffle(&mut order);
    // One clue of each kind is tried after all the others, when it is the most likely to be needed.
    let kind_of = |clue: &Clue| kinds.iter().position(|kind| kind.rules().contains(&clue.rule));
    let lasts = order.iter().rev().unique_by(|clue| kind_of(clue)).cloned().collect_vec();
    order.retain(|clue| !lasts.contains(clue));

    let mut doubtful = Vec::new();
    for clue in order {
        if remove_if_spare(board, &clue, true, probe)? == Answer::Unknown {
            doubtful.push(clue);
        }
    }
    // With fewer clues a second solution is easier to find.
    let mut is_minimal = true;
    for clue in doubtful {
        is_minimal &= remove_if_spare(board, &clue, true, probe)? != Answer::Unknown;
    }
    for clue in lasts {
        let clues = &clues_of(board)[first..];
        let can_go = clues.iter().filter(|other| kind_of(other) == kind_of(&clue)).count() > 1;
        is_minimal &= match remove_if_spare(board, &clue, can_go, probe)? {
            Answer::Solution(_) => true,
            Answer::NoSolution => can_go,
            Answer::Unknown => false,
        };
    }
    Ok(is_minimal)
}

fn clues_of(board: &mut Generated) -> &mut Vec<Clue> {
    &mut board.variant.get_or_insert_default().clues
}

/// Looks for another solution without `clue`. If there is none and the clue `can_go`, it goes.
fn remove_if_spare(
    board: &mut Generated,
    clue: &Clue,
    can_go: bool,
    probe: &Probe,
) -> Result<Answer, Limit> {
    let index = clues_of(board).iter().rposition(|own| own == clue).unwrap_or_default();
    let clue = clues_of(board).remove(index);
    let solution = &board.solution.cells;
    // A mark that a negative rule relies on is not spare: without it the solution is none.
    let answer = match board.view().clues().all(|clue| clue.holds(solution)) {
        true => probe.other_solution(board.view(), solution)?,
        false => Answer::Solution(solution.clone()),
    };
    if answer != Answer::NoSolution || !can_go {
        clues_of(board).insert(index, clue);
    }
    Ok(answer)
}
