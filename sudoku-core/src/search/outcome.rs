//! What a search finds.

use crate::model::Grid;
use crate::support::Limit;

/// The result of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution. There may be others.
    Solved(Grid),
    /// There is provably no solution.
    Unsolvable,
    /// The budget ran out, so there may or may not be a solution.
    GaveUp,
}

/// How many solutions a search found, and whether it was cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The number found, which is at most the number wanted.
    pub solutions: u64,
    /// The limit that ended the search, if one did.
    pub gave_up: Option<Limit>,
}

impl Tally {
    /// The number of solutions, unless the search was cut short.
    pub(crate) fn finished(self) -> Result<u64, Limit> {
        self.gave_up.map_or(Ok(self.solutions), Err)
    }
}

/// The work that a search did. An engine leaves out the counters that it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Tests of one constraint for one pair of values; link updates in dancing links.
    pub checks: Option<u64>,
    /// Consistent assignments; rows chosen in dancing links.
    pub nodes: Option<u64>,
    /// Assignments taken back.
    pub backtracks: Option<u64>,
}

/// One thing that a search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A cell was given a value.
    Assign,
    /// A cell lost a value from its domain.
    Prune,
    /// An assignment was taken back.
    Backtrack,
}

/// Is called with each event, with its cell and value.
pub type Observer<'a> = &'a mut dyn FnMut(Event, usize, u16);

/// Why a search that can be resumed has returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Every wanted solution has been found, or there are no more.
    Finished,
    /// Its allowance is spent.
    Paused,
}

/// Takes solutions from an engine until enough have come.
pub(crate) struct Collector<'a> {
    wanted: u64,
    /// How many of them the visitor gets.
    visited: u64,
    found: u64,
    /// With more than one, the order of the solutions depends on their number.
    pub(super) threads: usize,
    visit: &'a mut dyn FnMut(&[u16]),
}

impl<'a> Collector<'a> {
    /// Hands `visit` every solution.
    pub(crate) fn new(wanted: u64, visit: &'a mut dyn FnMut(&[u16])) -> Self {
        Self { wanted, visited: wanted, found: 0, threads: 1, visit }
    }

    /// Hands `visit` only the first.
    pub(super) fn counting(wanted: u64, threads: usize, visit: &'a mut dyn FnMut(&[u16])) -> Self {
        Self { wanted, visited: 1, found: 0, threads, visit }
    }

    pub(crate) fn accept(&mut self, cells: &[u16]) {
        if self.still_visited() > 0 {
            (self.visit)(cells);
        }
        self.add(1);
    }

    /// Counts solutions without visiting them.
    pub(super) fn add(&mut self, count: u64) {
        self.found += count.min(self.still_wanted());
    }

    pub(super) fn found(&self) -> u64 {
        self.found
    }

    pub(crate) fn still_wanted(&self) -> u64 {
        self.wanted - self.found
    }

    pub(super) fn still_visited(&self) -> u64 {
        self.visited.saturating_sub(self.found)
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.found == 0
    }

    pub(crate) fn is_satisfied(&self) -> bool {
        self.still_wanted() == 0
    }

    pub(crate) fn tally(&self, ending: Result<(), Limit>) -> Tally {
        Tally { solutions: self.found, gave_up: ending.err() }
    }
}
