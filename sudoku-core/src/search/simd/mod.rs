//! The 9×9 engine. It works on as many boards at a time as a vector has 16-bit lanes: 32 with
//! AVX-512, 16 with AVX2, and otherwise 8. All three run the same source.

mod boards;
mod choose;
mod frame;
mod job;
mod search;
mod sweep;

use std::cmp::Reverse;

use self::frame::Frame;
use self::job::Job;
pub(crate) use self::job::{Goal, State, Task};
use crate::search::outcome::{Collector, Progress};
use crate::search::share::Subtrees;
use crate::search::vector;
use crate::support::Limit;

/// Searches every task. `visit` gets a task's index with each solution; tasks finish in any order.
pub(crate) fn search(
    tasks: &[Task<'_>],
    goal: Goal,
    visit: &mut dyn FnMut(usize, &[u16; 81]),
) -> Vec<State> {
    let mut states = vec![State::default(); tasks.len()];
    // A lone search in order keeps one lane busy, and a narrower vector is quicker to sweep.
    let useful = if goal.in_order && tasks.len() <= 16 { 16 } else { usize::MAX };
    if !tasks.is_empty() {
        let job = Job { tasks, resumed: &mut Vec::new(), goal, states: &mut states, visit };
        dispatch(vector::max_lanes().min(useful), job);
    }
    states
}

/// The boards of one puzzle that a search had still to try when it paused.
pub(super) struct Unexplored(Vec<Frame>);

impl Unexplored {
    pub(super) fn of(state: State) -> Self {
        Self(state.open)
    }
}

impl Subtrees for Unexplored {
    fn search(&mut self, share: u64, solutions: &mut Collector<'_>) -> Result<Progress, Limit> {
        let (wanted, visited) = (solutions.still_wanted(), solutions.still_visited());
        let goal = Goal { wanted, visited, in_order: false, guesses: share };
        let (mut states, visit) =
            ([State::default()], &mut |_, cells: &[u16; 81]| solutions.accept(cells));
        dispatch(
            vector::max_lanes(),
            Job { tasks: &[], resumed: &mut self.0, goal, states: &mut states, visit },
        );
        let [State { solutions: found, open, .. }] = states;
        solutions.add(found.saturating_sub(visited));
        self.0.extend(open);
        // The smallest subtrees are taken first, or the list would grow at every pause.
        self.0.sort_by_cached_key(|frame| Reverse(frame::candidate_count(frame)));
        Ok(if self.0.is_empty() { Progress::Finished } else { Progress::Paused })
    }

    fn split(&mut self) -> Option<Self> {
        let mut is_taken = true;
        let every_other = |_: &mut Frame| {
            is_taken = !is_taken;
            is_taken
        };
        (self.0.len() > 1).then(|| Self(self.0.extract_if(.., every_other).collect()))
    }
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn dispatch(max_lanes: usize, job: Job<'_>) {
    #[cfg(target_arch = "x86_64")]
    {
        if max_lanes >= 32
            && let Some(vector) = vector::Avx512::detect()
        {
            return search::run(vector, job);
        }
        if max_lanes >= 16
            && let Some(vector) = vector::Avx2::detect()
        {
            return search::run(vector, job);
        }
    }
    search::run(vector::PORTABLE, job);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Grid, Shape, Verdict, generate, verify};

    /// Minimal puzzles with a clue taken out, so that most have many solutions.
    fn puzzles() -> Vec<[u16; 81]> {
        let puzzle = |seed| {
            let grid = generate(Shape::CLASSIC, None, seed, Budget::default()).unwrap();
            let mut cells: [u16; 81] = grid.cells().try_into().unwrap();
            *cells.iter_mut().find(|value| **value != 0).unwrap() = seed as u16 % 3;
            cells
        };
        (0..100).map(puzzle).collect()
    }

    /// The real vectors where the CPU has them, and thirty-two lanes on any.
    const WIDTHS: [fn(Job<'_>); 4] = [
        |job| dispatch(8, job),
        |job| dispatch(16, job),
        |job| dispatch(32, job),
        |job| search::run(vector::Plain::default(), job),
    ];

    fn solutions(run: fn(Job<'_>), puzzles: &[[u16; 81]], in_order: bool) -> Vec<Vec<[u16; 81]>> {
        let tasks: Vec<Task<'_>> = puzzles.iter().map(Task::of).collect();
        let goal = Goal { wanted: u64::MAX, visited: u64::MAX, in_order, guesses: u64::MAX };
        let (mut found, states) =
            (vec![Vec::new(); tasks.len()], &mut vec![State::default(); tasks.len()]);
        let visit = &mut |task: usize, cells: &[u16; 81]| found[task].push(*cells);
        run(Job { tasks: &tasks, resumed: &mut Vec::new(), goal, states, visit });
        found
    }

    #[test]
    fn every_width_gives_the_portable_answers_in_the_same_order() {
        let puzzles = puzzles();
        let portable = solutions(WIDTHS[0], &puzzles, true);
        assert!(
            portable.iter().any(Vec::is_empty) && portable.iter().any(|found| found.len() > 10)
        );
        for cells in portable.iter().flatten() {
            assert_eq!(verify(&Grid::new(Shape::CLASSIC, cells.to_vec()).unwrap()), Verdict::Valid);
        }
        for run in WIDTHS {
            assert!(solutions(run, &puzzles, true) == portable);
            assert!(solutions(run, &puzzles[40..43], true) == portable[40..43]);
        }
    }

    #[test]
    fn stealing_finds_the_same_solutions_in_one_order_on_every_width() {
        let puzzles = &puzzles()[..6];
        let mut stolen = solutions(WIDTHS[0], puzzles, false);
        assert!(WIDTHS.iter().all(|&run| solutions(run, puzzles, false) == stolen));
        let mut in_order = solutions(WIDTHS[0], puzzles, true);
        stolen.iter_mut().chain(&mut in_order).for_each(|found| found.sort());
        assert!(stolen == in_order);
    }
}
