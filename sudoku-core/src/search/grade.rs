//! Difficulty, defined by the weakest rules that finish a puzzle.

mod singles;

use std::fmt;

pub(crate) use self::singles::fill_by_singles;
pub(crate) use self::singles::finish_by_singles;
use crate::logic::{Controls, Deduced, Reasoner, Rules, Technique};
use crate::model::{Batch, Grid, PuzzleView, Shape};
use crate::search::searcher::{Searcher, count_up_to};
use crate::support::{Budget, Error};

/// How hard a puzzle with one solution is. Equivalent puzzles are equally hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Filling each row, column or box that has one blank finishes it.
    Trivial,
    /// It needs naked or hidden singles.
    Easy,
    /// It needs pointing, claiming or pairs.
    Medium,
    /// It needs triples, quads, fish or wings.
    Hard,
    /// None of those techniques finishes it.
    Expert,
}

impl Difficulty {
    const ALL: [Self; 5] = [Self::Trivial, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The rules that finish a puzzle of this difficulty.
    pub(crate) fn rules(self) -> Option<Rules> {
        match self {
            Self::Trivial => Some(Rules::OneMissing),
            Self::Easy => Some(Rules::Singles),
            Self::Medium => Some(Rules::Pairs),
            Self::Hard => Some(Rules::Advanced),
            Self::Expert => None,
        }
    }

    /// The difficulty of a puzzle that the rules finished.
    pub(crate) fn needing(hardest: Option<Technique>) -> Self {
        let suffices =
            |level: &Self| level.rules().is_some_and(|rules| hardest <= Some(rules.hardest()));
        Self::ALL.into_iter().find(suffices).unwrap_or(Self::Expert)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["trivial", "easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// The result of grading a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// It has exactly one solution.
    Unique(Difficulty),
    /// It has several solutions.
    Ambiguous,
    /// It has none.
    Unsolvable,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unique(difficulty) => difficulty.fmt(f),
            Self::Ambiguous => f.write_str("ambiguous"),
            Self::Unsolvable => f.write_str("unsolvable"),
        }
    }
}

/// Grades a puzzle. The budget is for the search that follows if the rules do not finish it.
///
/// # Errors
/// If that search is needed and [`count_solutions`](crate::count_solutions) fails.
pub fn grade(puzzle: &Grid, budget: Budget) -> Result<Grade, Error> {
    let (puzzle, mut reasoner) = (PuzzleView::of(puzzle), Reasoner::default());
    grade_deduced(puzzle, reasoner.fill(puzzle, Rules::Advanced, Controls::default()), budget)
}

/// The grade of a puzzle, from where [`Rules::Advanced`] left it.
pub(crate) fn grade_deduced(
    puzzle: PuzzleView<'_>,
    deduced: Deduced<'_>,
    budget: Budget,
) -> Result<Grade, Error> {
    match grade_without_search(deduced) {
        Some(grade) => Ok(grade),
        None => count_up_to(puzzle.with_cells(deduced.grid.cells), 2, budget).map(grade_by_count),
    }
}

fn grade_without_search(deduced: Deduced<'_>) -> Option<Grade> {
    match deduced.contradiction {
        Some(_) => Some(Grade::Unsolvable),
        None => (deduced.grid.blanks() == 0)
            .then(|| Grade::Unique(Difficulty::needing(deduced.hardest))),
    }
}

fn grade_by_count(solutions: u64) -> Grade {
    match solutions {
        0 => Grade::Unsolvable,
        1 => Grade::Unique(Difficulty::Expert),
        _ => Grade::Ambiguous,
    }
}

/// The grade and the hardest technique of each ordinary 9×9 of a batch, unless its search gives
/// up. Together they take less time, since their singles and their searches share vectors.
pub(crate) fn grade_classics(
    puzzles: &Batch,
    budget: Budget,
) -> Vec<Option<(Grade, Option<Technique>)>> {
    let mut grades = vec![None; puzzles.len()];
    let easy = (Grade::Unique(Difficulty::Easy), Some(Technique::HiddenSingle));
    finish_by_singles(puzzles, Technique::HiddenSingle, &mut |index, _| grades[index] = Some(easy));
    finish_by_singles(puzzles, Technique::NakedSingle, &mut |index, _| grades[index] = None);

    let (mut reasoner, mut stuck, mut origins) =
        (Reasoner::default(), Batch::default(), Vec::new());
    for (index, puzzle) in puzzles.iter().enumerate() {
        if grades[index].is_some()
            || puzzle.shape() != Shape::CLASSIC
            || puzzle.ordinary().is_none()
        {
            continue;
        }
        let deduced = reasoner.fill(puzzle, Rules::Advanced, Controls::default());
        grades[index] = grade_without_search(deduced).map(|grade| (grade, deduced.hardest));
        if grades[index].is_none() {
            stuck.push(PuzzleView::bare(deduced.grid));
            origins.push((index, deduced.hardest));
        }
    }
    let tallies = Searcher::auto(budget).count(&stuck.iter().collect::<Vec<_>>(), 2, None);
    for ((index, hardest), tally) in origins.into_iter().zip(tallies) {
        grades[index] = tally.gave_up.is_none().then(|| (grade_by_count(tally.solutions), hardest));
    }
    grades
}
