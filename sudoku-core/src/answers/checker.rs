//! The settings for judging answers.

use super::assessment::Assessment;
use super::batch::under_rules_of;
use super::checked::{AnswerStatus, Checked};
use super::text::{FoundAnswer, find_answers};
use crate::format::Alphabet;
use crate::model::{Grid, Puzzle, PuzzleView};
use crate::support::{Budget, Error};
use crate::verify::Verdict;

/// Holds answers to their puzzles and scores them, as `sudoku-check` does.
///
/// ```
/// use sudoku_core::{AnswerStatus, Checker, Puzzle};
///
/// let puzzle: Puzzle = "12.....2.34.4...".parse()?;
/// let one_right = Checker::new().check(&puzzle, &"123..1.2.34.4...".parse()?);
/// assert_eq!((one_right.status, one_right.score), (AnswerStatus::Incomplete, Some(10)));
///
/// let reply = "I think it is [[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,3]].";
/// assert_eq!(Checker::new().check_text(&puzzle, reply).score, Some(100));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    budget: Budget,
    symbols: Option<Alphabet>,
    names_every_clash: bool,
}

impl Checker {
    /// A checker with no limit on its effort.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the search that scores an unfinished or invalid answer.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Names the symbols of the values in free text.
    pub fn symbols(self, symbols: Option<Alphabet>) -> Self {
        Self { symbols, ..self }
    }

    /// Makes a message name every clash, and not only the first.
    pub fn every_clash(self, names_every_clash: bool) -> Self {
        Self { names_every_clash, ..self }
    }

    /// Judges an answer by the givens, the marks and the rules of its puzzle.
    pub fn check(&self, puzzle: &Puzzle, answer: &Grid) -> Assessment {
        let answer = under_rules_of(puzzle.view(), PuzzleView::of(answer));
        let verdict = match answer.blanks() {
            1.. => Verdict::Incomplete,
            0 if answer.clashes().next().is_some() => Verdict::Invalid,
            0 => Verdict::Valid,
        };
        self.assess(&Checked::new(answer, verdict).against(puzzle.view()))
    }

    /// The same for the last answer in free text, such as a language model's reply.
    pub fn check_text(&self, puzzle: &Puzzle, text: &str) -> Assessment {
        let last = |found: Vec<Vec<FoundAnswer>>| match found.iter().flatten().next_back() {
            Some(answer) => answer.to_grid(),
            None => Err(Error::malformed("no answer found")),
        };
        match self.find_answers(&[puzzle.view()], text).and_then(last) {
            Ok(answer) => self.check(puzzle, &answer),
            Err(error) => Assessment::without_grid(AnswerStatus::Error, error.to_string()),
        }
    }

    /// For each puzzle, the grids of `text` that are meant for it, in their order. A copy of the
    /// puzzle counts only if there is nothing else.
    ///
    /// # Errors
    /// If the text has no whole grid of any puzzle's size.
    pub fn find_answers(
        &self,
        puzzles: &[PuzzleView<'_>],
        text: &str,
    ) -> Result<Vec<Vec<FoundAnswer>>, Error> {
        find_answers(puzzles, text, self.symbols.as_ref())
    }

    /// The figures of an answer that was verified in a batch.
    pub fn assess(&self, checked: &Checked<'_>) -> Assessment {
        Assessment::of(checked, self.budget, self.names_every_clash)
    }
}
