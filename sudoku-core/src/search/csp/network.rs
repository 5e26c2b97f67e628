//! The constraint network: a variable for each cell, and "not equal" between every two peers.
//!
//! Every check goes through [`Network::check`], one pair of values at a time. Bit tricks could
//! do a whole domain at once, but then the count would be an estimate.

use crate::model::{PuzzleView, Topology};
use crate::search::outcome::{Counters, Event, Observer};
use crate::support::{Limit, Meter, Set, digit_of, value_of};

pub(super) struct Network<'a, const WORDS: usize> {
    pub(super) topology: &'a Topology,
    /// The value of each given or assigned cell, and 0 for the others.
    pub(super) cells: Vec<u16>,
    /// The cells that were blank at the start, in row-major order.
    pub(super) variables: Vec<usize>,
    pub(super) domains: Vec<Set<WORDS>>,
    /// The cell and digit of each pruning, so that they can be undone.
    trail: Vec<(u32, u16)>,
    meter: Meter,
    nodes: u64,
    backtracks: u64,
    observer: Option<Observer<'a>>,
}

impl<'a, const WORDS: usize> Network<'a, WORDS> {
    /// Each domain starts as the cell's marks. `topology` is the puzzle's.
    pub(super) fn new(
        PuzzleView { grid, marks, .. }: PuzzleView<'_>,
        topology: &'a Topology,
        meter: Meter,
        observer: Option<Observer<'a>>,
    ) -> Self {
        let every_digit = Set::below(grid.shape.size());
        let domain = |cell: usize| {
            marks.map_or(every_digit, |marks| every_digit & Set::of_mask(marks.masks()[cell]))
        };
        Self {
            topology,
            cells: grid.cells.to_vec(),
            variables: (0..grid.cells.len()).filter(|&cell| grid.cells[cell] == 0).collect(),
            domains: (0..grid.cells.len()).map(domain).collect(),
            trail: Vec::new(),
            meter,
            nodes: 0,
            backtracks: 0,
            observer,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.topology.shape().size()
    }

    pub(super) fn counters(&self) -> Counters {
        Counters {
            checks: Some(self.meter.checks()),
            nodes: Some(self.nodes),
            backtracks: Some(self.backtracks),
        }
    }

    /// One consistency check: whether two peers can hold these two digits.
    #[inline]
    pub(super) fn check(&mut self, digit: usize, other: usize) -> Result<bool, Limit> {
        self.meter.tick()?;
        Ok(digit != other)
    }

    #[inline]
    pub(super) fn digit_at(&self, cell: usize) -> Option<usize> {
        (!self.is_unassigned(cell)).then(|| digit_of(self.cells[cell]))
    }

    #[inline]
    pub(super) fn is_unassigned(&self, cell: usize) -> bool {
        self.cells[cell] == 0
    }

    /// Tests a digit against each assigned peer in row-major order, up to the first conflict.
    pub(super) fn is_consistent(&mut self, cell: usize, digit: usize) -> Result<bool, Limit> {
        for peer in self.topology.peers(cell) {
            if let Some(other) = self.digit_at(peer)
                && !self.check(digit, other)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn assign(&mut self, cell: usize, digit: usize) {
        self.cells[cell] = value_of(digit);
        self.nodes += 1;
        self.report(Event::Assign, cell, digit);
    }

    /// Takes back an assignment and the prunings since `checkpoint`.
    pub(super) fn unassign(&mut self, cell: usize, checkpoint: usize) {
        self.report(Event::Backtrack, cell, digit_of(self.cells[cell]));
        self.cells[cell] = 0;
        self.backtracks += 1;
        for (cell, digit) in self.trail.drain(checkpoint..) {
            self.domains[cell as usize].insert(digit.into());
        }
    }

    pub(super) fn checkpoint(&self) -> usize {
        self.trail.len()
    }

    /// The cells pruned since `checkpoint`.
    pub(super) fn pruned_since(&self, checkpoint: usize) -> impl Iterator<Item = usize> + '_ {
        self.trail[checkpoint..].iter().map(|&(cell, _)| cell as usize)
    }

    pub(super) fn prune(&mut self, cell: usize, digit: usize) {
        self.domains[cell].remove(digit);
        // What is pruned before the first assignment is never restored.
        if self.nodes > 0 {
            self.trail.push((cell as u32, digit as u16));
        }
        self.report(Event::Prune, cell, digit);
    }

    pub(super) fn report(&mut self, event: Event, cell: usize, digit: usize) {
        if let Some(observer) = &mut self.observer {
            observer(event, cell, value_of(digit));
        }
    }
}
