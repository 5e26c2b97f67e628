//! Picks an engine for each puzzle.

use crate::logic::{Controls, Technique, deduce};
use crate::model::{Candidates, Grid, MAX_SEARCH_SIZE, PuzzleView, Shape, check_size_limit};
use crate::search::csp::{self, Strategy};
use crate::search::dlx::Dlx;
use crate::search::outcome::{Collector, Counters, Observer, Outcome, Tally};
use crate::search::simd::{self, Goal, Task};
use crate::search::{cdcl, variant};
use crate::support::{Budget, Deadline, Error, Limit, Meter};

/// Above this size, clause learning is better for the variants that it knows.
const MAX_VARIANT_ENGINE_SIZE: usize = 16;
/// The tally of a puzzle that is left for another engine.
const UNDECIDED: Tally = Tally { solutions: 0, gave_up: Some(Limit::Effort) };

/// Finds a solution with the fastest engine for the size.
///
/// Which of several solutions comes first is fixed within one version of this crate only.
///
/// # Errors
/// If the board is larger than 100×100.
pub fn solve(puzzle: &Grid, budget: Budget) -> Result<Outcome, Error> {
    check_size_limit(puzzle.shape.size(), MAX_SEARCH_SIZE)?;
    let mut solution = None;
    let mut keep =
        |cells: &[u16]| solution = Some(Grid { shape: puzzle.shape, cells: cells.to_vec() });
    let (tally, _) = Searcher::auto(budget).search(PuzzleView::of(puzzle), 1, None, &mut keep);
    let without = if tally.gave_up.is_some() { Outcome::GaveUp } else { Outcome::Unsolvable };
    Ok(solution.map_or(without, Outcome::Solved))
}

/// Counts the solutions, up to `limit`. A limit of 2 tells whether a puzzle is unique.
///
/// # Errors
/// If the board is larger than 100×100, or with
/// [`ErrorKind::GaveUp`](crate::ErrorKind::GaveUp) if the budget runs out.
pub fn count_solutions(puzzle: &Grid, limit: u64, budget: Budget) -> Result<u64, Error> {
    count_up_to(PuzzleView::of(puzzle), limit, budget)
}

/// The same, under the puzzle's own rules and marks.
pub(crate) fn count_up_to(
    puzzle: PuzzleView<'_>,
    limit: u64,
    budget: Budget,
) -> Result<u64, Error> {
    check_size_limit(puzzle.shape().size(), MAX_SEARCH_SIZE)?;
    if limit == 0 {
        return Ok(0);
    }
    Ok(Searcher::auto(budget).count(&[puzzle], limit, None)[0].finished()?)
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// The fastest engine for the size.
    Auto,
    /// Textbook backtracking.
    Backtracking(Strategy),
    /// Dancing links.
    Dlx,
    /// Local search. It finds one solution at most, and proves nothing.
    MinConflicts {
        /// Decides the random choices.
        seed: u64,
    },
}

/// An algorithm, and what it may spend on each puzzle. Boards must be 100×100 or smaller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searcher {
    /// The way to search.
    pub(crate) algorithm: Algorithm,
    /// The limits for each puzzle.
    pub(crate) budget: Budget,
}

/// Takes the index of a puzzle, and a solution of it.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(usize, &[u16]);

impl Searcher {
    pub(crate) fn auto(budget: Budget) -> Self {
        Self { algorithm: Algorithm::Auto, budget }
    }

    /// Refuses a puzzle whose rules the algorithm cannot honour. A search of one gives up at once.
    pub(crate) fn check(&self, puzzle: PuzzleView<'_>) -> Result<(), Error> {
        match self.algorithm {
            Algorithm::Auto => Ok(()),
            Algorithm::Backtracking(_) => csp::check_only_differs(puzzle, "textbook backtracking"),
            Algorithm::Dlx => csp::check_only_differs(puzzle, "dancing links"),
            Algorithm::MinConflicts { .. } => csp::check_only_differs(puzzle, "min-conflicts"),
        }
    }

    /// Hands `visit` up to `wanted` solutions of one puzzle, always in the same order.
    pub(crate) fn search(
        &self,
        puzzle: PuzzleView<'_>,
        wanted: u64,
        observer: Option<Observer<'_>>,
        visit: &mut dyn FnMut(&[u16]),
    ) -> (Tally, Counters) {
        if let Some(task) = self.task(puzzle) {
            let goal = self.goal(wanted, wanted, true);
            let visit = &mut |_, cells: &[u16; 81]| visit(cells);
            let tally = simd::search_marked(&[task], &[puzzle.marks], goal, visit)[0];
            if !is_undecided(&tally) {
                return (tally, Counters::default());
            }
        }
        self.search_alone(puzzle, wanted, observer, visit)
    }

    /// Counts the solutions of many puzzles, each up to `wanted`, and hands `keep` one of each.
    /// That one is always the same if it is the only one, or if only one is wanted.
    pub(crate) fn count(
        &self,
        puzzles: &[PuzzleView<'_>],
        wanted: u64,
        mut keep: Option<Keep<'_>>,
    ) -> Vec<Tally> {
        let goal = self.goal(wanted, keep.is_some().into(), wanted == 1 && keep.is_some());
        let mut keep = |index, cells: &[u16]| keep.iter_mut().for_each(|keep| keep(index, cells));
        let mut tallies = vec![UNDECIDED; puzzles.len()];
        self.count_classic(puzzles, goal, &mut tallies, &mut keep);
        if !tallies.iter().any(is_undecided) {
            return tallies;
        }
        self.count_easy(puzzles, &mut tallies, &mut keep);
        for (index, tally) in
            tallies.iter_mut().enumerate().filter(|(_, tally)| is_undecided(tally))
        {
            let mut is_first = true;
            let mut visit = |cells: &[u16]| {
                if std::mem::take(&mut is_first) {
                    keep(index, cells);
                }
            };
            *tally = self.search_alone(puzzles[index], wanted, None, &mut visit).0;
        }
        tallies
    }

    /// Decides those that the 9×9 engine can.
    fn count_classic(
        &self,
        puzzles: &[PuzzleView<'_>],
        goal: Goal,
        tallies: &mut [Tally],
        keep: &mut impl FnMut(usize, &[u16]),
    ) {
        let (indices, tasks): (Vec<usize>, Vec<Task<'_>>) = (0..puzzles.len())
            .filter_map(|index| Some((index, self.task(puzzles[index])?)))
            .unzip();
        let mut marks = Vec::new();
        if puzzles.iter().any(|puzzle| puzzle.marks.is_some()) {
            marks.extend(indices.iter().map(|&index| puzzles[index].marks));
        }
        let visit = &mut |task: usize, cells: &[u16; 81]| keep(indices[task], cells);
        let found = simd::search_marked(&tasks, &marks, goal, visit);
        indices.iter().zip(found).for_each(|(&index, tally)| tallies[index] = tally);
    }

    /// Decides those that need no guess, where several in a row have one board.
    fn count_easy(
        &self,
        puzzles: &[PuzzleView<'_>],
        tallies: &mut [Tally],
        keep: &mut impl FnMut(usize, &[u16]),
    ) {
        let mut first = 0;
        for run in puzzles.chunk_by(|a, b| a.shape() == b.shape() && a.variant == b.variant) {
            if self.algorithm == Algorithm::Auto
                && run.len() > 1
                && run[0].shape().size() <= MAX_VARIANT_ENGINE_SIZE
                && self.task(run[0]).is_none()
            {
                variant::solve_easy(run, |index, solution| {
                    tallies[first + index] =
                        Tally { solutions: solution.is_some().into(), gave_up: None };
                    solution.into_iter().for_each(|cells| keep(first + index, cells));
                });
            }
            first += run.len();
        }
    }

    /// The puzzle for the 9×9 engine, if that is the one to search it.
    fn task<'a>(&self, puzzle: PuzzleView<'a>) -> Option<Task<'a>> {
        if self.algorithm != Algorithm::Auto || puzzle.shape() != Shape::CLASSIC {
            return None;
        }
        let grid = puzzle.without_marks().ordinary()?.grid();
        Some(Task { cells: grid.cells.try_into().ok()?, forbidden: None })
    }

    fn goal(&self, wanted: u64, visited: u64, in_order: bool) -> Goal {
        Goal { wanted, visited, in_order, may_give_up: true, budget: self.budget }
    }

    /// Any engine but the one for 9×9 boards.
    fn search_alone(
        &self,
        puzzle: PuzzleView<'_>,
        wanted: u64,
        observer: Option<Observer<'_>>,
        visit: &mut dyn FnMut(&[u16]),
    ) -> (Tally, Counters) {
        let (meter, mut solutions) = (Meter::start(&self.budget), Collector::new(wanted, visit));
        let (ending, counters) = match self.algorithm {
            Algorithm::Auto => (
                search_by_size(puzzle, self.budget.deadline(), &mut solutions),
                Counters::default(),
            ),
            _ if self.check(puzzle).is_err() => (Err(Limit::Effort), Counters::default()),
            // No search looks at a constraint between two givens.
            algorithm if puzzle.clashes().next().is_some() => {
                let backtracks =
                    (!matches!(algorithm, Algorithm::MinConflicts { .. })).then_some(0);
                (Ok(()), Counters { checks: Some(0), nodes: Some(0), backtracks })
            }
            Algorithm::Backtracking(strategy) => {
                csp::backtrack(puzzle, strategy, meter, observer, &mut solutions)
            }
            Algorithm::MinConflicts { seed } => {
                csp::min_conflicts(puzzle, seed, meter, observer, &mut solutions)
            }
            Algorithm::Dlx => {
                let mut dlx = Dlx::for_puzzle(puzzle, meter).observed_by(observer);
                (dlx.search(puzzle.grid, &mut solutions), dlx.counters())
            }
        };
        (solutions.tally(ending), counters)
    }
}

fn is_undecided(tally: &Tally) -> bool {
    tally.gave_up == UNDECIDED.gave_up
}

/// Searches with the engine that suits the size and the rules.
fn search_by_size(
    puzzle: PuzzleView<'_>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let size = puzzle.shape().size();
    match puzzle.unusual_rules() {
        Some(rules) if size <= MAX_VARIANT_ENGINE_SIZE || !rules.only_differs() => {
            variant::solve(puzzle, variant::Effort::unlimited(deadline), solutions)
        }
        _ if size <= 64 => deduce_then_learn::<1>(puzzle, deadline, solutions),
        _ => deduce_then_learn::<2>(puzzle, deadline, solutions),
    }
}

/// Singles and locked candidates finish an easy board before the learning engine is set up.
fn deduce_then_learn<const WORDS: usize>(
    puzzle: PuzzleView<'_>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let mut board = Candidates::<WORDS>::new(puzzle);
    if deduce(&mut board, Technique::Claiming, Controls::default()).contradiction.is_some() {
        return Ok(());
    }
    if board.is_full() {
        solutions.accept(board.grid().cells);
        return Ok(());
    }
    cdcl::solve(&board, deadline, solutions)
}
