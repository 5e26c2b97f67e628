//! Logic without guessing: filling, grading, rating and hinting.

use super::hint::Hint;
use super::step::Step;
use crate::logic::{
    Classic, Controls, Deduced, Explanation, Rater, Rating, Reasoner, Rules, Technique,
    classic_hint, general_hint,
};
use crate::model::{MAX_MARKED_SIZE, MAX_SEARCH_SIZE, Puzzle, PuzzleView};
use crate::search::clues::suspect_cells;
use crate::search::{Difficulty, Grade, count_up_to, grade_classics, grade_deduced};
use crate::support::{Budget, Error, Limit};

/// Fills, grades, rates and hints by logic, as `sudoku-fill` does.
///
/// ```
/// use sudoku_core::{Filler, Puzzle, Rules};
///
/// let mut puzzle: Puzzle = "12.....2.34.4...".parse()?;
/// let mut steps = Vec::new();
/// Filler::new().rules(Rules::Pairs).explain(&mut |step| steps.push(step)).fill(&mut puzzle)?;
/// assert_eq!(puzzle.to_string(), "1234341223414123");
/// assert_eq!(steps.iter().filter_map(|step| step.placement()).count(), 10);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
///
/// Every method fails with [`GaveUp`](crate::ErrorKind::GaveUp) if the budget runs out, and fails
/// on a board above 100×100 that it must search.
#[must_use]
pub struct Filler<'a> {
    rules: Rules,
    max_placements: Option<usize>,
    keeps_marks: bool,
    budget: Budget,
    observer: Option<&'a mut dyn FnMut(Step)>,
}

/// A puzzle's grade, and what earns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grading {
    /// The grade.
    pub grade: Grade,
    /// The name of the hardest technique, if the rules finish the puzzle and it has a blank.
    pub hardest: Option<&'static str>,
}

/// A puzzle's place on Sudoku Explainer's scale. A full grid has no steps, and rates 0.0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratings {
    /// ER: the highest rating of any step.
    pub rating: f64,
    /// EP: the highest up to and including the first placement.
    pub pearl: f64,
    /// ED: that of the first step.
    pub diamond: f64,
    /// The name of the technique of the first step that has the highest.
    pub hardest: Option<&'static str>,
}

impl Default for Filler<'_> {
    fn default() -> Self {
        let (rules, budget) = (Rules::Singles, Budget::default());
        Self { rules, max_placements: None, keeps_marks: false, budget, observer: None }
    }
}

impl<'a> Filler<'a> {
    /// It fills by singles, with no limit on its effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the rules of [`fill`](Self::fill).
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Makes [`fill`](Self::fill) stop after so many placements.
    pub fn placements(self, most: usize) -> Self {
        Self { max_placements: Some(most), ..self }
    }

    /// Makes [`fill`](Self::fill) leave the remaining candidates as pencil marks, up to size 35.
    /// It always does on a puzzle that has marks.
    pub fn marks(self, keeps_marks: bool) -> Self {
        Self { keeps_marks, ..self }
    }

    /// Limits the effort for each puzzle.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Hands `observer` each step of filling, grading or rating, as it is taken.
    pub fn explain(self, observer: &'a mut dyn FnMut(Step)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Fills the cells that the rules force.
    ///
    /// # Errors
    /// With [`Unsolvable`](crate::ErrorKind::Unsolvable) at a contradiction. Then the puzzle is as
    /// it was, except that [`Rules::OneMissing`] keeps its placements.
    pub fn fill(&mut self, puzzle: &mut Puzzle) -> Result<(), Error> {
        let view = puzzle.view();
        let has_marks =
            view.marks.is_some() || self.keeps_marks && view.shape().size() <= MAX_MARKED_SIZE;
        if self.rules == Rules::All
            && let Ok(classic) = Classic::of(view)
        {
            let (deadline, mut rater) = (self.budget.deadline(), Rater::default());
            let solutions = count_up_to(view, 2, self.budget)?;
            if solutions == 0 {
                return Err(contradiction(
                    view,
                    Reasoner::default().fill(view, self.rules, Controls::default()),
                ));
            }
            rater.load(classic, solutions == 1, deadline.left()?);
            let ending = self.take_steps(view, &mut rater, self.max_placements);
            puzzle.set_cells(rater.grid().cells);
            puzzle.set_marks(has_marks.then(|| rater.marks()));
            return Ok(ending?);
        }

        let mut reasoner = Reasoner::default();
        let deduced = self.deduce(view, self.rules, self.max_placements, &mut reasoner);
        if deduced.contradiction.is_some() {
            // So that a check can say "complete, but not valid".
            if self.rules == Rules::OneMissing {
                puzzle.set_cells(deduced.grid.cells);
            }
            return Err(contradiction(puzzle.view(), deduced));
        }
        puzzle.set_cells(deduced.grid.cells);
        puzzle.set_marks(has_marks.then(|| reasoner.marks()));
        Ok(())
    }

    /// The puzzle's grade: the weakest rules that finish it.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Result<Grading, Error> {
        let mut reasoner = Reasoner::default();
        let deduced = self.deduce(puzzle.view(), Rules::Advanced, None, &mut reasoner);
        Ok(Grading::new(grade_deduced(puzzle.view(), deduced, self.budget)?, deduced.hardest))
    }

    /// The grade of each puzzle. Many 9×9 boards take much less time together than one by one.
    pub fn grade_all(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Grading, Error>> {
        let quick = match self.observer {
            None => grade_classics(&puzzles.iter().map(Puzzle::view).collect(), self.budget),
            Some(_) => vec![None; puzzles.len()],
        };
        let grading = |(puzzle, quick)| match quick {
            Some((grade, hardest)) => Ok(Grading::new(grade, hardest)),
            None => self.grade(puzzle),
        };
        puzzles.iter().zip(quick).map(grading).collect()
    }

    /// The ratings of an ordinary 9×9, with or without marks.
    ///
    /// ```
    /// let line = ".3.8...2...........6.97.....1..37...75..1..6.9.......1....5.......2...45.7536...8";
    /// let ratings = sudoku_core::Filler::new().rate(&line.parse()?)?;
    /// assert!(ratings.diamond <= ratings.pearl && ratings.pearl <= ratings.rating);
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// On any other board, or unless the puzzle has exactly one solution.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Ratings, Error> {
        let (view, deadline, mut rater) = (puzzle.view(), self.budget.deadline(), Rater::default());
        let classic = Classic::of(view)?;
        Error::unless_unique(count_up_to(view, 2, self.budget)?)?;
        let found = if self.observer.is_some() {
            rater.load(classic, true, deadline.left()?);
            self.take_steps(view, &mut rater, None)?;
            rater.ratings()
        } else {
            rater.rate(classic, Rating::MAX, deadline)?
        };
        let found = found.ok_or(Limit::Effort)?;
        let [rating, pearl, diamond] = [found.rating, found.pearl, found.diamond].map(f64::from);
        Ok(Ratings { rating, pearl, diamond, hardest: found.hardest.map(Technique::name) })
    }

    /// A short way to the next placement, or the entries that may be wrong.
    ///
    /// ```
    /// use sudoku_core::{Filler, Hint};
    ///
    /// let hint = Filler::new().hint(&"12.....2.34.4...".parse()?)?;
    /// assert!(matches!(hint, Hint::Steps(steps) if steps[0].placement().is_some()));
    /// let hint = Filler::new().hint(&"11..............".parse()?)?;
    /// assert!(matches!(hint, Hint::Suspects(cells) if cells == [0, 1]));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, Error> {
        let (view, deadline) = (puzzle.view(), self.budget.deadline());
        // A board too large to search has a solution, as far as the rules can tell.
        let needs_search = view.shape().size() <= MAX_SEARCH_SIZE
            || Filler::new().rules(Rules::Advanced).fill(&mut puzzle.clone()).is_err();
        let classic = Classic::of(view);
        let wanted = if classic.is_ok() { 2 } else { 1 };
        let solutions = if needs_search { count_up_to(view, wanted, self.budget)? } else { 1 };
        if solutions == 0 {
            return Ok(Hint::Suspects(suspect_cells(view, deadline)?));
        }

        let steps = match classic {
            Ok(classic) => classic_hint(classic, solutions == 1, deadline.left()?)?,
            Err(_) => general_hint(view),
        };
        Ok(Hint::Steps(steps.into_iter().map(|step| Step::new(view, step)).collect()))
    }

    /// Applies the techniques of the grades.
    fn deduce<'r>(
        &mut self,
        puzzle: PuzzleView<'_>,
        rules: Rules,
        max_placements: Option<usize>,
        reasoner: &'r mut Reasoner,
    ) -> Deduced<'r> {
        let mut observer = self.observer.as_mut().map(|observer| {
            |step: Explanation<'_>| observer(Step::new(puzzle, step.deduction().clone()))
        });
        let observer = observer.as_mut().map(|observer| observer as _);
        reasoner.fill(puzzle, rules, Controls { max_placements, observer, ..Controls::default() })
    }

    /// Takes the scale's steps until the grid is full, none is left, or enough cells are placed.
    fn take_steps(
        &mut self,
        puzzle: PuzzleView<'_>,
        rater: &mut Rater,
        max_placements: Option<usize>,
    ) -> Result<(), Limit> {
        let mut placements_left = max_placements.unwrap_or(usize::MAX);
        while placements_left > 0
            && let Some(deduction) = rater.step()?
        {
            placements_left -= usize::from(deduction.is_placement());
            if let Some(observer) = &mut self.observer {
                observer(Step::new(puzzle, deduction));
            }
        }
        Ok(())
    }
}

impl Grading {
    fn new(grade: Grade, hardest: Option<Technique>) -> Self {
        let is_finished = matches!(grade, Grade::Unique(level) if level < Difficulty::Expert);
        Self { grade, hardest: hardest.filter(|_| is_finished).map(Technique::name) }
    }
}

/// Why a puzzle has no solution. A clash is named first, as that is the easiest fault to see.
fn contradiction(puzzle: PuzzleView<'_>, deduced: Deduced<'_>) -> Error {
    let reason = match (puzzle.clashes().next(), deduced.contradiction) {
        (Some(clash), _) => clash.to_string(),
        (None, Some(contradiction)) => contradiction.to_string(),
        (None, None) => "a search finds no solution".to_owned(),
    };
    Error::unsolvable(format!("contradiction: {reason}"))
}
