//! Solves a 9×9 step by step as Sudoku Explainer does, and so rates it.

use super::chains::{
    Forcing, Found, Lookahead, Wanted, Workspace, forcing_chains, nishio, simple_chains,
};
use super::classic::board::Board;
use super::classic::changes::Changes;
use super::deduction::Deduction;
use super::geometry::Candidate;
use super::rating::Rating;
use super::scale::{Finder, SCALE};
use super::technique::Technique;
use crate::model::{GridView, Marks, PuzzleView, Shape};
use crate::support::{Budget, Deadline, Error, Limit, listed, value_of};

/// The stages up to here cost less than looking ahead.
const QUICK: Rating = Rating::from_tenths(28);

/// An ordinary 9×9 puzzle, with or without marks: what the scale is defined for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classic<'a>(PuzzleView<'a>);

impl<'a> Classic<'a> {
    /// The puzzle, or the error that says why it has no rating.
    pub(crate) fn of(puzzle: PuzzleView<'a>) -> Result<Self, Error> {
        let obstacle = match (puzzle.unusual_rules(), puzzle.shape()) {
            (None, Shape::CLASSIC) => return Ok(Self(puzzle)),
            (Some(variant), _) => format!("one with {} rules", listed(variant.names(), "and")),
            (None, shape) if shape.size() == 9 => "one with other boxes".to_owned(),
            (None, shape) => format!("a {shape}"),
        };
        Err(Error::unsupported(format!("only an ordinary 9×9 has a rating, not {obstacle}")))
    }

    pub(super) fn view(self) -> PuzzleView<'a> {
        self.0
    }
}

/// The ratings of a puzzle's steps. A full grid has no steps, and rates 0.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ratings {
    /// ER: the highest of any step.
    pub rating: Rating,
    /// EP: the highest up to and including the first placement.
    pub pearl: Rating,
    /// ED: that of the first step.
    pub diamond: Rating,
    /// The technique of the first step that has the highest.
    pub hardest: Option<Technique>,
}

/// Works through one puzzle after another, reusing its memory.
pub(crate) struct Rater {
    board: Board,
    cells: [u16; 81],
    is_unique: bool,
    deadline: Deadline,
    ratings: Ratings,
    has_placed: bool,
    /// For each stage, what has changed since it last found nothing.
    unseen: [Changes; SCALE.len()],
    workspace: Workspace,
}

impl Default for Rater {
    fn default() -> Self {
        Self {
            board: Board::default(),
            cells: [0; 81],
            is_unique: false,
            deadline: Budget::default().deadline(),
            ratings: Ratings::default(),
            has_placed: false,
            unseen: Default::default(),
            workspace: Workspace::default(),
        }
    }
}

impl Rater {
    /// Starts on a puzzle, which must have a solution, and just one if `is_unique`.
    pub(crate) fn load(&mut self, Classic(puzzle): Classic<'_>, is_unique: bool, budget: Budget) {
        self.board = Board::new(puzzle);
        self.cells.copy_from_slice(puzzle.grid.cells);
        (self.is_unique, self.deadline) = (is_unique, budget.deadline());
        (self.ratings, self.has_placed) = (Ratings::default(), false);
        self.workspace.clear();
    }

    /// The ratings of a puzzle with one solution, sooner than its steps would give them. If it
    /// needs a step above `ceiling` it has none, and [`grid`](Self::grid) shows how far it came.
    pub(crate) fn rate(
        &mut self,
        puzzle: Classic<'_>,
        ceiling: Rating,
        deadline: Deadline,
    ) -> Result<Option<Ratings>, Limit> {
        self.load(puzzle, true, Budget::default());
        self.deadline = deadline;
        let mut lookahead = Lookahead::default();
        loop {
            while self.step_up_to(ceiling.min(QUICK), Wanted::Effect)?.is_some() {}
            if lookahead.finishes(&self.board, self.ratings.rating) {
                return Ok(Some(self.ratings));
            }
            if self.step_up_to(ceiling, Wanted::Effect)?.is_none() {
                return Ok(self.ratings());
            }
        }
    }

    /// Takes the next step, if the grid is not full and the scale has one.
    pub(crate) fn step(&mut self) -> Result<Option<Deduction>, Limit> {
        self.step_up_to(Rating::MAX, Wanted::Best)
    }

    /// The ratings, once the grid is full.
    pub(crate) fn ratings(&self) -> Option<Ratings> {
        self.board.is_full().then_some(self.ratings)
    }

    /// The cells, with every placement made so far.
    pub(crate) fn grid(&self) -> GridView<'_> {
        GridView { shape: Shape::CLASSIC, cells: &self.cells }
    }

    /// The candidates that are left.
    pub(crate) fn marks(&self) -> Marks {
        self.board.marks(&self.cells)
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Takes the next step, unless it rates above `ceiling`.
    pub(super) fn step_up_to(
        &mut self,
        ceiling: Rating,
        wanted: Wanted,
    ) -> Result<Option<Deduction>, Limit> {
        if self.board.is_full() {
            return Ok(None);
        }
        let (board, changes) = (&mut self.board, &mut self.unseen);
        let new = board.take_changes();
        changes.iter_mut().for_each(|unseen| unseen.add(new));
        // Steps below the rating so far cannot change it, so unreported ones may be shortcuts.
        let is_unseen = wanted == Wanted::Effect && self.has_placed;
        let settled = if is_unseen { self.ratings.rating } else { Rating::default() };
        let (workspace, deadline) = (&mut self.workspace, self.deadline);
        let best = |mut chains: Vec<Found>| chains.pop().map(|found| found.deduction);
        for (stage, unseen) in SCALE.iter().zip(changes) {
            let is_unsound = stage.needs_one_solution && !self.is_unique;
            let is_needless = stage.shortcut_for <= settled || *unseen == Changes::default();
            if stage.least > ceiling || is_unsound || is_needless {
                continue;
            }
            let found = match stage.finder {
                Finder::Pattern(find) => find(board, *unseen),
                Finder::SimpleChains => best(simple_chains(board, wanted)),
                Finder::Forcing(Forcing::Nishio) => {
                    best(nishio(board, unseen.digits(), workspace, deadline)?)
                }
                Finder::Forcing(stage) => {
                    best(forcing_chains(board, stage, wanted, workspace, deadline)?)
                }
            };
            match &found {
                None => *unseen = Changes::default(),
                Some(deduction) if deduction.rating > Some(ceiling) => break,
                Some(deduction) => {
                    self.apply(deduction);
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        let (rating, ratings) = (deduction.rating.unwrap_or_default(), &mut self.ratings);
        if ratings.hardest.is_none() {
            ratings.diamond = rating;
        }
        if rating > ratings.rating {
            (ratings.rating, ratings.hardest) = (rating, Some(deduction.technique));
        }
        if !self.has_placed {
            ratings.pearl = ratings.rating;
        }
        deduction
            .struck
            .iter()
            .for_each(|&(cell, digit)| self.board.strike(Candidate::new(cell, digit)));
        if let Some((cell, digit)) = deduction.placed {
            self.board.place(Candidate::new(cell, digit));
            (self.cells[cell], self.has_placed) = (value_of(digit), true);
        }
    }
}
