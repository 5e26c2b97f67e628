//! The engine for variants: any mix of houses, cages and other constraints, up to 25×25.
//!
//! It searches sixteen nodes of one puzzle at once, so the rules are the same in every lane of a
//! vector. Effort is counted in guesses, never in time, so a result is always the same.

mod branch;
mod constraints;
mod derive;
mod lanes;
mod look_up;
mod masks;
mod narrow;
mod pointing;
mod propagators;
mod search;
mod stream;
mod sweep;
mod symmetry;
mod weights;

use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use self::propagators::Propagators;
pub(crate) use self::search::Effort;
use self::search::{Search, Visit};
use self::symmetry::Interchangeable;
use crate::model::{Marks, PuzzleView, Topology, Variant};
use crate::search::outcome::{Collector, Progress};
use crate::search::share::Subtrees;
use crate::search::{turns, vector};
use crate::support::{Deadline, Limit, Random, digit_of};

/// Most puzzles are finished within this many dead ends, and need no derived propagator.
const DEAD_ENDS_BEFORE_DERIVING: u64 = 200;
/// Sums and other constraints gain more from those, and get them sooner.
const DEAD_ENDS_BEFORE_DERIVING_SUMS: u64 = 50;
/// The first guesses matter most, and are made when the weights know least. So the search starts
/// again with the derived propagators, and after each of these numbers of dead ends.
const RESTARTS: [u64; 4] = [200, 300, 450, 675];
/// A dead end takes about as long as this many guesses of the 9×9 engine.
const CLASSIC_GUESSES_PER_DEAD_END: u64 = 8;

/// Hands over the solutions of a puzzle.
pub(crate) fn solve(
    puzzle: PuzzleView<'_>,
    effort: Effort,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let (candidates, symmetry) = start(puzzle);
    let (compiled, deadline) = (Compiled::of(puzzle), effort.deadline);
    let visit = &mut |cells: &[u16]| symmetry.expand(cells, deadline, solutions);
    let Some(search) = compiled.start(candidates, None, effort, vector::max_lanes(), visit)? else {
        return Ok(());
    };
    let rest =
        Unexplored { search, propagators: compiled.extended(), symmetry: &symmetry, deadline };
    turns::finish(puzzle, rest, deadline, solutions)
}

/// A search that has made its restarts.
struct Unexplored<'a> {
    search: Search<'a>,
    propagators: &'a Propagators,
    symmetry: &'a Interchangeable,
    deadline: Deadline,
}

impl Subtrees for Unexplored<'_> {
    fn search(&mut self, share: u64, solutions: &mut Collector<'_>) -> Result<Progress, Limit> {
        let visit = &mut |cells: &[u16]| self.symmetry.expand(cells, self.deadline, solutions);
        self.search.run(self.propagators, share / CLASSIC_GUESSES_PER_DEAD_END, visit)
    }

    fn split(&mut self) -> Option<Self> {
        let search = self.search.split(lanes::new(self.propagators, vector::max_lanes()))?;
        Some(Self { search, ..*self })
    }
}

/// Up to `wanted` solutions.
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
    Compiled::of(puzzle).start(candidates, Some(random), effort, vector::max_lanes(), visit)?;
    Ok(filled)
}

/// Tells `visit` of those of `puzzles` that need no guess, with the only solution or with none.
/// They must all have the same shape and rules.
pub(crate) fn solve_easy(puzzles: &[PuzzleView<'_>], visit: impl FnMut(usize, Option<&[u16]>)) {
    let propagators = &Compiled::of(puzzles[0]).initial;
    if !propagators.is_impossible {
        let mut lanes = lanes::new(propagators, vector::max_lanes());
        let load = |index, candidates: &mut [u32]| write_candidates(puzzles[index], candidates);
        stream::sweep_all(&mut *lanes, propagators, puzzles.len(), load, visit);
    }
}

/// The candidates that a search starts from, and the values that have been fixed among them.
fn start(puzzle: PuzzleView<'_>) -> (Vec<u32>, Interchangeable) {
    let mut candidates = vec![0; puzzle.shape().cell_count()];
    write_candidates(puzzle, &mut candidates);
    let symmetry = Interchangeable::fix(puzzle, &mut candidates);
    (candidates, symmetry)
}

fn write_candidates(puzzle: PuzzleView<'_>, candidates: &mut [u32]) {
    let every_value = puzzle.shape().every_value() as u32;
    for (own, &value) in candidates.iter_mut().zip(puzzle.grid.cells) {
        *own = if value == 0 { every_value } else { 1 << digit_of(value) };
    }
    let masks = puzzle.marks.map_or(&[][..], Marks::masks);
    for ((own, &value), &mask) in candidates.iter_mut().zip(puzzle.grid.cells).zip(masks) {
        *own &= if value == 0 { mask as u32 } else { every_value };
    }
}

/// The propagators of one board: those that a search starts with, and all the derived ones.
struct Compiled {
    topology: Arc<Topology>,
    initial: Propagators,
    extended: OnceCell<Propagators>,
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
            let compile = || Self {
                initial: derive::initial(&topology),
                topology,
                extended: OnceCell::new(),
            };
            last.get_or_insert_with(|| Rc::new(compile())).clone()
        })
    }

    /// Searches, with restarts. Returns the search if those end first.
    fn start<'a>(
        &self,
        candidates: Vec<u32>,
        random: Option<&'a mut Random>,
        effort: Effort,
        max_lanes: usize,
        visit: Visit<'_>,
    ) -> Result<Option<Search<'a>>, Limit> {
        if self.initial.is_impossible {
            return Ok(None);
        }
        // A random search that goes wrong early seldom recovers, so its restarts never end.
        let longer =
            std::iter::successors(Some(1000_u64), |&last| Some(last.saturating_add(last / 4)));
        let later = longer.take(if random.is_some() { usize::MAX } else { 0 });
        let only_differs = self.topology.variant().is_none_or(Variant::only_differs);
        let first_dead_ends =
            if only_differs { DEAD_ENDS_BEFORE_DERIVING } else { DEAD_ENDS_BEFORE_DERIVING_SUMS };

        let lanes = lanes::new(&self.initial, max_lanes);
        let mut search = Search::new(lanes, &self.initial, candidates, random, effort);
        let mut progress = search.run(&self.initial, first_dead_ends, visit)?;
        // The last restart makes no step, and leaves the search to the caller.
        for dead_ends in RESTARTS.into_iter().chain(later).chain([0]) {
            if progress == Progress::Finished {
                break;
            }
            search.restart();
            progress = search.run(self.extended(), dead_ends, visit)?;
        }
        Ok((progress == Progress::Paused).then_some(search))
    }

    fn extended(&self) -> &Propagators {
        self.extended.get_or_init(|| derive::extended(&self.initial, &self.topology))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::model::Puzzle;
    use crate::rules::cage;
    use crate::testing::support::empty_with;
    use crate::{Budget, Grid, Shape};

    /// A killer without givens, whose cages are runs of up to `longest` cells of a row.
    fn killer(size: usize, longest: usize, seed: u64) -> Puzzle {
        let mut puzzle = Puzzle::bare(Grid::empty(Shape::squarest(size).unwrap()));
        let mut random = Random::new(&[seed]);
        let full = fill_at_random(puzzle.view(), &mut random, within(u64::MAX)).unwrap().unwrap();
        let mut cages = Vec::new();
        for row in 0..size {
            let mut cells = (row * size..(row + 1) * size).peekable();
            while cells.peek().is_some() {
                let cells = cells.by_ref().take(1 + random.below(longest)).collect_vec();
                let sum = cells.iter().map(|&cell| u32::from(full[cell])).sum();
                cages.push(cage(Some(sum), cells));
            }
        }
        puzzle.variant = Some(Variant { clues: cages, ..Variant::default() });
        puzzle
    }

    fn within(max_guesses: u64) -> Effort {
        Effort { max_guesses, deadline: Budget::default().deadline() }
    }

    #[test]
    fn every_width_gives_the_same_solutions_in_the_same_order() {
        for puzzle in [killer(9, 6, 1), killer(9, 9, 2), killer(12, 4, 3), killer(18, 2, 4)] {
            let [portable, widest] = [8, usize::MAX].map(|max_lanes| {
                let mut found = Vec::new();
                let visit = &mut |cells: &[u16]| {
                    found.push(cells.to_vec());
                    Ok(if found.len() < 200 {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    })
                };
                let (compiled, (candidates, _)) =
                    (Compiled::of(puzzle.view()), start(puzzle.view()));
                let rest = compiled.start(candidates, None, within(u64::MAX), max_lanes, visit);
                if let Some(mut rest) = rest.unwrap() {
                    rest.run(compiled.extended(), u64::MAX, visit).unwrap();
                }
                found
            });
            assert!(!portable.is_empty() && portable == widest);
        }
    }

    #[test]
    fn a_seed_decides_the_filling_and_effort_bounds_it() {
        let board = empty_with(Shape::CLASSIC, "anti-knight");
        let fill = |seed, guesses| {
            fill_at_random(board.view(), &mut Random::new(&[seed]), within(guesses))
        };
        assert_eq!(fill(1, u64::MAX), fill(1, u64::MAX));
        assert_ne!(fill(1, u64::MAX), fill(2, u64::MAX));
        assert_eq!(fill(1, 3), Err(Limit::Effort));
    }
}
