//! Solving, grading and hinting.

use std::collections::HashSet;

use itertools::Itertools;

use super::puzzle::Puzzle;
use super::step::Step;
use crate::logic::{Classic, Controls, Rater, Reasoner, Rules};
use crate::model::{Grid, MAX_SEARCH_SIZE, check_size_limit};
use crate::search::{self, Grade, Hint, Outcome, count_up_to, find_hint, grade_deduced};
use crate::support::{Budget, Error, ErrorKind, Limit};

/// Solves, counts, grades, rates and hints, under each puzzle's own rules and marks.
///
/// ```
/// use std::time::Duration;
/// use sudoku_core::{Budget, Puzzle, Solver};
///
/// let solver = Solver::new().budget(Budget::timeout(Duration::from_secs(5)));
/// let puzzle: Puzzle = "12.....2.34.4...".parse()?;
/// assert_eq!(solver.count(&puzzle, 2)?, 1);
/// let hint = solver.hint(&puzzle)?;
/// assert!(hint.last().unwrap().placement().is_some());
///
/// let empty: Puzzle = "4\n0".parse()?;
/// assert_eq!(solver.solutions(&empty).count(), 288);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
///
/// Every method fails on a board above 100×100 that it must search. Those that return no
/// [`Outcome`] also fail with [`ErrorKind::GaveUp`] if the budget runs out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solver {
    budget: Budget,
}

impl Solver {
    /// A solver with no limit on its effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the effort of each search.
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
        let tallies = search::Solver::auto(self.budget).count(&views, 1, Some(&mut keep));
        let outcomes = solutions.into_iter().zip(tallies).map(|(solution, tally)| match solution {
            Some(grid) => Outcome::Solved(grid),
            None if tally.gave_up.is_some() => Outcome::GaveUp,
            None => Outcome::Unsolvable,
        });
        Ok(outcomes.collect())
    }

    /// Counts the solutions, up to `limit`. A limit of 2 tells whether a puzzle is unique.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, Error> {
        if limit == 0 { Ok(0) } else { count_up_to(puzzle.view(), limit, self.budget) }
    }

    /// Each solution once, found as it is asked for. It ends after an error. Its memory grows with
    /// the number of solutions taken.
    pub fn solutions(&self, puzzle: &Puzzle) -> impl Iterator<Item = Result<Grid, Error>> + use<> {
        let (solver, puzzle, mut seen) =
            (search::Solver::auto(self.budget), puzzle.clone(), HashSet::new());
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

    /// The puzzle's grade, as `sudoku-fill --grade` gives it.
    pub fn grade(&self, puzzle: &Puzzle) -> Result<Grade, Error> {
        let (puzzle, mut reasoner) = (puzzle.view(), Reasoner::default());
        grade_deduced(
            puzzle,
            reasoner.fill(puzzle, Rules::Advanced, Controls::default()),
            self.budget,
        )
    }

    /// The rating of an ordinary 9×9 on Sudoku Explainer's scale, such as 7.2. It fails with
    /// [`ErrorKind::NotUnique`] unless the puzzle has exactly one solution.
    ///
    /// ```
    /// let line = "4.8...5.........36...9..4..2..87.....34.....8....6..14..1..7.2..29........76.8...";
    /// assert!(sudoku_core::Solver::new().rate(&line.parse()?)? >= 1.2);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn rate(&self, puzzle: &Puzzle) -> Result<f64, Error> {
        let (classic, mut rater) = (Classic::of(puzzle.view())?, Rater::default());
        if self.count(puzzle, 2)? != 1 {
            return Err(Error::new(
                ErrorKind::NotUnique,
                "only a puzzle with one solution has a rating",
            ));
        }
        rater.load(classic, true, self.budget);
        while rater.step()?.is_some() {}
        Ok(rater.ratings().ok_or(Limit::Effort)?.rating.into())
    }

    /// The steps that the next placement needs, ending with it; none if the rules force no cell.
    /// It fails with [`ErrorKind::NotUnique`] if the puzzle has no solution.
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Vec<Step>, Error> {
        let (puzzle, topology) = (puzzle.view(), puzzle.view().topology());
        match find_hint(puzzle, self.budget, &mut Rater::default(), &mut Reasoner::default())? {
            Hint::Steps(steps) => Ok(steps.iter().map(|step| Step::new(&topology, step)).collect()),
            Hint::Suspects(_) => {
                Err(Error::new(ErrorKind::NotUnique, "the puzzle has no solution"))
            }
        }
    }
}

fn check_searchable(puzzle: &Puzzle) -> Result<(), Error> {
    check_size_limit(puzzle.grid().shape().size(), MAX_SEARCH_SIZE)
}

fn solution(puzzle: &Puzzle, cells: &[u16]) -> Grid {
    Grid { shape: puzzle.grid().shape(), cells: cells.to_vec() }
}
