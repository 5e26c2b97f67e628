//! The 9×9 engine. It solves as many puzzles at a time as a vector has 16-bit lanes: 32 with
//! AVX-512, 16 with AVX2, and otherwise 8. All three run the same source.

mod boards;
mod choose;
mod portable;
mod search;
mod sweep;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use self::search::Job;
use crate::budget::Budget;
use crate::outcome::Tally;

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
    /// Whether to give up on a puzzle that yields no solution in a few thousand guesses.
    pub(crate) is_impatient: bool,
    pub(crate) budget: Budget,
}

/// Searches every task. `visit` gets a task's index with each solution; tasks finish in any order.
pub(crate) fn search(
    tasks: &[Task<'_>],
    goal: Goal,
    visit: &mut dyn FnMut(usize, &[u16; 81]),
) -> Vec<Tally> {
    /// `SUDOKU_MAX_LANES` rules out the wider vectors, to compare them.
    static MAX_LANES: LazyLock<usize> = LazyLock::new(|| {
        std::env::var("SUDOKU_MAX_LANES")
            .ok()
            .and_then(|text| text.parse().ok())
            .unwrap_or(usize::MAX)
    });
    let mut tallies = vec![Tally::default(); tasks.len()];
    // A lone search in order keeps one lane busy, and a narrower vector is quicker to sweep.
    let useful = if goal.in_order && tasks.len() <= 16 { 16 } else { usize::MAX };
    if !tasks.is_empty() {
        dispatch(MAX_LANES.min(useful), Job { tasks, goal, tallies: &mut tallies, visit });
    }
    tallies
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn dispatch(max_lanes: usize, job: Job<'_>) {
    #[cfg(target_arch = "x86_64")]
    {
        if let Some(vector) = x86::Avx512::detect().filter(|_| max_lanes >= 32) {
            return search::run(vector, job);
        }
        if let Some(vector) = x86::Avx2::detect().filter(|_| max_lanes >= 16) {
            return search::run(vector, job);
        }
    }
    search::run(wide::u16x8::ZERO, job);
}
