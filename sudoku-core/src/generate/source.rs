//! What an attempt starts from: an empty board, or a puzzle that a setter brings.

use super::classic::full_grids;
use super::draft::Generated;
use super::impossible::impossible;
use super::probe::{Answer, Probe};
use super::regions::filled_jigsaw;
use super::request::Request;
use super::symmetry::Orbit;
use crate::model::{Grid, Marks, Puzzle, PuzzleView};
use crate::support::{Error, Limit, Random};

/// A way to make a puzzle out of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Revision {
    /// Keep its clues, and add some until it has one solution.
    Complete,
    /// Keep its one solution, and take out the clues that are spare.
    Reduce,
}

#[derive(Debug)]
pub(super) enum Source {
    /// A board with no more than the rules that every puzzle has.
    Empty(Puzzle),
    /// Clues that stay, and one of their solutions.
    Completing(Generated),
    /// Clues that may go, and their only solution.
    Reducing(Generated),
}

impl Source {
    /// Fails if the rules are soon shown to contradict each other.
    pub(super) fn empty(request: &Request, probe: &Probe) -> Result<Self, Error> {
        let (grid, mut variant) = (Grid::empty(request.shape), request.variant.clone());
        if let Some(variant) = &mut variant {
            variant
                .clues
                .retain(|clue| !request.kinds.iter().any(|kind| kind.is_completed_by(clue)));
        }
        let board = Puzzle { grid, variant, marks: None, label: String::new() };
        if board.view().ordinary().is_none()
            && probe.random_solution(board.view(), &mut Random::new(&[]))? == Answer::NoSolution
        {
            return impossible(format!("no {} obeys all these rules", request.shape));
        }
        Ok(Self::Empty(board))
    }

    /// Also returns the orbits that an attempt may take out.
    pub(super) fn given(
        revision: Revision,
        given: PuzzleView<'_>,
        request: &Request,
        probe: &Probe,
    ) -> Result<(Self, Vec<Orbit>), Error> {
        if let Some(clash) = given.clashes().next() {
            return Err(Error::unsolvable(format!("no solution: {clash}")));
        }
        let marks = given.marks_restrict_candidates().then(|| marks_of_blanks(given)).flatten();
        let mut puzzle = Puzzle { marks, ..given.to_puzzle() };
        let is_clue = |cell: usize| given.grid.cells[cell] != 0;
        let mut orbits = request.symmetry.orbits(request.shape);
        let mut solutions =
            probe.solutions(given, if revision == Revision::Reduce { 2 } else { 1 })?;
        Error::unless_unique(solutions.len() as u64)?;
        let solution = solutions.remove(0);
        if revision == Revision::Complete {
            orbits.retain(|orbit| !orbit.cells().any(is_clue));
        } else {
            for orbit in orbits.extract_if(.., |orbit| !orbit.cells().all(is_clue)) {
                orbit.cells().for_each(|cell| puzzle.grid.cells[cell] = 0);
            }
            if puzzle.grid.view() != given.grid && probe.solutions(puzzle.view(), 2)?.len() > 1 {
                return impossible("its symmetric clues alone have more than one solution");
            }
        }
        let board = Generated { puzzle: puzzle.grid.clone(), ..Generated::full(puzzle, solution) };
        let source = match revision {
            Revision::Complete => Self::Completing(board),
            Revision::Reduce => Self::Reducing(board),
        };
        Ok((source, orbits))
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Empty(_))
    }

    pub(super) fn has_marks(&self) -> bool {
        matches!(self, Self::Completing(board) | Self::Reducing(board) if board.marks.is_some())
    }

    /// A puzzle with one solution and all the clues that it may keep, unless this stream fails.
    pub(super) fn board(
        &self,
        request: &Request,
        random: &mut Random,
        probe: &Probe,
    ) -> Result<Option<Generated>, Limit> {
        match self {
            Self::Empty(board) if request.is_jigsaw => filled_jigsaw(board, random, probe),
            Self::Empty(board) => {
                let answer = if request.uses_dlx {
                    probe.dancing_links(board.grid.view(), None, Some(random))?
                } else {
                    probe.random_solution(board.view(), random)?
                };
                Ok(answer.solution().map(|cells| Generated::full(board.clone(), cells)))
            }
            Self::Completing(board) => completed(board, random, probe).map(Some),
            Self::Reducing(board) => Ok(Some(board.clone())),
        }
    }

    /// The same for each of many streams, on an ordinary 9×9, where none fails.
    pub(super) fn classic_boards(
        &self,
        randoms: &mut [Random],
        probe: &Probe,
    ) -> Result<Vec<Generated>, Limit> {
        match self {
            Self::Empty(Puzzle { variant, .. }) => {
                let board =
                    |grid| Generated { variant: variant.clone(), ..Generated::ordinary(grid) };
                Ok(full_grids(randoms).into_iter().map(board).collect())
            }
            Self::Completing(board) => {
                randoms.iter_mut().map(|random| completed(board, random, probe)).collect()
            }
            Self::Reducing(board) => Ok(vec![board.clone(); randoms.len()]),
        }
    }
}

/// The marks, with every value allowed in the cells of clues, since a clue may go.
fn marks_of_blanks(puzzle: PuzzleView<'_>) -> Option<Marks> {
    let every_value = puzzle.shape().every_value();
    let cells = puzzle.marks?.masks().iter().zip(puzzle.grid.cells);
    Some(Marks::new(
        cells.map(|(&mask, &value)| if value == 0 { mask } else { every_value }).collect(),
    ))
}

fn completed(draft: &Generated, random: &mut Random, probe: &Probe) -> Result<Generated, Limit> {
    let cells = probe.random_solution(draft.view(), random)?.solution();
    let cells = cells.unwrap_or_else(|| draft.solution.cells.clone());
    Ok(draft.with_cells(cells.clone(), cells))
}
