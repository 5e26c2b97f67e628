//! A best-first search among puzzles with one solution, for those that random attempts seldom find.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::adjust::Grader;
use super::draft::{Draft, Generated};
use super::hardness::hardness;
use super::neighbours::{with_clue_removed, with_clue_replaced};
use super::probe::Probe;
use super::request::Request;
use super::symmetry::{Orbit, Symmetry};
use crate::logic::Rating;
use crate::support::{Limit, Random};

/// The most puzzles that wait for their turn.
const POOL_SIZE: usize = 2000;
/// Ratings from this one up are too rare to wait for.
const CLIMBS_FROM: Rating = Rating::from_tenths(92);
/// A climb does not go on from a puzzle that rates this many tenths below its best so far.
const MAX_DROP: u8 = 3;
/// Above this rating, [`hardness`] is a better guide than the rating itself.
const HARDNESS_GUIDES_ABOVE: u8 = 93;

/// Whether a walk for this request heads for harder puzzles.
pub(super) fn climbs(request: &Request) -> bool {
    request.ratings().is_some_and(|ratings| *ratings.start() >= CLIMBS_FROM)
}

/// The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    excess_clues: usize,
    hardness: Reverse<u32>,
}

pub(super) struct Walk<'a> {
    request: &'a Request,
    probe: &'a Probe,
    random: &'a mut Random,
    /// Whether clues may move and go. If not, only their values change.
    moves_clues: bool,
    /// The puzzles that wait, with a random number to break ties.
    pool: BTreeMap<(Priority, usize), Generated>,
    /// The hashes of all that have been in the pool.
    seen: HashSet<u64>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(request: &'a Request, probe: &'a Probe, random: &'a mut Random) -> Self {
        let moves_clues = request.pattern.is_none() && request.symmetry == Symmetry::None;
        Self { request, probe, random, moves_clues, pool: BTreeMap::new(), seen: HashSet::new() }
    }

    /// Walks from `start` to a puzzle that meets the request, unless it stops making progress.
    pub(super) fn run(
        mut self,
        start: Generated,
        orbits: &[Orbit],
        grader: &mut Grader,
    ) -> Result<Option<Generated>, Limit> {
        let patience = if self.moves_clues { 3000 } else { 200 };
        let (mut best, mut idle_steps, mut least_rating) = (None, 0, 0);
        self.admit(start)?;
        while idle_steps < patience
            && let Some(((priority, _), board)) = self.pool.pop_first()
        {
            idle_steps += 1;
            if priority.excess_clues == 0 {
                let mut draft = Draft::new(board.clone(), orbits, self.random);
                if grader.adjust(&mut draft, self.request, self.probe)? {
                    return Ok(Some(draft.board));
                }
                // Otherwise a climb drifts to puzzles that measure as hard and rate low.
                if climbs(self.request) {
                    let rating = grader.rating.map_or(0, Rating::tenths);
                    if rating < least_rating {
                        continue;
                    }
                    least_rating = least_rating
                        .max(rating.saturating_sub(MAX_DROP))
                        .min(HARDNESS_GUIDES_ABOVE);
                }
            }
            if best.is_none_or(|best| priority < best) {
                (best, idle_steps) = (Some(priority), 0);
            }
            for neighbour in with_clue_replaced(&board, self.moves_clues, self.probe)? {
                self.admit(neighbour)?;
            }
        }
        Ok(None)
    }

    /// Adds a puzzle to the pool, without its spare clues, unless it has been there before.
    fn admit(&mut self, mut board: Generated) -> Result<(), Limit> {
        let clues = loop {
            if !self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&board.puzzle))
            {
                return Ok(());
            }
            let clues = board.puzzle.view().clues();
            if !self.moves_clues || clues <= self.request.fewest_clues() {
                break clues;
            }
            let mut smaller = with_clue_removed(&board, self.probe)?;
            if smaller.is_empty() {
                break clues;
            }
            board = smaller.swap_remove(self.random.below(smaller.len()));
        };
        let priority = Priority {
            excess_clues: clues.saturating_sub(self.request.most_clues()),
            hardness: Reverse(if climbs(self.request) { hardness(&board) } else { 0 }),
        };
        self.pool.insert((priority, self.random.below(u32::MAX as usize)), board);
        if self.pool.len() > POOL_SIZE {
            self.pool.pop_last();
        }
        Ok(())
    }
}
