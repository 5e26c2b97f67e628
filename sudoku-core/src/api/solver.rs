//! Searching for solutions.

use std::collections::HashSet;

use itertools::Itertools;

use crate::model::{
    Batch, Grid, MAX_MARKED_SIZE, MAX_SEARCH_SIZE, Puzzle, PuzzleView, check_size_limit,
};
use crate::search::{Algorithm, Counters, Observer, Outcome, Searcher, Tally, clues};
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
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    searcher: Searcher,
}

impl Default for Solver {
    fn default() -> Self {
        Self { searcher: Searcher::auto(Budget::default()) }
    }
}

impl Solver {
    /// The largest board that can be solved or generated.
    pub const MAX_SIZE: usize = MAX_SEARCH_SIZE;

    /// A solver with no limit on its effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the effort for each puzzle.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { searcher: Searcher { budget, ..self.searcher } }
    }

    /// Chooses a [textbook](crate::textbook) algorithm for solving and counting.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { searcher: Searcher { algorithm, ..self.searcher } }
    }

    /// Lets up to this many threads share the count of one hard puzzle. The default is 1.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { searcher: Searcher { threads: threads.max(1), ..self.searcher } }
    }

    /// Fails if the board is too large, or has a rule that the algorithm cannot honour.
    #[inline]
    pub fn accepts(&self, puzzle: PuzzleView<'_>) -> Result<(), Error> {
        if puzzle.is_classic() {
            return Ok(());
        }
        check_size_limit(puzzle.shape().size(), MAX_SEARCH_SIZE)?;
        self.searcher.check(puzzle)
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
        puzzles.iter().try_for_each(|puzzle| self.accepts(puzzle.view()))?;
        let mut solutions = vec![None; puzzles.len()];
        let mut keep =
            |index: usize, cells: &[u16]| solutions[index] = Some(solution(&puzzles[index], cells));
        let views = puzzles.iter().map(Puzzle::view).collect_vec();
        let tallies = self.searcher.count(&views, 1, Some(&mut keep));
        let outcomes = solutions.into_iter().zip(tallies).map(|(solution, tally)| match solution {
            Some(grid) => Outcome::Solved(grid),
            None if tally.gave_up.is_some() => Outcome::GaveUp,
            None => Outcome::Unsolvable,
        });
        Ok(outcomes.collect())
    }

    /// Counts the solutions, up to `limit`. A limit of 2 tells whether a puzzle is unique.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, Error> {
        let tallies = self.count_batch(&Batch::from_iter([puzzle.view()]), limit, None)?;
        Ok(tallies[0].finished()?)
    }

    /// Counts the solutions of many puzzles together, each up to `limit`.
    ///
    /// `solved` becomes a copy of the batch, with a solution in the place of each puzzle that has
    /// one. Where a puzzle has several and `limit` is above 1, the rest of the batch and the
    /// threads decide which.
    pub fn count_batch(
        &self,
        puzzles: &Batch,
        limit: u64,
        solved: Option<&mut Batch>,
    ) -> Result<Vec<Tally>, Error> {
        let views = puzzles.iter().collect_vec();
        views.iter().try_for_each(|&puzzle| self.accepts(puzzle))?;
        let mut keep = solved.map(|solved| {
            solved.clone_from(puzzles);
            |index, cells: &[u16]| solved.overwrite(index, cells)
        });
        Ok(match limit {
            0 => vec![Tally::default(); views.len()],
            _ => self.searcher.count(&views, limit, keep.as_mut().map(|keep| keep as _)),
        })
    }

    /// Hands `visit` the cells of up to `limit` solutions, always in the same order, and tells
    /// `observer` each move of a textbook algorithm. Returns what was found, and the work done.
    pub fn search(
        &self,
        puzzle: PuzzleView<'_>,
        limit: u64,
        observer: Option<Observer<'_>>,
        visit: &mut dyn FnMut(&[u16]),
    ) -> Result<(Tally, Counters), Error> {
        self.accepts(puzzle)?;
        Ok(match limit {
            0 => Default::default(),
            _ => self.searcher.search(puzzle, limit, observer, visit),
        })
    }

    /// Each solution once, found as it is asked for. It ends after an error. Its memory grows with
    /// the number of solutions taken.
    pub fn solutions(&self, puzzle: &Puzzle) -> impl Iterator<Item = Result<Grid, Error>> + use<> {
        let (solver, puzzle, mut seen) = (*self, puzzle.clone(), HashSet::new());
        // The engines cannot be suspended, so each round starts anew, and goes four times as far.
        let mut next_wanted = Some(4);
        let round = move || {
            let wanted = next_wanted.take()?;
            let mut found = Vec::new();
            let mut visit = |cells: &[u16]| {
                if seen.insert(cells.to_vec()) {
                    found.push(Ok(solution(&puzzle, cells)));
                }
            };
            let tally = match solver.search(puzzle.view(), wanted, None, &mut visit) {
                Ok((tally, _)) => tally,
                Err(error) => return Some(vec![Err(error)]),
            };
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
        let marks = clues::possible_values(puzzle.view(), self.searcher.budget.deadline())?;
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
        clues::spare_clues(puzzle.view(), self.searcher.budget.deadline())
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
        clues::mistakes(puzzle.view(), answer.cells(), self.searcher.budget.deadline())
    }
}

fn check_searchable(puzzle: &Puzzle) -> Result<(), Error> {
    check_size_limit(puzzle.grid().shape().size(), MAX_SEARCH_SIZE)
}

fn solution(puzzle: &Puzzle, cells: &[u16]) -> Grid {
    Grid { shape: puzzle.grid().shape(), cells: cells.to_vec() }
}
