//! The engine for variants: any mix of houses, cells that differ, and cages, up to 25×25.
//!
//! It searches sixteen nodes of one puzzle at once, so the rules are the same in every lane of a
//! vector. Effort is counted in guesses, never in time, so a result is always the same.

mod derive;
mod lanes;
mod masks;
mod rules;
mod search;
mod sweep;
mod symmetry;
mod weights;

use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use self::rules::Rules;
use self::search::{Progress, Search, Visit};
use self::symmetry::Symmetry;
use crate::model::{PuzzleView, Topology};
use crate::search::outcome::Collector;
use crate::search::vector;
use crate::support::{Deadline, Limit, Random, digit_of};

/// Most puzzles fall within this many guesses, before any rule is derived.
const OPENING_GUESSES: u64 = 200;
/// The first guesses matter most, and are made when the weights know least. So the search starts
/// again after each of these numbers of guesses.
const RESTARTS: [u64; 4] = [200, 300, 450, 675];

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// It gives up with [`Limit::Effort`] when it would need more.
    pub(crate) max_guesses: u64,
    pub(crate) deadline: Deadline,
}

impl Effort {
    pub(crate) fn unlimited(deadline: Deadline) -> Self {
        Self { max_guesses: u64::MAX, deadline }
    }
}

/// Hands over the solutions of a puzzle.
pub(crate) fn solve(
    puzzle: PuzzleView<'_>,
    effort: Effort,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let (candidates, symmetry) = start(puzzle);
    let visit = &mut |cells: &[u16]| symmetry.expand(cells, effort.deadline, solutions);
    Compiled::of(puzzle).search(candidates, None, effort, vector::max_lanes(), visit)
}

/// Up to `wanted` solutions.
#[allow(dead_code)]
pub(crate) fn find(
    puzzle: PuzzleView<'_>,
    wanted: u64,
    effort: Effort,
) -> Result<Vec<Vec<u16>>, Limit> {
    let mut found = Vec::new();
    solve(puzzle, effort, &mut Collector::new(wanted, &mut |cells| found.push(cells.to_vec())))?;
    Ok(found)
}

/// A random solution, unless there is none.
#[allow(dead_code)]
pub(crate) fn fill_at_random(
    puzzle: PuzzleView<'_>,
    random: &mut Random,
    effort: Effort,
) -> Result<Option<Vec<u16>>, Limit> {
    let (candidates, symmetry) = start(puzzle);
    let (mut order, mut filled) = (symmetry.values().to_vec(), None);
    random.shuffle(&mut order);
    let visit = &mut |cells: &[u16]| {
        filled = Some(symmetry.reordered(cells, &order));
        Ok(ControlFlow::Break(()))
    };
    Compiled::of(puzzle).search(candidates, Some(random), effort, vector::max_lanes(), visit)?;
    Ok(filled)
}

/// The candidates that a search starts from, and the values that have been fixed among them.
fn start(puzzle: PuzzleView<'_>) -> (Vec<u32>, Symmetry) {
    let every_value = (1 << puzzle.shape().size()) - 1;
    let of_cell = |(cell, &value): (usize, &u16)| match (value, puzzle.marks) {
        (0, Some(marks)) => marks.masks()[cell] as u32 & every_value,
        (0, None) => every_value,
        _ => 1 << digit_of(value),
    };
    let mut candidates: Vec<u32> = puzzle.grid.cells.iter().enumerate().map(of_cell).collect();
    let symmetry = Symmetry::fix(puzzle, &mut candidates);
    (candidates, symmetry)
}

/// The rules of one board.
struct Compiled {
    topology: Arc<Topology>,
    stated: Rules,
    extended: OnceCell<Rules>,
}

impl Compiled {
    /// The generator searches one board many times, so each thread keeps its last.
    fn of(puzzle: PuzzleView<'_>) -> Rc<Self> {
        thread_local! {
            static LAST: RefCell<Option<Rc<Compiled>>> = const { RefCell::new(None) };
        }
        let topology = puzzle.topology();
        LAST.with_borrow_mut(|last| {
            last.take_if(|known| !Arc::ptr_eq(&known.topology, &topology));
            let compile =
                || Self { stated: Rules::stated(&topology), topology, extended: OnceCell::new() };
            last.get_or_insert_with(|| Rc::new(compile())).clone()
        })
    }

    fn search(
        &self,
        candidates: Vec<u32>,
        random: Option<&mut Random>,
        Effort { max_guesses, deadline }: Effort,
        max_lanes: usize,
        visit: Visit<'_>,
    ) -> Result<(), Limit> {
        if self.stated.is_impossible {
            return Ok(());
        }
        // A random search that goes wrong early seldom recovers, so its restarts never end.
        let longer =
            std::iter::successors(Some(1000_u64), |&last| Some(last.saturating_add(last / 4)));
        let later = longer.take(if random.is_some() { usize::MAX } else { 0 });
        let mut allowances = RESTARTS.into_iter().chain(later);

        let lanes = lanes::for_rules(&self.stated, max_lanes);
        let mut search = Search::new(lanes, &self.stated, candidates, random, deadline);
        let (mut rules, mut pause_at) = (&self.stated, OPENING_GUESSES);
        while search.run(rules, pause_at.min(max_guesses), visit)? == Progress::Paused {
            if search.guesses == max_guesses {
                return Err(Limit::Effort);
            }
            rules = self.extended.get_or_init(|| derive::extended(&self.stated, &self.topology));
            pause_at = allowances.next().map_or(u64::MAX, |more| pause_at.saturating_add(more));
            // A restart would find the same solutions again.
            if !search.has_solution {
                search.restart();
            }
        }
        Ok(())
    }
}
