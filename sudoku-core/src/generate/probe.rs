//! The questions that the generator asks of the engines.
//!
//! A brief search is limited by effort and never by time, so that a seed gives the same puzzle on
//! any machine. Running out of time ends the whole series.

use itertools::Itertools;

use crate::model::{Candidates, GridView, PuzzleView, Shape};
use crate::search::cdcl;
use crate::search::dlx::Dlx;
use crate::search::outcome::Collector;
use crate::search::searcher::{Keep, Searcher};
use crate::search::variant::{self, Effort};
use crate::support::{Budget, Deadline, Limit, Meter, Random};

/// The guesses of a brief search.
pub(super) const BRIEF: u64 = 20_000;
/// The steps of a brief local search.
const STEPS_PER_CELL: usize = 1000;

/// What a brief search found.
#[derive(PartialEq)]
pub(super) enum Answer {
    Solution(Vec<u16>),
    NoSolution,
    Unknown,
}

impl Answer {
    fn of(ending: Result<Option<Vec<u16>>, Limit>) -> Result<Self, Limit> {
        match ending {
            Ok(found) => Ok(found.map_or(Self::NoSolution, Self::Solution)),
            Err(Limit::Effort | Limit::Checks) => Ok(Self::Unknown),
            Err(Limit::Time) => Err(Limit::Time),
        }
    }

    pub(super) fn solution(self) -> Option<Vec<u16>> {
        if let Self::Solution(cells) = self { Some(cells) } else { None }
    }
}

/// The engines, and the time that is left for one puzzle.
pub(super) struct Probe {
    pub(super) deadline: Deadline,
}

impl Probe {
    pub(super) fn start(budget: Budget) -> Self {
        Self { deadline: budget.deadline() }
    }

    /// How many puzzles on this board are best counted at once.
    pub(super) fn chunk_size(board: PuzzleView<'_>) -> usize {
        if board.shape() == Shape::CLASSIC && board.ordinary().is_some() { 128 } else { 1 }
    }

    /// The number of solutions, up to `wanted`, of each of `trials` under the rules of `board`.
    pub(super) fn count(
        &self,
        board: PuzzleView<'_>,
        trials: &[Vec<u16>],
        wanted: u64,
        mut keep: Option<Keep<'_>>,
    ) -> Result<Vec<u64>, Limit> {
        let mut counts = Vec::with_capacity(trials.len());
        for chunk in trials.chunks(Self::chunk_size(board)) {
            let searcher = Searcher::auto(self.deadline.left()?);
            let puzzles = chunk.iter().map(|cells| board.with_cells(cells)).collect_vec();
            let first = counts.len();
            let mut keep =
                keep.as_mut().map(|keep| move |at, cells: &[u16]| keep(first + at, cells));
            for tally in searcher.count(&puzzles, wanted, keep.as_mut().map(|keep| keep as _)) {
                counts.push(tally.finished()?);
            }
        }
        Ok(counts)
    }

    /// Up to `wanted` solutions, whatever it takes.
    pub(super) fn solutions(
        &self,
        puzzle: PuzzleView<'_>,
        wanted: u64,
    ) -> Result<Vec<Vec<u16>>, Limit> {
        let mut found = Vec::new();
        let (tally, _) =
            Searcher::auto(self.deadline.left()?)
                .search(puzzle, wanted, None, &mut |cells| found.push(cells.to_vec()));
        tally.finished().map(|_| found)
    }

    /// A brief search for a random solution.
    pub(super) fn random_solution(
        &self,
        puzzle: PuzzleView<'_>,
        random: &mut Random,
    ) -> Result<Answer, Limit> {
        let size = puzzle.shape().size();
        // Local search always fills an empty ordinary board, and nothing else fills a large one.
        let is_sure = puzzle.ordinary().is_some() && puzzle.grid.clues() == 0;
        if size <= 16 && !is_sure || !puzzle.only_differs() {
            return Answer::of(variant::fill_at_random(puzzle, random, self.effort(BRIEF)));
        }
        let cells = match size {
            ..=64 => self.local_search::<1>(puzzle, is_sure, random.fork()),
            _ => self.local_search::<2>(puzzle, is_sure, random.fork()),
        };
        Answer::of(cells.map(Some))
    }

    fn local_search<const WORDS: usize>(
        &self,
        puzzle: PuzzleView<'_>,
        is_sure: bool,
        random: Random,
    ) -> Result<Vec<u16>, Limit> {
        let board = Candidates::<WORDS>::new(puzzle);
        let steps = if is_sure { usize::MAX } else { STEPS_PER_CELL * puzzle.grid.cells.len() };
        cdcl::fill_at_random(&board, random, steps, self.deadline)
    }

    /// A search within `max_guesses` for a solution other than `known`.
    pub(super) fn other_solution(
        &self,
        puzzle: PuzzleView<'_>,
        known: &[u16],
        max_guesses: u64,
    ) -> Result<Answer, Limit> {
        let found = variant::find(puzzle, 2, self.effort(max_guesses));
        Answer::of(found.map(|found| found.into_iter().find(|cells| cells != known)))
    }

    /// Whether a puzzle is shown to have no solution within `max_guesses`.
    pub(super) fn refutes(&self, puzzle: PuzzleView<'_>, max_guesses: u64) -> Result<bool, Limit> {
        let found = variant::find(puzzle, 1, self.effort(max_guesses));
        Ok(Answer::of(found.map(|mut found| found.pop()))? == Answer::NoSolution)
    }

    /// A search by dancing links, which is brief above 9×9.
    pub(super) fn dancing_links(
        &self,
        puzzle: GridView<'_>,
        forbidden: Option<(usize, u16)>,
        random: Option<&mut Random>,
    ) -> Result<Answer, Limit> {
        let size = puzzle.shape.size() as u64;
        // A search without a wrong turn makes about 3 × size³ link updates.
        let updates = (size > 9).then_some(40 * size.pow(3));
        let mut solution = None;
        let mut keep = |cells: &[u16]| solution = Some(cells.to_vec());
        let mut dlx =
            Dlx::new(puzzle.shape, forbidden, random, Meter::until(self.deadline, updates));
        let ending = dlx.search(puzzle, &mut Collector::new(1, &mut keep));
        Answer::of(ending.map(|()| solution))
    }

    fn effort(&self, max_guesses: u64) -> Effort {
        Effort { max_guesses, deadline: self.deadline }
    }
}
