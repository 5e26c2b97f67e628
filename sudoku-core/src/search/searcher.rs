//! Picks an engine for each puzzle.

use crate::logic::{Controls, Technique, deduce};
use crate::model::{Candidates, Grid, MAX_SEARCH_SIZE, PuzzleView, Shape, check_size_limit};
use crate::search::csp::{self, Strategy};
use crate::search::dlx::Dlx;
use crate::search::outcome::{Collector, Counters, Observer, Outcome, Tally};
use crate::search::simd::{self, Goal, State, Task, Unexplored};
use crate::search::{cdcl, turns, variant};
use crate::support::{Budget, Deadline, Error, Limit, Meter};

/// Above this size, clause learning is better for the variants that it knows.
const MAX_VARIANT_ENGINE_SIZE: usize = 16;
/// After this many guesses a 9×9 leaves its batch, and has all the lanes to itself.
const GUESSES_IN_BATCH: u64 = 512;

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
    /// How many threads may share the count of one puzzle.
    pub(crate) threads: usize,
}

/// Takes the index of a puzzle, and a solution of it.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(usize, &[u16]);

impl Searcher {
    pub(crate) fn auto(budget: Budget) -> Self {
        Self { algorithm: Algorithm::Auto, budget, threads: 1 }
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
        let state = self.task(puzzle).and_then(|task| {
            simd::search(&[task], goal(wanted, wanted, true), &mut |_, cells| visit(cells)).pop()
        });
        match state.as_ref().and_then(State::tally) {
            Some(tally) => (tally, Counters::default()),
            None => self.finish(puzzle, state, observer, Collector::new(wanted, visit)),
        }
    }

    /// Counts the solutions of many puzzles, each up to `wanted`, and hands `keep` one of each.
    /// That one is always the same if it is the only one, or if only one is wanted.
    pub(crate) fn count(
        &self,
        puzzles: &[PuzzleView<'_>],
        wanted: u64,
        mut keep: Option<Keep<'_>>,
    ) -> Vec<Tally> {
        let goal = goal(wanted, keep.is_some().into(), wanted == 1 && keep.is_some());
        let threads = if goal.in_order { 1 } else { self.threads };
        let mut keep = |index, cells: &[u16]| keep.iter_mut().for_each(|keep| keep(index, cells));
        let mut states = self.start_classic(puzzles, goal, &mut keep);
        if states.iter().any(Option::is_none) {
            self.start_easy(puzzles, &mut states, &mut keep);
        }
        let finish = |(index, state): (usize, Option<State>)| {
            state.as_ref().and_then(State::tally).unwrap_or_else(|| {
                let visit = &mut |cells: &[u16]| keep(index, cells);
                let solutions = Collector::counting(wanted, threads, visit);
                self.finish(puzzles[index], state, None, solutions).0
            })
        };
        states.into_iter().enumerate().map(finish).collect()
    }

    /// Searches together those that suit the 9×9 engine.
    fn start_classic(
        &self,
        puzzles: &[PuzzleView<'_>],
        goal: Goal,
        keep: &mut impl FnMut(usize, &[u16]),
    ) -> Vec<Option<State>> {
        let (indices, tasks): (Vec<usize>, Vec<Task<'_>>) = (0..puzzles.len())
            .filter_map(|index| Some((index, self.task(puzzles[index])?)))
            .unzip();
        let found = simd::search(&tasks, goal, &mut |task, cells| keep(indices[task], cells));
        let mut states = vec![None; puzzles.len()];
        indices.iter().zip(found).for_each(|(&index, state)| states[index] = Some(state));
        states
    }

    /// Decides the others that need no guess, where several in a row have one board.
    fn start_easy(
        &self,
        puzzles: &[PuzzleView<'_>],
        states: &mut [Option<State>],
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
                    states[first + index] = Some(State::finished(solution.is_some().into()));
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
        Some(Task { marks: puzzle.marks, ..Task::of(grid.cells.try_into().ok()?) })
    }

    /// Searches one puzzle to the end, from where the 9×9 engine has left it if that has begun.
    fn finish(
        &self,
        puzzle: PuzzleView<'_>,
        state: Option<State>,
        observer: Option<Observer<'_>>,
        mut solutions: Collector<'_>,
    ) -> (Tally, Counters) {
        let meter = Meter::start(&self.budget);
        let (ending, counters) = match self.algorithm {
            Algorithm::Auto => (
                search_by_size(puzzle, state, self.budget.deadline(), &mut solutions),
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

fn goal(wanted: u64, visited: u64, in_order: bool) -> Goal {
    Goal { wanted, visited, in_order, guesses: GUESSES_IN_BATCH }
}

/// Searches with the engine that suits the size and the rules.
fn search_by_size(
    puzzle: PuzzleView<'_>,
    state: Option<State>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    if let Some(state) = state {
        solutions.add(state.solutions);
        return turns::finish(puzzle, Unexplored::of(state), deadline, solutions);
    }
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
