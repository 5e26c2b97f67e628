//! A numbered series of puzzles.
//!
//! An attempt's random stream depends only on the request, the seed, the puzzle's index and the
//! attempt's number, and a puzzle is its first attempt that succeeds. So attempts can run in any
//! grouping, on any thread or machine, with the same result.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::{Itertools, izip};

use super::adjust::Grader;
use super::draft::Generated;
use super::plan::Plan;
use super::probe::Probe;
use super::request::Request;
use super::source::Revision;
use crate::model::{Grid, PuzzleView, Shape};
use crate::search::grade::Difficulty;
use crate::support::{Budget, Error, Limit, Random};

/// Generates a puzzle with exactly one solution, of exactly `difficulty` if one is given.
///
/// What a seed generates is fixed within one version of this crate only.
///
/// # Errors
/// If no such puzzle can exist or the size is not from 4 to 100, or with
/// [`ErrorKind::GaveUp`](crate::ErrorKind::GaveUp) if the budget runs out.
pub fn generate(
    shape: Shape,
    difficulty: Option<Difficulty>,
    seed: u64,
    budget: Budget,
) -> Result<Grid, Error> {
    let series = Series::new(Request::new(shape, difficulty), seed, budget)?;
    let first = series.puzzles(0..1).next().unwrap_or(Err(Limit::Effort));
    Ok(first?.puzzle)
}

/// An endless numbered series of puzzles.
#[derive(Debug)]
pub(crate) struct Series {
    plan: Plan,
    seed: u64,
    budget: Budget,
}

/// A puzzle that has not been handed out yet.
struct Pending {
    index: u64,
    attempts: u64,
    result: Option<Generated>,
}

impl Series {
    /// The most attempts that run together.
    const ROUND: usize = 512;

    /// Fails if the request is known to be impossible. The budget is for each puzzle.
    pub(crate) fn new(request: Request, seed: u64, budget: Budget) -> Result<Self, Error> {
        let seed = request.own_seed(seed);
        Ok(Self { plan: Plan::new(request, &Probe::start(budget))?, seed, budget })
    }

    /// A series of revisions of `given`, whose board replaces that of the request.
    ///
    /// It depends on the cells of `given`, and not on where they were found.
    pub(crate) fn revising(
        request: Request,
        revision: Revision,
        given: PuzzleView<'_>,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, Error> {
        let plan = Plan::revising(request, revision, given, &Probe::start(budget))?;
        let cells = given.grid.cells.iter().map(|&value| u64::from(value));
        let seed = plan.request().own_seed(Random::seed_of(cells.chain([seed])));
        Ok(Self { plan, seed, budget })
    }

    /// How many puzzles are best asked for at once.
    pub(crate) fn batch_size(&self) -> u64 {
        let request = self.plan.request();
        let has_clues_put_back = request.difficulty.is_some() && request.fewest_clues() > 0;
        if self.plan.is_slow() {
            1
        } else if self.plan.uses_lanes() && !has_clues_put_back {
            2 * Self::ROUND as u64
        } else {
            16
        }
    }

    /// The puzzles with these indices, made as they are asked for. After one that runs out of
    /// time, there are no more.
    pub(crate) fn puzzles(
        &self,
        indices: Range<u64>,
    ) -> impl Iterator<Item = Result<Generated, Limit>> {
        let (end, size) = (indices.end, self.batch_size());
        let batch = move |first: u64| self.batch(first..end.min(first.saturating_add(size)));
        indices.step_by(size as usize).flat_map(batch).take_while_inclusive(Result::is_ok)
    }

    fn batch(&self, indices: Range<u64>) -> impl Iterator<Item = Result<Generated, Limit>> {
        let mut queue: VecDeque<Pending> =
            indices.map(|index| Pending { index, attempts: 0, result: None }).collect();
        let mut grader = Grader::default();
        std::iter::from_fn(move || {
            let mut clocks = None;
            while queue.front()?.result.is_none() {
                let (probe, sharing) = clocks.get_or_insert_with(|| {
                    (Probe::start(self.budget), self.budget.tenth().deadline())
                });
                // The time is the first puzzle's own, so it soon stops sharing its rounds.
                let sharers = if sharing.check().is_ok() { Self::ROUND } else { 1 };
                if let Err(limit) = self.round(&mut queue, sharers, probe, &mut grader) {
                    queue.clear();
                    return Some(Err(limit));
                }
            }
            let Pending { index, result, .. } = queue.pop_front()?;
            let mut generated = result?;
            if let Some(flaw) = self.plan.request().flaw {
                flaw.plant(&mut generated.puzzle, &[self.seed, index]);
            }
            Some(Ok(generated))
        })
    }

    /// Makes the next attempts for the first unfinished puzzles, up to `sharers` of them.
    fn round(
        &self,
        queue: &mut VecDeque<Pending>,
        sharers: usize,
        probe: &Probe,
        grader: &mut Grader,
    ) -> Result<(), Limit> {
        probe.deadline.check()?;
        let room = if self.plan.uses_lanes() { Self::ROUND } else { 1 };
        let unfinished = queue
            .iter()
            .positions(|pending| pending.result.is_none())
            .take(room.min(sharers))
            .collect_vec();
        let (mut attempts_by_owner, mut randoms) = (Vec::new(), Vec::new());
        for &owner in &unfinished {
            let Pending { index, attempts, .. } = &mut queue[owner];
            // A puzzle that has failed often will fail again, so it gets the spare room.
            for _ in 0..(*attempts as usize / 2).clamp(1, room / unfinished.len()) {
                attempts_by_owner.push((owner, *attempts));
                randoms.push(Random::new(&[self.seed, *index, *attempts]));
                *attempts += 1;
            }
        }
        let drafts = self.plan.drafts(&mut randoms, probe)?;
        for ((owner, attempt), draft, random) in izip!(attempts_by_owner, drafts, &mut randoms) {
            if queue[owner].result.is_none() {
                queue[owner].result = self.plan.finish(draft, attempt, random, probe, grader)?;
            }
        }
        Ok(())
    }
}
