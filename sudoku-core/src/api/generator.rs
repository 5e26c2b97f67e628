//! Series of puzzles.

use std::ops::{Range, RangeInclusive};

use crate::generate::{
    CluePattern, Flaw, Generated, MAX_MINIMAL_SIZE, Request, RequestedVariant, Revision, Series,
    Symmetry,
};
use crate::logic::{Rating, Technique};
use crate::model::{Grid, MAX_SEARCH_SIZE, Puzzle, Shape};
use crate::search::Difficulty;
use crate::support::{Budget, Error, quoted};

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
    /// Above this size, a puzzle may keep some spare clues.
    pub const MAX_MINIMAL_SIZE: usize = MAX_MINIMAL_SIZE;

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
            request: Request::new(shape, None),
            revision: None,
            seed: 0,
            budget: Budget::default(),
        }
    }

    /// Puzzles of `size` with the rules of `words`, as for [`variant`](Self::variant). The board
    /// has `boxes`, or what the words say, or else the squarest boxes.
    ///
    /// # Errors
    /// If the size is not from 4 to 100, or no board suits all three.
    pub fn with_rules(size: usize, boxes: Option<Shape>, words: &str) -> Result<Self, Error> {
        let refuse = |reason: String| Err(Error::unsupported(reason));
        if !(4..=MAX_SEARCH_SIZE).contains(&size) {
            return refuse(format!("sizes go from 4 to {MAX_SEARCH_SIZE}, and this is {size}"));
        }
        let (rules, usual) =
            (words.parse::<RequestedVariant>()?, boxes.or_else(|| Shape::squarest(size)));
        if usual.is_none() && !rules.divide_board() {
            return refuse(format!(
                "no boxes divide a {size}×{size}; use the variant jigsaw or latin"
            ));
        }
        let request = rules.request(size, usual)?;
        let has_boxes = request.variant.as_ref().is_none_or(|own| own.has_boxes());
        if boxes.is_some_and(|boxes| boxes != request.shape || boxes.size() != size || !has_boxes) {
            return refuse("the boxes and the variant disagree".into());
        }
        Ok(Self { request, ..Self::new(Shape::CLASSIC) })
    }

    /// The size that the boxes or the regions among `words` imply, if there are any.
    ///
    /// # Errors
    /// If a word is unknown or malformed.
    pub fn size_of_variant(words: &str) -> Result<Option<usize>, Error> {
        Ok(words.parse::<RequestedVariant>()?.fixed.size())
    }

    /// The number of rows of a drawing for [`pattern`](Self::pattern).
    ///
    /// # Errors
    /// If it is no square.
    pub fn size_of_pattern(drawing: &str) -> Result<usize, Error> {
        Ok(CluePattern::read(drawing)?.size())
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
        let Request { shape, variant, is_jigsaw, kinds, .. } =
            words.parse::<RequestedVariant>()?.request(usual.size(), Some(usual))?;
        self.request = Request { shape, variant, is_jigsaw, kinds, ..self.request };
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

    /// Asks for the [hardest technique](crate::Ratings::hardest), by its name.
    ///
    /// # Errors
    /// If it is not among [`techniques`](Self::techniques).
    pub fn technique(mut self, name: &str) -> Result<Self, Error> {
        let unknown = || Error::malformed(format!("{} is no technique of the scale", quoted(name)));
        let technique = Technique::rated().find(|technique| technique.name() == name);
        self.request.technique = Some(technique.ok_or_else(unknown)?);
        Ok(self)
    }

    /// The names of the techniques that can be asked for, easiest first.
    pub fn techniques() -> impl Iterator<Item = &'static str> {
        Technique::rated().map(Technique::name)
    }

    /// Asks for full grids that break one kind of rule, to test a verifier with.
    ///
    /// # Errors
    /// If the grids have a variant or come from another, or their boxes allow no such flaw.
    pub fn flaw(mut self, flaw: Flaw) -> Result<Self, Error> {
        self.check_is_new("cells")?;
        flaw.check(self.request.shape)?;
        self.request.flaw = Some(flaw);
        Ok(self.full())
    }

    /// Asks for finished grids.
    pub fn full(self) -> Self {
        let cells = self.request.shape.cell_count();
        self.clues(cells..=cells)
    }

    /// Makes dancing links build the grids and prove the puzzles unique.
    pub fn dancing_links(mut self, uses_dlx: bool) -> Self {
        self.request.uses_dlx = uses_dlx;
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
        let series = self.series()?;
        let mut next = Some(0_u64);
        // Puzzles are quicker to make together, but whoever takes one should not pay for many.
        let batch = move || {
            let first = next.take()?;
            let end = first + first.clamp(1, series.batch_size());
            let made: Vec<_> = series.puzzles(first..end).collect();
            next = made.iter().all(Result::is_ok).then_some(end);
            Some(made)
        };
        Ok(std::iter::from_fn(batch).flatten().map(|made| Ok(made?.0)))
    }

    /// The same series by number, for several threads or machines to share.
    ///
    /// # Errors
    /// As for [`puzzles`](Self::puzzles).
    pub fn series(self) -> Result<PuzzleSeries, Error> {
        let Self { request, revision, seed, budget } = self;
        let shape = revision.as_ref().map_or(request.shape, |(_, given)| given.grid.shape);
        if request.flaw.is_some()
            && !(request.is_ordinary() && *request.clues.start() == shape.cell_count())
        {
            return Err(Error::unsupported("only full, ordinary grids get a flaw"));
        }
        let series = match revision {
            None => Series::new(request, seed, budget)?,
            Some((how, given)) => Series::revising(request, how, given.view(), seed, budget)?,
        };
        Ok(PuzzleSeries { series, shape })
    }

    fn check_is_new(&self, what: &str) -> Result<(), Error> {
        let refusal = format!("a puzzle that is completed or reduced has its own {what}");
        if self.revision.is_none() { Ok(()) } else { Err(Error::unsupported(refusal)) }
    }
}

/// The numbered puzzles of a [`Generator`]. Each is the same whichever others are made with it.
#[derive(Debug)]
pub struct PuzzleSeries {
    series: Series,
    shape: Shape,
}

impl PuzzleSeries {
    /// The dimensions of its boards.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many puzzles are best asked for at once.
    pub fn batch_size(&self) -> u64 {
        self.series.batch_size()
    }

    /// The puzzles with these numbers, from 0, each with its solution. After one for which the
    /// budget runs out, there are no more.
    pub fn puzzles(
        &self,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = Result<(Puzzle, Grid), Error>> {
        self.series.puzzles(numbers).map(|made| {
            let Generated { puzzle, solution, variant, marks } = made?;
            Ok((Puzzle { variant, marks, ..Puzzle::bare(puzzle) }, solution))
        })
    }
}
