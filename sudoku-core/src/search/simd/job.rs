//! What the 9×9 engine is asked to do.

use super::frame::Frame;
use crate::model::Marks;
use crate::search::outcome::Tally;

/// One puzzle to search.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) cells: &'a [u16; 81],
    pub(crate) marks: Option<&'a Marks>,
    /// A cell, and a value that it may not take.
    pub(crate) forbidden: Option<(u8, u8)>,
}

impl<'a> Task<'a> {
    pub(crate) fn of(cells: &'a [u16; 81]) -> Self {
        Self { cells, marks: None, forbidden: None }
    }
}

/// What to look for in each puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    /// The number of solutions at which to stop.
    pub(crate) wanted: u64,
    /// How many of them to hand to the visitor.
    pub(crate) visited: u64,
    /// Whether it matters which come first. If not, idle paths help busy ones.
    pub(crate) in_order: bool,
    /// The number of guesses at which to pause.
    pub(crate) guesses: u64,
}

/// How far the search of one puzzle has come.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) solutions: u64,
    pub(super) guesses: u64,
    /// The boards that were still to be tried when it paused. They have no solution in common.
    pub(super) open: Vec<Frame>,
}

impl State {
    pub(crate) fn finished(solutions: u64) -> Self {
        Self { solutions, ..Self::default() }
    }

    /// The result, unless the search has paused.
    pub(crate) fn tally(&self) -> Option<Tally> {
        self.open.is_empty().then_some(Tally { solutions: self.solutions, gave_up: None })
    }
}

pub(super) struct Job<'a> {
    pub(super) tasks: &'a [Task<'a>],
    /// In place of any task, the open boards of a search that has paused.
    pub(super) resumed: &'a mut Vec<Frame>,
    pub(super) goal: Goal,
    pub(super) states: &'a mut [State],
    pub(super) visit: &'a mut dyn FnMut(usize, &[u16; 81]),
}
