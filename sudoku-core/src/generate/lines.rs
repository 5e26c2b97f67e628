//! Lines that a full grid obeys. They follow neighbouring cells, make no sharp turn, and neither
//! share a cell nor cross.

use std::fmt;

use itertools::Itertools;

use crate::model::{Boxes, Clue, ClueView, Layout, Prefix, Rule, Shape, Step};
use crate::rules::{ARROW, REGION_SUM, RENBAN, THERMO, WHISPER};
use crate::support::Random;

/// A line of fewer cells would look like a dot.
const SHORTEST: usize = 3;
/// The straight steps come first, since they make the clearer line.
const STEPS: [Step; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

pub(crate) struct LineKind {
    pub(super) rule: &'static Rule,
    /// The most cells of a line.
    longest: usize,
    /// Whether the start of a line may still grow into one of this many cells that holds.
    is_promising: fn(ClueView<'_>, &[u16], usize) -> bool,
}

impl PartialEq for LineKind {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
    }
}

impl Eq for LineKind {}

/// This text goes into the seed, so it must not have the address of the function.
impl fmt::Debug for LineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)
    }
}

pub(super) static KINDS: [LineKind; 5] = [
    LineKind { rule: &THERMO, longest: 6, is_promising: |clue, grid, _| clue.holds(grid) },
    LineKind {
        rule: &ARROW,
        longest: 5,
        is_promising: |clue, grid, _| {
            let values = clue.values(grid);
            values[1..].iter().sum::<u32>() <= values[0]
        },
    },
    LineKind { rule: &WHISPER, longest: 7, is_promising: |clue, grid, _| clue.holds(grid) },
    LineKind {
        rule: &RENBAN,
        longest: 5,
        is_promising: |clue, grid, length| {
            let values = clue.values(grid);
            let newest = values[values.len() - 1];
            let is_near = |value: &u32| (1..length as u32).contains(&value.abs_diff(newest));
            values.iter().rev().skip(1).all(is_near)
        },
    },
    LineKind { rule: &REGION_SUM, longest: 7, is_promising: is_promising_region_sum },
];

/// The pieces that are complete have one sum, which the last does not pass. A line within one box
/// says nothing, so the first piece leaves room for another.
fn is_promising_region_sum(clue: ClueView<'_>, grid: &[u16], length: usize) -> bool {
    let box_of = |cell| clue.boxes.index_of(clue.shape, cell);
    let pieces = clue.cells.chunk_by(|&a, &b| box_of(a) == box_of(b));
    let mut sums = pieces.map(|piece| piece.iter().map(|&cell| grid[cell]).sum::<u16>());
    match (sums.next(), sums.next_back()) {
        (Some(first), Some(last)) => last <= first && sums.all(|sum| sum == first),
        _ => clue.cells.len() < length.min(5),
    }
}

pub(super) struct Lines<'a> {
    shape: Shape,
    boxes: &'a Boxes,
    grid: &'a [u16],
    /// For each cell, whether a clue has it.
    is_taken: Vec<bool>,
    /// For each cell, whether a line passes through its bottom right corner.
    is_corner_taken: Vec<bool>,
}

impl<'a> Lines<'a> {
    /// A board whose lines keep clear of the lines and cages among `clues`.
    pub(super) fn new((shape, boxes): (Shape, &'a Boxes), grid: &'a [u16], clues: &[Clue]) -> Self {
        let none = vec![false; grid.len()];
        let mut lines = Self { shape, boxes, grid, is_taken: none.clone(), is_corner_taken: none };
        let fills_cells = |clue: &&Clue| {
            matches!(clue.rule.layout, Layout::Set | Layout::Line(_) | Layout::LineOrLoop)
        };
        for clue in clues.iter().filter(fills_cells) {
            clue.cells.iter().for_each(|&cell| lines.is_taken[cell] = true);
            for (&from, &to) in
                clue.cells.iter().tuple_windows().filter(|_| clue.rule.layout != Layout::Set)
            {
                lines.mark_step(from, to, true);
            }
        }
        lines
    }

    /// The kinds take turns to lay the longest line that they can, until the board is well covered.
    pub(super) fn lay(mut self, kinds: &[&LineKind], random: &mut Random) -> Vec<Clue> {
        let size = self.shape.size();
        let mut turns =
            kinds.iter().map(|&kind| (kind, kind.longest.min(size.max(5) - 1))).collect_vec();
        let mut lines = Vec::new();
        while !turns.is_empty() {
            turns.retain_mut(|(kind, length)| {
                let line = self.longest_line(kind, length, random);
                let is_found = line.is_some();
                lines.extend(line);
                is_found && 4 * self.is_taken.iter().filter(|&&is| is).count() < 3 * self.grid.len()
            });
        }
        lines
    }

    /// A line of `length` cells, or else the longest that is shorter, to which `length` falls.
    fn longest_line(
        &mut self,
        kind: &LineKind,
        length: &mut usize,
        random: &mut Random,
    ) -> Option<Clue> {
        while *length >= SHORTEST {
            for first in random.permutation(self.grid.len()) {
                let head = matches!(kind.rule.prefix, Prefix::Cells).into();
                let mut line = Clue { head, ..Clue::new(kind.rule, None, &[]) };
                if self.extend(&mut line, first, (kind, *length), random.below(4)) {
                    return Some(line);
                }
            }
            *length -= 1;
        }
        None
    }

    /// Adds `cell` to a line, and then others until it has the length and holds. If it cannot, it
    /// leaves all as it was. `turn` rotates the order in which the steps are tried.
    fn extend(
        &mut self,
        line: &mut Clue,
        cell: usize,
        goal: (&LineKind, usize),
        turn: usize,
    ) -> bool {
        let ((kind, length), last) = (goal, line.cells.last().copied());
        let is_crossing = last
            .and_then(|last| self.corner(last, cell))
            .is_some_and(|corner| self.is_corner_taken[corner]);
        if self.is_taken[cell] || is_crossing {
            return false;
        }
        line.cells.push(cell);
        let clue = ClueView { clue: line, shape: self.shape, boxes: self.boxes, all: &[] };
        let is_complete = line.cells.len() == length;
        if (kind.is_promising)(clue, self.grid, length) && (!is_complete || clue.holds(self.grid)) {
            self.mark_step(last.unwrap_or(cell), cell, true);
            let heading = last.map_or((0, 0), |last| self.shape.step_between(last, cell));
            let steps = (0..STEPS.len()).map(|index| STEPS[index / 4 * 4 + (index + turn) % 4]);
            let mut onward = steps.filter(|step| step.0 * heading.0 + step.1 * heading.1 >= 0);
            let mut leads_on = |step| {
                self.shape.step(cell, step).is_some_and(|next| self.extend(line, next, goal, turn))
            };
            if is_complete || onward.any(&mut leads_on) {
                return true;
            }
            self.mark_step(last.unwrap_or(cell), cell, false);
        }
        line.cells.pop();
        false
    }

    fn mark_step(&mut self, from: usize, to: usize, is_taken: bool) {
        self.is_taken[to] = is_taken;
        if let Some(corner) = self.corner(from, to) {
            self.is_corner_taken[corner] = is_taken;
        }
    }

    /// The cell through whose bottom right corner a diagonal step goes.
    fn corner(&self, from: usize, to: usize) -> Option<usize> {
        let (down, across) = self.shape.step_between(from, to);
        self.shape
            .step(from, (down.min(0), across.min(0)))
            .filter(|_| down.abs() == 1 && across.abs() == 1)
    }
}
