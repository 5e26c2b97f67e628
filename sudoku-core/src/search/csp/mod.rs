//! The textbook constraint-satisfaction algorithms, with exact counters. They are here to be
//! read and compared; the other engines are for speed. Givens must not clash.

mod backtrack;
mod inference;
mod min_conflicts;
mod network;
mod strategy;

use self::backtrack::Backtracker;
use self::inference::Failure;
use self::min_conflicts::MinConflicts;
use self::network::Network;
pub use self::strategy::{Inference, Order, Select, Strategy};
use crate::model::{GridView, PuzzleView};
use crate::search::outcome::{Collector, Counters, Observer};
use crate::support::{Budget, Limit, Meter, value_of, with_set_width};

/// Enough for the largest board that can be searched.
const SEARCH_WORDS: usize = 2;

pub(crate) fn backtrack(
    grid: GridView<'_>,
    strategy: Strategy,
    meter: Meter,
    observer: Option<Observer<'_>>,
    solutions: &mut Collector<'_>,
) -> (Result<(), Limit>, Counters) {
    let mut network = Network::<SEARCH_WORDS>::new(grid, meter, observer);
    let ending = Backtracker::new(&mut network, strategy).search(solutions);
    (ending, network.counters())
}

pub(crate) fn min_conflicts(
    grid: GridView<'_>,
    seed: u64,
    meter: Meter,
    observer: Option<Observer<'_>>,
    solutions: &mut Collector<'_>,
) -> (Result<(), Limit>, Counters) {
    let mut network = Network::<SEARCH_WORDS>::new(grid, meter, observer);
    let mut search = MinConflicts::new(&mut network, seed);
    let ending = search.search().map(|cells| solutions.accept(cells));
    (ending, search.counters())
}

/// What propagation from the givens comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Propagated {
    /// The cells with one value left, and those values, in row-major order.
    Forced(Vec<(usize, u16)>),
    /// This cell has no value left.
    WipeOut(usize),
    /// The budget ran out.
    GaveUp(Limit),
}

/// Propagates without searching, and also returns the number of checks.
pub fn propagate(
    puzzle: PuzzleView<'_>,
    inference: Inference,
    budget: &Budget,
) -> (Propagated, u64) {
    let grid = puzzle.grid;
    with_set_width!(grid.shape.size(), WORDS => {
        let mut network = Network::<WORDS>::new(grid, Meter::start(budget), None);
        let propagated = match network.infer_from_givens(inference) {
            Ok(()) => {
                let only_value = |cell: usize| network.domains[cell].single().map(value_of);
                let forced = |&cell: &usize| Some((cell, only_value(cell)?));
                Propagated::Forced(network.variables.iter().filter_map(forced).collect())
            }
            Err(Failure::WipeOut(cell)) => Propagated::WipeOut(cell),
            Err(Failure::GaveUp(limit)) => Propagated::GaveUp(limit),
        };
        (propagated, network.counters().checks.unwrap_or(0))
    })
}
