//! Searching for solutions.

use std::collections::HashSet;

use itertools::Itertools;

use super::puzzle::Puzzle;
use crate::model::{Grid, MAX_MARKED_SIZE, MAX_SEARCH_SIZE, check_size_limit};
use crate::search::{Outcome, Searcher, clues, count_up_to};
use crate::support::{Budget, Error};

/// Solves and counts under each puzzle's own rules and marks, as `sudoku-solve` does.
///
/// ```
/// use std::time::Duration;
/// use sudoku_core::{Budget, Puzzle, Solver};
///
/// let solver = Solver::new().budget(Budget::timeout(Duration::from_secs(5)));
/// let puzzle: Puzzle = "12.....2.34.4...".parse()?;
/// assert_eq!(solver.count(&puzzle, 2)?, 1);
/// assert_eq!(solver.mistakes(&puzzle, &"12.3...2.34.4...".parse()?)?, [3]);
///
/// let empty: Puzzle = "4\n0".parse()?;
/// assert_eq!(solver.solutions(&empty).count(), 288);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
///
/// Every method fails on a board above 100×100. Those that return no [`Outcome`] also fail with
/// [`GaveUp`](crate::ErrorKind::GaveUp) if the budget runs out. Cells are numbered in row-major
/// order from 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solver {
    budget: Budget,
}

impl Solver {
    /// A solver with no limit on its effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the effort for each puzzle.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget }
    }

    /// Finds a solution. Which of several is fixed within one version of this crate only.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        Ok(self.solve_all(std::slice::from_ref(puzzle))?.remove(0))
    }

    /// Finds a solution of each puzzle. Many 9×9 boards are searched at once, so a thousand
    /// together take a fraction of the time that they would one by one.
    ///
    /// ```
    /// use sudoku_core::{Generator, Outcome, Shape, Solver};
    ///
    /// let puzzles = Generator::new(Shape::CLASSIC).puzzles()?.take(50).collect::<Result<Vec<_>, _>>()?;
    /// let outcomes = Solver::new().solve_all(&puzzles)?;
    /// assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Solved(_))));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Result<Vec<Outcome>, Error> {
        puzzles.iter().try_for_each(check_searchable)?;
        let mut solutions = vec![None; puzzles.len()];
        let mut keep =
            |index: usize, cells: &[u16]| solutions[index] = Some(solution(&puzzles[index], cells));
        let views = puzzles.iter().map(Puzzle::view).collect_vec();
        let tallies = Searcher::auto(self.budget).count(&views, 1, Some(&mut keep));
        let outcomes = solutions.into_iter().zip(tallies).map(|(solution, tally)| match solution {
            Some(grid) => Outcome::Solved(grid),
            None if tally.gave_up.is_some() => Outcome::GaveUp,
            None => Outcome::Unsolvable,
        });
        Ok(outcomes.collect())
    }

    /// Counts the solutions, up to `limit`. A limit of 2 tells whether a puzzle is unique.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, Error> {
        count_up_to(puzzle.view(), limit, self.budget)
    }

    /// Each solution once, found as it is asked for. It ends after an error. Its memory grows with
    /// the number of solutions taken.
    pub fn solutions(&self, puzzle: &Puzzle) -> impl Iterator<Item = Result<Grid, Error>> + use<> {
        let (solver, puzzle, mut seen) =
            (Searcher::auto(self.budget), puzzle.clone(), HashSet::new());
        // The engines cannot be suspended, so each round starts anew, and goes four times as far.
        let mut next_wanted = Some(4);
        let round = move || {
            let wanted = next_wanted.take()?;
            if let Err(error) = check_searchable(&puzzle) {
                return Some(vec![Err(error)]);
            }
            let mut found = Vec::new();
            let mut visit = |cells: &[u16]| {
                if seen.insert(cells.to_vec()) {
                    found.push(Ok(solution(&puzzle, cells)));
                }
            };
            let (tally, _) = solver.search(puzzle.view(), wanted, None, &mut visit);
            found.extend(tally.gave_up.map(|limit| Err(limit.into())));
            next_wanted = (tally.solutions == wanted).then(|| wanted.saturating_mul(4));
            Some(found)
        };
        std::iter::from_fn(round).flatten()
    }

    /// The puzzle with pencil marks for exactly the values that some solution has.
    ///
    /// ```
    /// let draft = sudoku_core::Solver::new().possible(&"1234341221......".parse()?)?;
    /// assert_eq!(draft.candidates(3, 0), [4]);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has no solution, or is larger than 35×35.
    pub fn possible(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        check_size_limit(puzzle.grid().shape().size(), MAX_MARKED_SIZE)?;
        let marks = clues::possible_values(puzzle.view(), self.budget.deadline())?;
        let mut marked = puzzle.clone();
        marked.set_marks(Some(marks.ok_or_else(|| Error::unsolvable("no solution"))?));
        Ok(marked)
    }

    /// The cells of the clues of which any one can go, and leave the puzzle unique.
    ///
    /// # Errors
    /// Unless it has exactly one solution.
    pub fn spare_clues(&self, puzzle: &Puzzle) -> Result<Vec<usize>, Error> {
        check_searchable(puzzle)?;
        clues::spare_clues(puzzle.view(), self.budget.deadline())
    }

    /// The cells where `answer` has a value that no solution of the puzzle has.
    ///
    /// # Errors
    /// If the puzzle has no solution, or the answer has another size.
    pub fn mistakes(&self, puzzle: &Puzzle, answer: &Grid) -> Result<Vec<usize>, Error> {
        check_searchable(puzzle)?;
        let (own, other) = (puzzle.grid().shape(), answer.shape());
        if own.size() != other.size() {
            return Err(Error::malformed(format!(
                "the answer is a {other}, but the puzzle is a {own}"
            )));
        }
        clues::mistakes(puzzle.view(), answer.cells(), self.budget.deadline())
    }
}

fn check_searchable(puzzle: &Puzzle) -> Result<(), Error> {
    check_size_limit(puzzle.grid().shape().size(), MAX_SEARCH_SIZE)
}

fn solution(puzzle: &Puzzle, cells: &[u16]) -> Grid {
    Grid { shape: puzzle.grid().shape(), cells: cells.to_vec() }
}
