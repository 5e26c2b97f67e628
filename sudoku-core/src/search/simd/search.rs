//! Many depth-first searches, or *paths*, that take turns in the lanes.
//!
//! The top board of each path waits in one of two queues: for a sweep, or for the choice of a
//! guess. There are enough paths that one of the two can always fill a batch. A batch is the same for
//! any width of vector, and so are the answers.

use std::cell::Cell;

use super::boards::Boards;
use super::choose::{Chooser, cell_of};
use super::frame::{self, Frames};
use super::job::{Job, Task};
use super::sweep::propagate;
use crate::search::vector::{MAX_LANES, Vector, each_lane, kernel};

const BATCH: usize = MAX_LANES;
const PATHS: usize = 2 * BATCH - 1;
const FIRST_HELPERS: u64 = 8;
const GUESSES_PER_HELPER: u64 = 8;

/// The index of a frame: its depth times `PATHS`, plus its path.
type Node = u16;
const DEEPER: Node = PATHS as Node;

thread_local! {
    /// Each thread keeps its frames, since clearing new ones takes as long as an easy puzzle.
    static FRAMES: Cell<Frames> = const { Cell::new(Frames::EMPTY) };
}

struct Queue {
    /// There is room to read a whole batch from any place.
    nodes: [Node; 4 * BATCH],
    len: usize,
}

impl Queue {
    const EMPTY: Self = Self { nodes: [0; 4 * BATCH], len: 0 };

    #[inline(always)]
    fn extend(&mut self, nodes: impl IntoIterator<Item = Node>) {
        let mut len = self.len;
        for node in nodes {
            self.nodes[len % (4 * BATCH)] = node;
            len += 1;
        }
        self.len = len;
    }

    /// The newest nodes, and their number. The first of them also fills the rest of the batch.
    #[inline(always)]
    fn take_batch(&mut self) -> ([Node; BATCH], usize) {
        let count = self.len.min(BATCH);
        self.len -= count;
        let mut nodes = [self.nodes[self.len]; BATCH];
        for (lane, (node, &queued)) in
            nodes.iter_mut().zip(&self.nodes[self.len..][..BATCH]).enumerate()
        {
            *node = if (lane as Node) < count as Node { queued } else { *node };
        }
        (nodes, count)
    }
}

struct Search<'a, V> {
    job: Job<'a>,
    proof: V,
    /// The stacks of all the paths, a row for each depth.
    frames: Frames,
    task_of_path: [usize; PATHS],
    next_task: usize,
    idle: Queue,
    unswept: Queue,
    stuck: Queue,
}

pub(super) fn run<V: Vector>(proof: V, job: Job<'_>) {
    kernel!(proof, search_all(proof, job));
}

#[inline(always)]
fn search_all<V: Vector>(proof: V, job: Job<'_>) {
    let mut frames = FRAMES.replace(Frames::EMPTY);
    frames.grow_to(PATHS);
    let mut search = Search {
        job,
        proof,
        frames,
        task_of_path: [0; PATHS],
        next_task: 0,
        idle: Queue { nodes: std::array::from_fn(|path| path as Node), len: PATHS },
        unswept: Queue::EMPTY,
        stuck: Queue::EMPTY,
    };
    let (mut boards, mut chooser) = (Boards::new(proof), Chooser::new(proof));
    while search.start_idle_paths() {
        if search.stuck.len > search.unswept.len {
            search.guess_batch(&mut boards, &mut chooser);
        } else {
            search.sweep_batch(&mut boards);
        }
    }
    FRAMES.set(search.frames);
}

impl<V: Vector> Search<'_, V> {
    /// Returns whether any path has work.
    #[inline(always)]
    fn start_idle_paths(&mut self) -> bool {
        while let Some(&root) = self.idle.nodes[..self.idle.len].last() {
            let path = usize::from(root);
            if let Some(&Task { cells, marks, forbidden }) = self.job.tasks.get(self.next_task) {
                let frame = &mut self.frames[path];
                *frame = frame::of_values(cells);
                if let Some((cell, value)) = forbidden {
                    frame.as_flattened_mut()[usize::from(cell)] &= !(1 << (value - 1));
                }
                marks.into_iter().for_each(|marks| frame::restrict(frame, marks));
                self.task_of_path[path] = self.next_task;
                self.next_task += 1;
            } else if !self.resume_on(path) && (self.job.goal.in_order || !self.steal_for(path)) {
                break;
            }
            self.idle.len -= 1;
            self.unswept.extend([root]);
        }
        self.idle.len < PATHS
    }

    fn resume_on(&mut self, path: usize) -> bool {
        if self.job.resumed.is_empty() || !self.may_go_on(0) {
            return false;
        }
        self.job.resumed.pop().map(|frame| self.frames[path] = frame).is_some()
    }

    /// Gives an idle path the oldest, and so largest, piece of work of the deepest one.
    fn steal_for(&mut self, thief: usize) -> bool {
        let tops = self.unswept.nodes[..self.unswept.len].iter_mut();
        let Some(top) = tops.max().filter(|top| **top >= DEEPER) else { return false };
        let victim = usize::from(*top) % PATHS;
        // Most searches end before help would pay, so the longer it is, the more it gets.
        let guesses = self.job.states[self.task_of_path[victim]].guesses;
        if (PATHS - self.idle.len) as u64 >= FIRST_HELPERS + guesses / GUESSES_PER_HELPER {
            return false;
        }
        self.frames[thief] = self.frames[victim];
        self.task_of_path[thief] = self.task_of_path[victim];
        for node in (victim..usize::from(*top)).step_by(PATHS) {
            self.frames[node] = self.frames[node + PATHS];
        }
        *top -= DEEPER;
        true
    }

    #[inline(always)]
    fn sweep_batch(&mut self, boards: &mut Boards<V>) {
        let (mut nodes, count) = self.unswept.take_batch();
        let (mut ended, mut solved, mut stuck) = (0, 0, 0);
        for first in (0..count).step_by(V::LANES) {
            kernel!(self.proof, boards.load(&self.frames, &nodes[first..]));
            let found = kernel!(self.proof, propagate(boards.cells()));
            kernel!(self.proof, boards.store(&mut self.frames, &nodes[first..]));
            ended |= (found.dead | found.solved) << first;
            solved |= found.solved << first;
            stuck |= found.stuck << first;
        }
        let used = u32::MAX >> (BATCH - count);
        for lane in each_lane(used & solved) {
            if self.record_solution(nodes[lane]) {
                // Backtracking from the bottom of its stack ends the path.
                nodes[lane] %= DEEPER;
            }
        }
        let at_bottom =
            (0..BATCH).fold(0, |lanes, lane| lanes | u32::from(nodes[lane] < DEEPER) << lane);
        self.stuck.extend(each_lane(used & stuck).map(|lane| nodes[lane]));
        self.unswept.extend(each_lane(used & !stuck & !ended).map(|lane| nodes[lane]));
        self.unswept.extend(each_lane(used & ended & !at_bottom).map(|lane| nodes[lane] - DEEPER));
        self.idle.extend(each_lane(used & ended & at_bottom).map(|lane| nodes[lane]));
    }

    /// Returns whether the task has all that are wanted.
    #[inline(always)]
    fn record_solution(&mut self, node: Node) -> bool {
        let (task, goal) = (self.task_of_path[usize::from(node) % PATHS], self.job.goal);
        let solutions = &mut self.job.states[task].solutions;
        if *solutions < goal.visited.min(goal.wanted) {
            let frame = &mut self.frames[usize::from(node)];
            (self.job.visit)(task, frame::into_values(self.proof, frame));
        }
        *solutions = goal.wanted.min(*solutions + 1);
        *solutions == goal.wanted
    }

    #[inline(always)]
    fn guess_batch(&mut self, boards: &mut Boards<V>, chooser: &mut Chooser<V>) {
        let (nodes, count) = self.stuck.take_batch();
        for first in (0..count).step_by(V::LANES) {
            kernel!(self.proof, boards.load(&self.frames, &nodes[first..]));
            let keys = kernel!(self.proof, chooser.least_keys(boards.cells()));
            for (&node, &key) in nodes[first..count].iter().zip(keys.blocks().as_flattened()) {
                self.guess(usize::from(node), cell_of(key));
            }
        }
    }

    /// The path tries the lowest digit of the chosen cell, and its stack keeps the others.
    #[inline(always)]
    fn guess(&mut self, node: usize, cell: usize) {
        let task = self.task_of_path[node % PATHS];
        if !self.may_go_on(task) {
            return self.pause(node);
        }
        self.job.states[task].guesses += 1;
        self.frames.grow_to(node + PATHS + 1);
        let (below, above) = self.frames.split_at_mut(node + PATHS);
        frame::split(&mut below[node], &mut above[0], cell);
        self.unswept.extend([node as Node + DEEPER]);
    }

    #[inline(always)]
    fn may_go_on(&self, task: usize) -> bool {
        let (state, goal) = (&self.job.states[task], self.job.goal);
        state.guesses < goal.guesses && state.solutions < goal.wanted
    }

    /// Hands the stack of a path back to its task.
    #[cold]
    fn pause(&mut self, top: usize) {
        let path = top % PATHS;
        let stack = self.frames[path..=top].iter().step_by(PATHS);
        self.job.states[self.task_of_path[path]].open.extend(stack);
        self.idle.extend([path as Node]);
    }
}
