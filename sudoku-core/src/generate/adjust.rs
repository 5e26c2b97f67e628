//! Puts clues back into a carved draft, towards the grade and the number of clues wanted.

use super::draft::Draft;
use super::request::Request;
use crate::logic::{Deduced, Reasoner, Rules, Watch};
use crate::model::PuzzleView;
use crate::search::grade::Difficulty;
use crate::support::{Deadline, Limit};

/// Returns whether the draft now meets the request.
pub(super) fn adjust(
    draft: &mut Draft<'_>,
    request: &Request,
    reasoner: &mut Reasoner,
    deadline: Deadline,
) -> Result<bool, Limit> {
    let has_grade = match request.difficulty {
        Some(wanted) => soften(draft, wanted, reasoner) == wanted,
        None => true,
    };
    let Some(clues) = request.clues.filter(|_| has_grade) else { return Ok(has_grade) };
    if let Some(wanted) = request.difficulty {
        for orbit in std::mem::take(&mut draft.removed) {
            if draft.clues + orbit.len() <= clues {
                deadline.check()?;
                draft.put_back(orbit);
                if difficulty(apply_rules(draft, wanted, reasoner)) != wanted {
                    draft.remove(orbit);
                }
            }
        }
    }
    Ok(draft.clues == clues)
}

/// While the draft is too hard, gives a clue where the rules are stuck. That costs less than a
/// new attempt. Returns the grade reached.
fn soften(draft: &mut Draft<'_>, wanted: Difficulty, reasoner: &mut Reasoner) -> Difficulty {
    loop {
        let deduced = apply_rules(draft, wanted, reasoner);
        let is_stuck_at =
            |orbit: &&Vec<usize>| orbit.iter().any(|&cell| deduced.grid.cells[cell] == 0);
        match draft.removed.iter().rposition(is_stuck_at) {
            Some(index) if wanted != Difficulty::Expert => {
                let orbit = draft.removed.remove(index);
                draft.put_back(orbit);
            }
            _ => return difficulty(deduced),
        }
    }
}

fn apply_rules<'a>(
    draft: &Draft<'_>,
    wanted: Difficulty,
    reasoner: &'a mut Reasoner,
) -> Deduced<'a> {
    reasoner.fill(
        PuzzleView::of(&draft.puzzle),
        wanted.rules().unwrap_or(Rules::Advanced),
        Watch::default(),
    )
}

/// Whatever the wanted grade's rules cannot finish counts as expert.
fn difficulty(deduced: Deduced<'_>) -> Difficulty {
    if deduced.grid.blanks() == 0 {
        Difficulty::needing(deduced.hardest)
    } else {
        Difficulty::Expert
    }
}
