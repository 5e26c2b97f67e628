//! The textbook constraint-satisfaction algorithms, with exact counters. They are here to be
//! read and compared; the other engines are for speed. Givens must not clash, and the rules
//! must only make cells differ.

mod backtrack;
mod inference;
mod min_conflicts;
mod network;
mod strategy;

use itertools::Itertools;

use self::backtrack::Backtracker;
use self::inference::Failure;
use self::min_conflicts::MinConflicts;
use self::network::Network;
pub use self::strategy::{Inference, Order, Select, Strategy};
use crate::model::PuzzleView;
use crate::search::outcome::{Collector, Counters, Observer};
use crate::support::{Budget, Error, Limit, Meter, listed, value_of, with_set_width};

/// Enough for the largest board that can be searched.
const SEARCH_WORDS: usize = 2;

pub(crate) fn backtrack(
    puzzle: PuzzleView<'_>,
    strategy: Strategy,
    meter: Meter,
    observer: Option<Observer<'_>>,
    solutions: &mut Collector<'_>,
) -> (Result<(), Limit>, Counters) {
    let (topology, observer) = (puzzle.topology(), observer.map(|observer| observer as _));
    let mut network = Network::<SEARCH_WORDS>::new(puzzle, &topology, meter, observer);
    let ending = Backtracker::new(&mut network, strategy).search(solutions);
    (ending, network.counters())
}

pub(crate) fn min_conflicts(
    puzzle: PuzzleView<'_>,
    seed: u64,
    meter: Meter,
    observer: Option<Observer<'_>>,
    solutions: &mut Collector<'_>,
) -> (Result<(), Limit>, Counters) {
    let (topology, observer) = (puzzle.topology(), observer.map(|observer| observer as _));
    let mut network = Network::<SEARCH_WORDS>::new(puzzle, &topology, meter, observer);
    let mut search = MinConflicts::new(&mut network, seed);
    let ending = search.search().map(|cells| solutions.accept(cells));
    (ending, search.counters())
}

/// What propagation from the givens comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Propagated {
    /// The cells with one value left, and those values, in row-major order.
    Forced(Vec<(usize, u16)>),
    /// This cell has no value left.
    WipeOut(usize),
    /// The budget ran out.
    GaveUp(Limit),
}

/// Refuses any other rules, on behalf of a `method` that knows only that cells differ.
pub(crate) fn check_only_differs(puzzle: PuzzleView<'_>, method: &str) -> Result<(), Error> {
    if puzzle.only_differs() {
        return Ok(());
    }
    let others = puzzle.clues().filter(|clue| !clue.only_differs());
    let names = listed(others.map(|clue| clue.rule.name()).unique(), "and");
    Err(Error::unsupported(format!(
        "{method} cannot honour the sums or relations of {names} rules"
    )))
}

/// Propagates without searching, and also returns the number of checks.
pub(crate) fn propagate(
    puzzle: PuzzleView<'_>,
    inference: Inference,
    budget: &Budget,
) -> Result<(Propagated, u64), Error> {
    check_only_differs(puzzle, "propagation")?;
    let topology = puzzle.topology();
    with_set_width!(puzzle.shape().size(), WORDS => {
        let mut network = Network::<WORDS>::new(puzzle, &topology, Meter::start(budget), None);
        let propagated = match network.infer_from_givens(inference) {
            Ok(()) => {
                let only_value = |cell: usize| network.domains[cell].single().map(value_of);
                let forced = |&cell: &usize| Some((cell, only_value(cell)?));
                Propagated::Forced(network.variables.iter().filter_map(forced).collect())
            }
            Err(Failure::WipeOut(cell)) => Propagated::WipeOut(cell),
            Err(Failure::GaveUp(limit)) => Propagated::GaveUp(limit),
        };
        Ok((propagated, network.counters().checks.unwrap_or(0)))
    })
}
