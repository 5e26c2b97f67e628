//! Puts clues back into a carved draft, towards the grade and the number of clues wanted.

use std::cmp::Ordering;

use super::draft::Draft;
use super::probe::Probe;
use super::request::Request;
use super::symmetry::Orbit;
use crate::logic::{Controls, Deduced, Reasoner, Rules};
use crate::model::PuzzleView;
use crate::search::grade::Difficulty;
use crate::support::Limit;

/// How many clues may turn out to make a draft too easy, before it is dropped.
const MAX_OVERSHOOTS: usize = 8;

/// Returns whether the draft now meets the request.
pub(super) fn adjust(
    draft: &mut Draft,
    request: &Request,
    probe: &Probe,
    reasoner: &mut Reasoner,
) -> Result<bool, Limit> {
    if draft.clues > request.most_clues() {
        return Ok(false);
    }
    if let Some(wanted) = request.difficulty {
        if !soften(draft, wanted, probe, reasoner)? {
            return Ok(false);
        }
        for orbit in std::mem::take(&mut draft.removed) {
            if draft.clues >= request.fewest_clues() {
                break;
            }
            if draft.clues + orbit.len() <= request.most_clues() {
                probe.deadline.check()?;
                draft.put_back(orbit);
                if difficulty(apply_rules(draft.board.view(), wanted, reasoner)) != wanted {
                    draft.remove(orbit);
                }
            }
        }
    }
    Ok(request.clues.contains(&draft.clues))
}

/// While the draft is too hard, gives a clue where the rules are stuck. That costs less than a
/// new attempt. Returns whether it reached the grade.
fn soften(
    draft: &mut Draft,
    wanted: Difficulty,
    probe: &Probe,
    reasoner: &mut Reasoner,
) -> Result<bool, Limit> {
    let (mut stuck, mut given, mut overshoots) = (Vec::new(), None, 0);
    loop {
        let deduced = apply_rules(draft.board.view(), wanted, reasoner);
        match (difficulty(deduced).cmp(&wanted), given) {
            (Ordering::Equal, _) => return Ok(true),
            (Ordering::Greater, _) => deduced.grid.cells.clone_into(&mut stuck),
            (Ordering::Less, Some(orbit)) if overshoots < MAX_OVERSHOOTS => {
                // That clue gave too much away, so it goes to the back of the queue.
                draft.remove(orbit);
                draft.removed.rotate_right(1);
                overshoots += 1;
            }
            (Ordering::Less, _) => return Ok(false),
        }
        let is_stuck_at = |orbit: &Orbit| orbit.cells().any(|cell| stuck[cell] == 0);
        let Some(index) = draft.removed.iter().rposition(is_stuck_at) else { return Ok(false) };
        let orbit = draft.removed.remove(index);
        draft.put_back(orbit);
        given = Some(orbit);
        probe.deadline.check()?;
    }
}

/// The grade of a puzzle, where whatever the rules cannot finish counts as expert.
pub(super) fn difficulty_of(puzzle: PuzzleView<'_>, reasoner: &mut Reasoner) -> Difficulty {
    difficulty(apply_rules(puzzle, Difficulty::Expert, reasoner))
}

fn apply_rules<'a>(
    puzzle: PuzzleView<'_>,
    wanted: Difficulty,
    reasoner: &'a mut Reasoner,
) -> Deduced<'a> {
    reasoner.fill(puzzle, wanted.rules().unwrap_or(Rules::Advanced), Controls::default())
}

fn difficulty(deduced: Deduced<'_>) -> Difficulty {
    if deduced.grid.blanks() == 0 {
        Difficulty::needing(deduced.hardest)
    } else {
        Difficulty::Expert
    }
}
