//! Generates puzzles that have exactly one solution.
//!
//! An *attempt* fills a grid at random, carves clues out of it, and then either meets the request
//! or is dropped. Its random stream depends only on the seed, the puzzle's index and the
//! attempt's number, and a puzzle is its first attempt that succeeds. So attempts can run in any
//! grouping, on any thread or machine, with the same result.

mod adjust;
mod classic;
mod draft;
mod flaw;
mod prove;
mod request;
mod symmetry;

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use self::adjust::adjust;
use self::draft::Draft;
pub use self::flaw::Flaw;
use self::prove::Prover;
pub use self::request::Request;
use self::symmetry::Orbit;
pub use self::symmetry::Symmetry;
use crate::logic::Reasoner;
use crate::model::{Grid, Shape};
use crate::search::grade::Difficulty;
use crate::support::{Budget, Deadline, Error, Limit, Random};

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
    let generator = Generator::new(Request::new(shape, difficulty), seed, budget)?;
    let first = generator.puzzles(0..1).next().unwrap_or(Err(Limit::Effort));
    Ok(first?.puzzle)
}

/// A puzzle and its one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// The full grid.
    pub solution: Grid,
}

/// An endless numbered series of puzzles.
#[derive(Debug)]
pub struct Generator {
    request: Request,
    seed: u64,
    budget: Budget,
    orbits: Vec<Orbit>,
}

/// A puzzle that has not been handed out yet.
struct Pending {
    index: u64,
    attempts: u64,
    result: Option<Generated>,
}

impl Generator {
    /// The most attempts that run together.
    const ROUND: usize = 512;

    /// Fails if the request is known to be impossible. The budget is for each puzzle.
    pub fn new(request: Request, seed: u64, budget: Budget) -> Result<Self, Error> {
        let orbits = request.symmetry.orbits(request.shape);
        request.check(&orbits)?;
        Ok(Self { request, seed, budget, orbits })
    }

    /// How many puzzles are best asked for at once.
    pub fn batch_size(&self) -> u64 {
        match self.request.clues {
            _ if !self.uses_lanes() => {
                if self.request.shape.size() <= 9 {
                    16
                } else {
                    1
                }
            }
            Some(..=23) => 1,
            Some(..81) if self.request.difficulty.is_some() => 16,
            _ => 2 * Self::ROUND as u64,
        }
    }

    /// The puzzles with these indices. After one that runs out of time, there are no more.
    pub fn puzzles(&self, indices: Range<u64>) -> impl Iterator<Item = Result<Generated, Limit>> {
        let mut queue: VecDeque<Pending> =
            indices.map(|index| Pending { index, attempts: 0, result: None }).collect();
        let mut reasoner = Reasoner::default();
        std::iter::from_fn(move || {
            let mut deadline = None;
            while queue.front()?.result.is_none() {
                let deadline = *deadline.get_or_insert_with(|| self.budget.deadline());
                if let Err(limit) =
                    deadline.check().and_then(|()| self.round(&mut queue, deadline, &mut reasoner))
                {
                    queue.clear();
                    return Some(Err(limit));
                }
            }
            queue.pop_front()?.result.map(Ok)
        })
    }

    /// The vector engine carves to the very end, far past any trivial puzzle.
    fn uses_lanes(&self) -> bool {
        let Request { shape, difficulty, uses_dlx, .. } = self.request;
        shape == Shape::CLASSIC && !uses_dlx && difficulty != Some(Difficulty::Trivial)
    }

    /// Makes the next attempts for the first unfinished puzzles.
    fn round(
        &self,
        queue: &mut VecDeque<Pending>,
        deadline: Deadline,
        reasoner: &mut Reasoner,
    ) -> Result<(), Limit> {
        let room = if self.uses_lanes() { Self::ROUND } else { 1 };
        let unfinished =
            queue.iter().positions(|pending| pending.result.is_none()).take(room).collect_vec();
        let (mut owners, mut randoms) = (Vec::new(), Vec::new());
        for &owner in &unfinished {
            let Pending { index, attempts, .. } = &mut queue[owner];
            // A puzzle that has failed often will fail again, so it gets the spare room.
            for _ in 0..(*attempts as usize / 2).clamp(1, room / unfinished.len()) {
                owners.push(owner);
                randoms.push(Random::new(&[self.seed, *index, *attempts]));
                *attempts += 1;
            }
        }
        let drafts = match self.request.shape.size() {
            _ if self.uses_lanes() => self.carve_classic(&mut randoms),
            ..=64 => vec![self.carve::<1>(&mut randoms[0], deadline)?],
            _ => vec![self.carve::<2>(&mut randoms[0], deadline)?],
        };
        for (owner, mut draft) in owners.into_iter().zip(drafts) {
            if queue[owner].result.is_none()
                && adjust(&mut draft, &self.request, reasoner, deadline)?
            {
                queue[owner].result =
                    Some(Generated { puzzle: draft.puzzle, solution: draft.solution });
            }
        }
        Ok(())
    }

    /// With a difficulty, carving goes to the end, and clues are put back afterwards.
    fn fewest_clues(&self) -> usize {
        match self.request.difficulty {
            None | Some(Difficulty::Trivial) => self.request.clues.unwrap_or(0),
            Some(_) => 0,
        }
    }

    fn carve_classic(&self, randoms: &mut [Random]) -> Vec<Draft<'_>> {
        let grids = classic::full_grids(randoms).into_iter();
        let mut drafts = grids
            .zip(randoms)
            .map(|(grid, random)| Draft::new(grid, &self.orbits, random))
            .collect_vec();
        classic::carve(&mut drafts, self.fewest_clues());
        drafts
    }

    fn carve<const WORDS: usize>(
        &self,
        random: &mut Random,
        deadline: Deadline,
    ) -> Result<Draft<'_>, Limit> {
        let mut prover = Prover::<WORDS>::new(self.request, deadline);
        let mut draft = Draft::new(prover.full_grid(random)?, &self.orbits, random);
        prover.carve(&mut draft, self.fewest_clues())?;
        Ok(draft)
    }
}
