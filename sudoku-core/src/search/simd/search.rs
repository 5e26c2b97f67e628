//! Depth-first search in every lane: sweep, then guess, backtrack or take the next puzzle.
//!
//! A lane's steps depend on its own puzzle alone, so the answers are the same for any number of
//! lanes and any place in a batch.

use super::boards::{Boards, Frame};
use super::choose::{Chooser, cell_of};
use super::job::{Job, Task};
use super::sweep::{Findings, propagate};
use crate::search::vector::{MAX_LANES, Vector, each_lane, kernel};
use crate::support::{Deadline, Limit};

/// Each frame on a stack stands for a different cell that a guess solved.
const MAX_DEPTH: usize = 81;
/// Reading the clock costs as much as an easy puzzle, so only long searches do it.
const GUESSES_PER_CLOCK_CHECK: u32 = 4096;
/// A search that may give up does so at its first check, unless the puzzle has marks. Hard
/// pencil-mark puzzles take half a million guesses, and still far longer by clause learning.
const PATIENCE_WITH_MARKS: u64 = 4_000_000;

#[derive(Default)]
struct Lane {
    task: usize,
    /// The boards still to be tried are `stack[..depth]`. Frames beyond are kept for reuse.
    stack: Vec<Frame>,
    depth: usize,
    guesses: u32,
    deadline: Option<Deadline>,
}

struct Search<'a, V> {
    job: Job<'a>,
    boards: Boards<V>,
    lanes: [Lane; MAX_LANES],
    /// One bit for each lane that has a board.
    busy: u32,
    next_task: usize,
    /// Whether some lanes work on the same task.
    is_sharing: bool,
}

pub(super) fn run<V: Vector>(proof: V, job: Job<'_>) {
    kernel!(proof, search_all(proof, job));
}

#[inline(always)]
fn search_all<V: Vector>(proof: V, job: Job<'_>) {
    let mut search = Search {
        job,
        boards: Boards::new(proof),
        lanes: Default::default(),
        busy: 0,
        next_task: 0,
        is_sharing: false,
    };
    let mut chooser = Chooser::new(proof);
    while search.fill_idle_lanes() {
        kernel!(proof, search.boards.transpose());
        let Findings { dead, solved, stuck } = search.sweep_until_needed(proof);
        let keys = if stuck == 0 {
            proof
        } else {
            kernel!(proof, chooser.least_keys(search.boards.cells()))
        };
        kernel!(proof, search.boards.transpose());

        for lane in each_lane(stuck) {
            search.guess(lane, keys.blocks().as_flattened()[lane % V::LANES]);
        }
        for lane in each_lane(solved) {
            search.record_solution(lane);
        }
        for lane in each_lane((dead | solved) & search.busy) {
            search.backtrack(lane);
        }
    }
}

impl<V: Vector> Search<'_, V> {
    const ALL_LANES: u32 = u32::MAX >> (32 - V::LANES);

    #[inline(always)]
    fn sweep_until_needed(&mut self, proof: V) -> Findings {
        loop {
            let Findings { dead, solved, stuck } = kernel!(proof, propagate(self.boards.cells()));
            if (dead | solved | stuck) & self.busy != 0 {
                let busy = self.busy;
                return Findings { dead: dead & busy, solved: solved & busy, stuck: stuck & busy };
            }
        }
    }

    /// Returns whether any lane has work.
    #[inline(always)]
    fn fill_idle_lanes(&mut self) -> bool {
        for lane in each_lane(Self::ALL_LANES & !self.busy) {
            if let Some(task) = self.job.tasks.get(self.next_task) {
                let Task { cells, forbidden } = *task;
                self.start(lane, self.next_task, None, &Frame::of_values(cells));
                if let Some((cell, value)) = forbidden {
                    *self.boards.mask(lane, cell.into()) &= !(1 << (value - 1));
                }
                if let Some(Some(marks)) = self.job.marks.get(self.next_task) {
                    self.boards.restrict(lane, marks);
                }
                self.next_task += 1;
            } else if self.job.goal.in_order || !self.steal_for(lane) {
                break;
            }
        }
        self.busy != 0
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, task: usize, deadline: Option<Deadline>, frame: &Frame) {
        self.boards.restore(lane, frame);
        let own = &mut self.lanes[lane];
        (own.task, own.depth, own.guesses, own.deadline) = (task, 0, 0, deadline);
        self.busy |= 1 << lane;
    }

    /// Gives an idle lane the oldest, and so largest, piece of work of the deepest search.
    #[inline(always)]
    fn steal_for(&mut self, thief: usize) -> bool {
        let victim = each_lane(self.busy).max_by_key(|&lane| self.lanes[lane].depth);
        let Some(victim) = victim.map(|lane| &mut self.lanes[lane]).filter(|lane| lane.depth > 0)
        else {
            return false;
        };
        let (task, guesses, deadline, frame) =
            (victim.task, victim.guesses, victim.deadline, victim.stack[0]);
        victim.stack.copy_within(1..victim.depth, 0);
        victim.depth -= 1;
        self.start(thief, task, deadline, &frame);
        // The count carries over, or a search that changes lanes might never check its limits.
        self.lanes[thief].guesses = guesses;
        self.is_sharing = true;
        true
    }

    /// The lane tries the lowest digit of the chosen cell, and its stack keeps the others.
    #[inline(always)]
    fn guess(&mut self, lane: usize, key: u16) {
        let Some(cell) = cell_of(key) else { return };
        let own = &mut self.lanes[lane];
        if own.depth == own.stack.len() {
            debug_assert!(own.depth < MAX_DEPTH);
            own.stack.push(Frame::default());
        }
        let frame = &mut own.stack[own.depth];
        self.boards.save(lane, frame);
        let mask = self.boards.mask(lane, cell);
        let others = *mask & mask.wrapping_sub(1);
        frame.slots()[cell] = others;
        *mask ^= others;
        own.depth += 1;
        own.guesses += 1;
        if let Some(in_all) = self.job.guesses.get_mut(own.task) {
            *in_all += 1;
        }
        if own.guesses == GUESSES_PER_CLOCK_CHECK {
            self.check_limits(lane);
        }
    }

    #[cold]
    fn check_limits(&mut self, lane: usize) {
        let (own, goal) = (&mut self.lanes[lane], self.job.goal);
        let tally = &mut self.job.tallies[own.task];
        own.guesses = 0;
        let has_marks = matches!(self.job.marks.get(own.task), Some(Some(_)));
        let is_too_long = !has_marks || self.job.guesses[own.task] >= PATIENCE_WITH_MARKS;
        tally.gave_up = tally.gave_up.or_else(|| match tally.solutions {
            0 if goal.may_give_up && is_too_long => Some(Limit::Effort),
            _ => own.deadline.get_or_insert_with(|| goal.budget.deadline()).check().err(),
        });
        if tally.gave_up.is_some() {
            self.end_task_of(lane);
        }
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        if self.busy & 1 << lane == 0 {
            return;
        }
        let (task, goal) = (self.lanes[lane].task, self.job.goal);
        let tally = &mut self.job.tallies[task];
        tally.solutions += 1;
        if tally.solutions <= goal.visited {
            (self.job.visit)(task, self.boards.values(lane, &mut Frame::default()));
        }
        if tally.solutions == goal.wanted {
            self.end_task_of(lane);
        }
    }

    #[inline(always)]
    fn end_task_of(&mut self, lane: usize) {
        let on_task = if self.is_sharing { self.busy } else { 1 << lane };
        for other in
            each_lane(on_task).filter(|&other| self.lanes[other].task == self.lanes[lane].task)
        {
            self.busy &= !(1 << other);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let own = &mut self.lanes[lane];
        match own.depth.checked_sub(1) {
            Some(depth) => {
                own.depth = depth;
                self.boards.restore(lane, &own.stack[depth]);
            }
            None => self.busy &= !(1 << lane),
        }
    }
}
