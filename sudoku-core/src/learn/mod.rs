//! The engine for every size but 9×9: clause learning, in turns with local search.
//!
//! Effort is counted in conflicts and steps, never in time, so a result is always the same.

mod activity;
mod analyze;
mod belief;
mod clauses;
mod model;
mod search;
mod trail;
mod walk;

use self::model::{Group, Model};
use self::search::{Progress, Search};
use self::walk::Walk;
use crate::budget::{Deadline, Limit};
use crate::candidates::Candidates;
use crate::outcome::Collector;
use crate::random::Random;

static TUNE: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
    let d = [
        0.0, 0.95, 0.5, 6.0, 6.0, 10.0, 100.0, 0.0, 1.0, 20.0, 2000.0, 1000.0, 400000.0, 50.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0,
    ];
    d.iter()
        .enumerate()
        .map(|(i, &v)| std::env::var(format!("T{i}")).map_or(v, |s| s.parse().unwrap()))
        .collect()
});
#[inline]
fn tune(i: usize) -> f64 {
    TUNE[i]
}

/// Finds the solutions of a board without a clash.
pub(crate) fn solve<const WORDS: usize>(
    board: &Candidates<WORDS>,
    deadline: Deadline,
    solutions: &mut Collector<'_>,
) -> Result<(), Limit> {
    let Some(model) = coverable(board) else { return Ok(()) };
    let mut walk = None;
    let is_sparse = model.var_count() > 12 * model.blanks();
    let mut search = None;
    if !is_sparse {
        let search = search.insert(Search::<WORDS>::new(&model));
        if search.run(tune(13) as u64, deadline, solutions)? == Progress::Finished {
            return Ok(());
        }
        if tune(9) > 0.0 {
            search.believe(belief::probabilities(&model, tune(9) as usize));
        }
        if search.run(tune(10) as u64, deadline, solutions)? == Progress::Finished {
            return Ok(());
        }
    }
    let walk = walk.get_or_insert_with(|| Walk::new(&model, Random::new(&[tune(14) as u64])));
    let wanted = solutions.still_wanted();
    loop {
        let steps = (tune(12) as usize).max(if is_sparse { 200 * model.blanks() } else { 0 });
        let (mut best, mut fewest) = (Vec::new(), usize::MAX);
        for _ in 0..steps / 1024 {
            walk.run(1024);
            deadline.check()?;
            if walk.uncovered() < fewest {
                (best, fewest) = (walk.placed().collect(), walk.uncovered());
            }
            if walk.is_solved() {
                break;
            }
        }
        if tune(15) == 1.0 {
            eprintln!("vars {} blanks {} uncovered {fewest}", model.var_count(), model.blanks());
        }
        if walk.is_solved() && wanted == 1 && solutions.is_untouched() {
            solutions.accept(&model.cells_with(walk.placed()));
            return Ok(());
        }
        let search = search.get_or_insert_with(|| Search::new(&model));
        search.favour(best.into_iter());
        let conflicts = if walk.is_solved() { u64::MAX } else { tune(11) as u64 };
        if search.run(conflicts, deadline, solutions)? == Progress::Finished {
            return Ok(());
        }
    }
}

/// Whether a board without a clash is shown to have no solution within `conflicts`.
pub(crate) fn refutes<const WORDS: usize>(
    board: &Candidates<WORDS>,
    conflicts: u64,
    deadline: Deadline,
) -> Result<bool, Limit> {
    let Some(model) = coverable(board) else { return Ok(true) };
    let mut ignore = |_: &[u16]| {};
    let mut solutions = Collector::new(1, &mut ignore);
    let progress = Search::<WORDS>::new(&model).run(conflicts, deadline, &mut solutions)?;
    Ok(progress == Progress::Finished && !solutions.is_satisfied())
}

/// A random way to fill an empty board, found by local search alone.
pub(crate) fn fill_at_random<const WORDS: usize>(
    empty: &Candidates<WORDS>,
    random: Random,
    deadline: Deadline,
) -> Result<Vec<u16>, Limit> {
    let model = Model::new(empty);
    let mut walk = Walk::new(&model, random);
    while !walk.is_solved() {
        deadline.check()?;
        walk.run(1024);
    }
    Ok(model.cells_with(walk.placed()))
}

/// The model of a board, unless some cell or digit has nowhere to go.
fn coverable<const WORDS: usize>(board: &Candidates<WORDS>) -> Option<Model> {
    let model = Model::new(board);
    (0..model.group_count() as Group).all(|group| !model.members(group).is_empty()).then_some(model)
}
