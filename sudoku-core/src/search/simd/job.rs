//! What the 9×9 engine is asked to do.

use crate::model::Marks;
use crate::search::outcome::Tally;
use crate::support::Budget;

/// One puzzle to search.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) cells: &'a [u16; 81],
    /// A cell, and a value that it may not take.
    pub(crate) forbidden: Option<(u8, u8)>,
}

/// What to look for in each puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    /// The number of solutions at which to stop.
    pub(crate) wanted: u64,
    /// How many of them to hand to the visitor.
    pub(crate) visited: u64,
    /// Whether it matters which come first. If not, idle lanes help busy ones.
    pub(crate) in_order: bool,
    /// Whether to give up on a puzzle that yields no solution in a few thousand guesses, or in a
    /// few million if it has marks.
    pub(crate) may_give_up: bool,
    pub(crate) budget: Budget,
}

pub(super) struct Job<'a> {
    pub(super) tasks: &'a [Task<'a>],
    /// The marks of each task, or nothing at all if none has any.
    pub(super) marks: &'a [Option<&'a Marks>],
    pub(super) goal: Goal,
    pub(super) tallies: &'a mut [Tally],
    /// The guesses made for each task. It is as long as `marks`.
    pub(super) guesses: &'a mut [u64],
    pub(super) visit: &'a mut dyn FnMut(usize, &[u16; 81]),
}
