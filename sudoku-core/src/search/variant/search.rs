//! Depth-first search of one puzzle, sixteen nodes at a time. The lanes share one stack.

use std::ops::ControlFlow;

use super::lanes::{ALL_LANES, Findings, LANES, Lanes};
use super::propagators::Propagators;
use super::weights::{Guess, Weights};
use crate::search::outcome::Progress;
use crate::search::vector::each_lane;
use crate::support::{Deadline, Limit, Random, Set};

/// Reading the clock costs as much as a few guesses, so a quick puzzle never does it.
const GUESSES_PER_CLOCK_CHECK: u64 = 2048;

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

/// Takes a solution, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u16]) -> Result<ControlFlow<()>, Limit>;

pub(super) struct Search<'a> {
    lanes: Box<dyn Lanes>,
    /// One bit for each lane that has a node.
    busy: u32,
    /// For each lane, its latest guess.
    last_guesses: [Guess; LANES],
    /// The node that the search starts from.
    root: Vec<u32>,
    /// The nodes still to be tried, end to end.
    stack: Vec<u32>,
    /// For each of them, the guess that it takes back.
    stacked_guesses: Vec<Guess>,
    weights: Weights,
    /// Decides which value is tried first.
    random: Option<&'a mut Random>,
    deadline: Deadline,
    guesses: u64,
    max_guesses: u64,
    dead_ends: u64,
    has_solution: bool,
}

impl<'a> Search<'a> {
    /// A search from the candidates of each cell.
    pub(super) fn new(
        lanes: Box<dyn Lanes>,
        propagators: &Propagators,
        candidates: Vec<u32>,
        random: Option<&'a mut Random>,
        Effort { max_guesses, deadline }: Effort,
    ) -> Self {
        let root = propagators.node(candidates);
        Self {
            lanes,
            busy: 0,
            last_guesses: [Guess::default(); LANES],
            stack: root.clone(),
            stacked_guesses: vec![Guess::default()],
            root,
            weights: Weights::new(propagators),
            random,
            deadline,
            guesses: 0,
            max_guesses,
            dead_ends: 0,
            has_solution: false,
        }
    }

    /// Goes back to the root, and keeps the weights. After a solution it goes on instead, or it
    /// would find that again.
    pub(super) fn restart(&mut self) {
        if self.has_solution {
            return;
        }
        self.busy = 0;
        self.stack.clone_from(&self.root);
        self.stacked_guesses = vec![Guess::default()];
    }

    /// Gives every other node of the stack, and a copy of the weights, to a new search.
    pub(super) fn split(&mut self, lanes: Box<dyn Lanes>) -> Option<Self> {
        if self.stacked_guesses.len() < 2 {
            return None;
        }
        let [kept, given] = [0, 1].map(|first| {
            let nodes = self.stack.chunks(self.root.len()).skip(first).step_by(2);
            let guesses = self.stacked_guesses.iter().skip(first).step_by(2);
            (nodes.flatten().copied().collect(), guesses.copied().collect())
        });
        (self.stack, self.stacked_guesses) = kept;
        let (stack, stacked_guesses) = given;
        let (root, weights) = (self.root.clone(), self.weights.clone());
        Some(Self { lanes, busy: 0, root, stack, stacked_guesses, weights, random: None, ..*self })
    }

    /// Goes on until it is finished, or has met `dead_ends` more dead ends or solutions.
    pub(super) fn run(
        &mut self,
        propagators: &Propagators,
        dead_ends: u64,
        visit: Visit<'_>,
    ) -> Result<Progress, Limit> {
        let pause_at = self.dead_ends.saturating_add(dead_ends);
        let mut values = vec![0; propagators.cell_count()];
        while self.fill_idle_lanes() {
            if self.dead_ends >= pause_at {
                return Ok(Progress::Paused);
            }
            let Findings { dead, full, stuck, broken } = self.lanes.sweep(propagators, self.busy);
            for lane in each_lane(dead) {
                self.weights.blame(propagators, broken[lane], self.last_guesses[lane]);
            }
            self.busy &= !(dead | full);
            self.dead_ends += u64::from((dead | full).count_ones());
            for lane in each_lane(full) {
                self.has_solution = true;
                self.lanes.values(lane, &mut values);
                if visit(&values)?.is_break() {
                    return Ok(Progress::Finished);
                }
            }
            let [cells, choices] = self.lanes.branches(stuck, &self.weights, propagators);
            each_lane(stuck)
                .try_for_each(|lane| self.guess(lane, cells[lane].into(), choices[lane]))?;
        }
        Ok(Progress::Finished)
    }

    /// Returns whether any lane has work.
    fn fill_idle_lanes(&mut self) -> bool {
        for lane in each_lane(ALL_LANES & !self.busy) {
            let Some(guess) = self.stacked_guesses.pop() else { break };
            let start = self.stack.len() - self.root.len();
            self.lanes.restore(lane, &self.stack[start..]);
            self.stack.truncate(start);
            self.last_guesses[lane] = guess;
            self.busy |= 1 << lane;
        }
        self.busy != 0
    }

    /// The lane tries one value of the cell, and the stack keeps the others.
    fn guess(&mut self, lane: usize, cell: usize, choices: u16) -> Result<(), Limit> {
        if self.guesses == self.max_guesses {
            return Err(Limit::Effort);
        }
        let start = self.stack.len();
        self.stack.resize(start + self.root.len(), 0);
        let node = &mut self.stack[start..];
        self.lanes.save(lane, node);
        let digits = Set::<1>::of_mask(node[cell].into());
        let digit = match &mut self.random {
            Some(random) => digits.iter().nth(random.below(digits.len())).unwrap_or(0),
            None if choices != 0 => self.weights.heaviest_digit(choices.into()),
            None => digits.first().unwrap_or(0),
        };
        node[cell] ^= 1 << digit;
        self.lanes.set(lane, cell, 1 << digit);
        self.last_guesses[lane] = Guess { cell: cell as u16, digit: digit as u16 };
        self.stacked_guesses.push(self.last_guesses[lane]);

        self.guesses += 1;
        if self.guesses.is_multiple_of(GUESSES_PER_CLOCK_CHECK) {
            self.deadline.check()?;
        }
        Ok(())
    }
}
