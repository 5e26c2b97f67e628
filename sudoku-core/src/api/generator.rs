//! Series of puzzles.

use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use crate::generate::{self, Request};
use crate::model::{self, Shape};
use crate::search::Difficulty;
use crate::support::{Budget, Error};

/// Makes an endless series of puzzles that each have exactly one solution.
///
/// What a seed generates is fixed within one version of this crate only.
///
/// ```
/// use sudoku_core::{Difficulty, Generator, Grade, Shape, Solver};
///
/// let generator = Generator::new(Shape::CLASSIC).difficulty(Difficulty::Medium).seed(7);
/// for puzzle in generator.puzzles()?.take(3) {
///     assert_eq!(Solver::new().grade(&puzzle?)?, Grade::Unique(Difficulty::Medium));
/// }
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    request: Request,
    seed: u64,
    budget: Budget,
}

impl Generator {
    /// Ordinary puzzles of any difficulty, from seed 0, with no limit on the effort.
    pub fn new(shape: Shape) -> Self {
        Self { request: Request::new(shape, None), seed: 0, budget: Budget::default() }
    }

    /// Asks for exactly this grade.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.request.difficulty = Some(difficulty);
        self
    }

    /// Asks for a number of clues within this range.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = clues;
        self
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits the effort for each puzzle.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The series. It ends after a puzzle for which the budget runs out.
    ///
    /// # Errors
    /// If no such puzzle can exist, or the size is not from 4 to 100.
    pub fn puzzles(self) -> Result<impl Iterator<Item = Result<Puzzle, Error>>, Error> {
        let series = generate::Generator::new(self.request, self.seed, self.budget)?;
        let mut next = Some(0_u64);
        // Puzzles are quicker to make together, but whoever takes one should not pay for many.
        let batch = move || {
            let first = next.take()?;
            let end = first + first.clamp(1, series.batch_size());
            let made: Vec<_> = series.puzzles(first..end).collect();
            next = made.iter().all(Result::is_ok).then_some(end);
            Some(made)
        };
        let puzzle = |made: generate::Generated| Puzzle::new(model::Puzzle::bare(made.puzzle));
        Ok(std::iter::from_fn(batch).flatten().map(move |made| Ok(puzzle(made?))))
    }
}
