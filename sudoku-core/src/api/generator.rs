//! Series of puzzles.

use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use crate::generate::{CluePattern, Generated, NewRules, Request, Revision, Series, Symmetry};
use crate::logic::Rating;
use crate::model::Shape;
use crate::search::Difficulty;
use crate::support::{Budget, Error};

/// Makes an endless series of puzzles that each have exactly one solution, as `sudoku-gen` does.
///
/// What a seed generates is fixed within one version of this crate only.
///
/// ```
/// use sudoku_core::{Difficulty, Filler, Generator, Grade, Shape};
///
/// let generator = Generator::new(Shape::CLASSIC).variant("diagonal")?.seed(7);
/// for puzzle in generator.difficulty(Difficulty::Medium).puzzles()?.take(3) {
///     assert_eq!(Filler::new().grade(&puzzle?)?.grade, Grade::Unique(Difficulty::Medium));
/// }
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    request: Request,
    revision: Option<(Revision, Puzzle)>,
    seed: u64,
    budget: Budget,
}

impl Generator {
    /// Ordinary puzzles of any difficulty, from seed 0, with no limit on the effort.
    ///
    /// ```
    /// use sudoku_core::{Generator, Puzzle, Shape};
    ///
    /// let puzzle = Generator::new(Shape::with_boxes(2, 3)?).puzzles()?.next().unwrap()?;
    /// assert!(puzzle.to_string().starts_with("@box=2x3 "));
    /// assert_eq!(puzzle.to_string().parse::<Puzzle>()?, puzzle);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn new(shape: Shape) -> Self {
        Self {
            request: Request::new(shape, None).stating_boxes(),
            revision: None,
            seed: 0,
            budget: Budget::default(),
        }
    }

    /// Puzzles that keep the clues, the rules and the marks of a draft, and add clues.
    ///
    /// ```
    /// let draft = "12......3.......".parse()?;
    /// let puzzle = sudoku_core::Generator::completing(&draft).puzzles()?.next().unwrap()?;
    /// assert_eq!(puzzle.grid().get(2, 0), Some(3));
    /// assert_eq!(sudoku_core::Solver::new().count(&puzzle, 2)?, 1);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn completing(draft: &Puzzle) -> Self {
        let revision = Some((Revision::Complete, draft.clone()));
        Self { revision, ..Self::new(draft.grid().shape()) }
    }

    /// Puzzles that have the one solution of a puzzle or a full grid, and only some of its clues.
    pub fn reducing(puzzle: &Puzzle) -> Self {
        let revision = Some((Revision::Reduce, puzzle.clone()));
        Self { revision, ..Self::new(puzzle.grid().shape()) }
    }

    /// Asks for rules such as `killer,diagonal`, in the words of `sudoku-gen --variant`.
    ///
    /// # Errors
    /// If a word is unknown or does not fit the size, or the puzzles come from another.
    pub fn variant(mut self, words: &str) -> Result<Self, Error> {
        self.check_is_new("rules")?;
        let usual = self.request.shape;
        let Request { shape, variant, is_jigsaw, is_killer, .. } =
            words.parse::<NewRules>()?.request(usual.size(), Some(usual))?;
        self.request = Request { shape, variant, is_jigsaw, is_killer, ..self.request };
        Ok(self)
    }

    /// Asks for clues exactly where a drawing has anything but `.` or `0`.
    ///
    /// ```
    /// let generator = sudoku_core::Generator::new(sudoku_core::Shape::square(4)?);
    /// let puzzle = generator.pattern("x..x\n.x..\n..x.\nx...")?.puzzles()?.next().unwrap()?;
    /// assert_eq!(puzzle.to_string().replace(char::is_numeric, "x"), "x..x.x....x.x...");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the drawing is no square of the board's size, or the puzzles come from another.
    pub fn pattern(mut self, drawing: &str) -> Result<Self, Error> {
        self.check_is_new("clues")?;
        let (pattern, shape) = (CluePattern::read(drawing)?, self.request.shape);
        if pattern.size() != shape.size() {
            return Err(Error::malformed(format!("the pattern is not that of a {shape}")));
        }
        self.request.pattern = Some(pattern);
        Ok(self)
    }

    /// Asks for exactly this grade.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.request.difficulty = Some(difficulty);
        self
    }

    /// Asks for a [rating](crate::Ratings::rating) within this range, to the nearest tenth.
    pub fn rating(mut self, range: RangeInclusive<f64>) -> Self {
        let nearest = |rating: &f64| Rating::from_tenths((rating * 10.0).round() as u8);
        self.request.rating = Some(nearest(range.start())..=nearest(range.end()));
        self
    }

    /// Asks for a number of clues within this range.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = clues;
        self
    }

    /// Asks for a symmetry of the clues.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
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
        let Self { request, revision, seed, budget } = self;
        let series = match revision {
            None => Series::new(request, seed, budget)?,
            Some((how, given)) => Series::revising(request, how, given.view(), seed, budget)?,
        };
        let mut next = Some(0_u64);
        // Puzzles are quicker to make together, but whoever takes one should not pay for many.
        let batch = move || {
            let first = next.take()?;
            let end = first + first.clamp(1, series.batch_size());
            let made: Vec<_> = series.puzzles(first..end).collect();
            next = made.iter().all(Result::is_ok).then_some(end);
            Some(made)
        };
        let puzzle = |made: Generated| Puzzle::from(made.view());
        Ok(std::iter::from_fn(batch).flatten().map(move |made| Ok(puzzle(made?))))
    }

    fn check_is_new(&self, what: &str) -> Result<(), Error> {
        let refusal = format!("a puzzle that is completed or reduced has its own {what}");
        if self.revision.is_none() { Ok(()) } else { Err(Error::unsupported(refusal)) }
    }
}
