//! The 9×9 engine. It solves as many puzzles at a time as a vector has 16-bit lanes: 32 with
//! AVX-512, 16 with AVX2, and otherwise 8. All three run the same source.

mod boards;
mod choose;
mod job;
mod search;
mod sweep;

use self::job::Job;
pub(crate) use self::job::{Goal, Task};
use crate::model::Marks;
use crate::search::outcome::Tally;
use crate::search::vector;

/// Searches every task. `visit` gets a task's index with each solution; tasks finish in any order.
pub(crate) fn search(
    tasks: &[Task<'_>],
    goal: Goal,
    visit: &mut dyn FnMut(usize, &[u16; 81]),
) -> Vec<Tally> {
    search_marked(tasks, &[], goal, visit)
}

/// The same, where each task starts from its `marks`.
pub(crate) fn search_marked(
    tasks: &[Task<'_>],
    marks: &[Option<&Marks>],
    goal: Goal,
    visit: &mut dyn FnMut(usize, &[u16; 81]),
) -> Vec<Tally> {
    let (mut tallies, guesses) = (vec![Tally::default(); tasks.len()], &mut vec![0; marks.len()]);
    // A lone search in order keeps one lane busy, and a narrower vector is quicker to sweep.
    let useful = if goal.in_order && tasks.len() <= 16 { 16 } else { usize::MAX };
    if !tasks.is_empty() {
        let job = Job { tasks, marks, goal, tallies: &mut tallies, guesses, visit };
        dispatch(vector::max_lanes().min(useful), job);
    }
    tallies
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
        let tasks: Vec<Task<'_>> =
            puzzles.iter().map(|cells| Task { cells, forbidden: None }).collect();
        let goal = Goal {
            wanted: u64::MAX,
            visited: u64::MAX,
            in_order,
            may_give_up: false,
            budget: Budget::default(),
        };
        let (mut found, mut tallies) =
            (vec![Vec::new(); tasks.len()], vec![Tally::default(); tasks.len()]);
        let visit = &mut |task: usize, cells: &[u16; 81]| found[task].push(*cells);
        run(Job {
            tasks: &tasks,
            marks: &[],
            goal,
            tallies: &mut tallies,
            guesses: &mut [],
            visit,
        });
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
    fn stealing_finds_the_same_solutions() {
        let puzzles = &puzzles()[..6];
        let sorted = |mut all: Vec<Vec<[u16; 81]>>| {
            all.iter_mut().for_each(|found| found.sort());
            all
        };
        for run in WIDTHS {
            assert!(
                sorted(solutions(run, puzzles, false))
                    == sorted(solutions(WIDTHS[0], puzzles, true))
            );
        }
    }
}
