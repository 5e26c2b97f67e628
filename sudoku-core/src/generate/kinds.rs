//! The kinds of clue that are drawn anew for each puzzle, and how they are laid on a full grid.

use std::iter::successors;

use itertools::{Itertools, iproduct};

use super::cages::covering_cages;
use super::lines::{self, LineKind, Lines};
use crate::model::{Boxes, Clue, ClueView, Layout, Rule, Shape, Step, Variant};
use crate::rules::{
    ALL_BLACK, ALL_WHITE, ALL_XV, BLACK, CAGE, LITTLE_KILLER, SANDWICH, V, WHITE, X,
};
use crate::support::Random;

/// They are laid in this order, so that the first have the most room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Killer,
    Line(&'static LineKind),
    Kropki,
    Xv,
    Sandwich,
    LittleKiller,
}

impl Kind {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let lines = lines::KINDS.iter().map(Self::Line);
        [Self::Killer].into_iter().chain(lines).chain([
            Self::Kropki,
            Self::Xv,
            Self::Sandwich,
            Self::LittleKiller,
        ])
    }

    /// The word for it in a request.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Kropki => "kropki",
            Self::Xv => "xv",
            _ => self.rules()[0].name(),
        }
    }

    /// The rules of its clues.
    pub(super) fn rules(self) -> Vec<&'static Rule> {
        match self {
            Self::Killer => vec![&CAGE],
            Self::Line(kind) => vec![kind.rule],
            Self::Kropki => vec![&WHITE, &BLACK],
            Self::Xv => vec![&X, &V],
            Self::Sandwich => vec![&SANDWICH],
            Self::LittleKiller => vec![&LITTLE_KILLER],
        }
    }

    pub(crate) fn has(self, clue: &Clue) -> bool {
        self.rules().contains(&clue.rule)
    }

    /// Whether `clue` says that all clues of this kind are given. A grid can ignore that until
    /// they are laid.
    pub(super) fn is_completed_by(self, clue: &Clue) -> bool {
        match self {
            Self::Kropki => *clue.rule == ALL_WHITE || *clue.rule == ALL_BLACK,
            Self::Xv => *clue.rule == ALL_XV,
            _ => false,
        }
    }
}

/// Adds to `variant` as many clues of each kind as a setter would start from, all true of `grid`.
/// Returns false if some kind found no place.
pub(super) fn lay(
    kinds: &[Kind],
    variant: &mut Variant,
    (shape, grid): (Shape, &[u16]),
    random: &mut Random,
) -> bool {
    let Variant { boxes, clues } = variant;
    let line_kinds =
        kinds.iter().filter_map(|kind| if let Kind::Line(own) = kind { Some(*own) } else { None });
    let (line_kinds, first) = (line_kinds.collect_vec(), clues.len());
    if kinds.contains(&Kind::Killer) {
        let mut cages = covering_cages(shape, grid, random);
        random.shuffle(&mut cages);
        // Lines keep out of cages, and need most of the room.
        cages.truncate(
            cages.len() / if line_kinds.is_empty() { 1 } else { 2 + line_kinds.len() } + 1,
        );
        clues.extend(cages);
    }
    let lines = Lines::new((shape, boxes), grid, clues).lay(&line_kinds, random);
    clues.extend(lines);
    for &kind in kinds {
        match kind {
            Kind::Killer | Kind::Line(_) => {}
            Kind::Kropki | Kind::Xv => add_marks(kind, clues, (shape, grid), random),
            Kind::Sandwich => add_sandwiches(clues, (shape, grid)),
            Kind::LittleKiller => add_little_killers(clues, (shape, grid), random),
        }
    }
    let rank = |clue: &Clue| kinds.iter().position(|kind| kind.has(clue));
    clues[first..].sort_by_cached_key(|clue| (rank(clue), clue.rule.word, clue.cells[0]));
    clues[first..].iter().map(rank).dedup().count() == kinds.len()
}

fn holds(clue: &Clue, (shape, grid): (Shape, &[u16])) -> bool {
    ClueView { clue, shape, boxes: &Boxes::Absent, all: &[] }.holds(grid)
}

/// A mark on each border that suits one. Unless all must be given, a border has only one.
fn add_marks(kind: Kind, clues: &mut Vec<Clue>, board: (Shape, &[u16]), random: &mut Random) {
    let are_all_given = clues.iter().any(|clue| kind.is_completed_by(clue));
    let mut rules = kind.rules();
    for pair in board.0.neighbour_pairs() {
        let is_on_pair = |clue: &Clue| {
            clue.rule.layout == Layout::Pair && pair.iter().all(|cell| clue.cells.contains(cell))
        };
        if are_all_given || !clues.iter().any(is_on_pair) {
            random.shuffle(&mut rules);
            clues.extend(
                rules
                    .iter()
                    .map(|rule| Clue::new(rule, None, &pair))
                    .find(|mark| holds(mark, board)),
            );
        }
    }
}

/// Left of every row, and above every column.
fn add_sandwiches(clues: &mut Vec<Clue>, board: (Shape, &[u16])) {
    let (shape, size) = (board.0, board.0.size());
    for (first, step) in (0..size).flat_map(|line| [(line * size, (0, 1)), (line, (1, 0))]) {
        let cells = ray(shape, first, step);
        let mut sums = (0..).map(|sum| Clue::new(&SANDWICH, Some(sum), &cells));
        if is_free(clues, shape, first, step) {
            clues.extend(sums.find(|clue| holds(clue, board)));
        }
    }
}

/// On the shorter diagonals, since long ones say little and make uniqueness slow to prove. Each is
/// read from one end.
fn add_little_killers(clues: &mut Vec<Clue>, (shape, grid): (Shape, &[u16]), random: &mut Random) {
    let (size, steps) = (shape.size(), [(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    let mut starts = iproduct!(0..shape.cell_count(), steps).collect_vec();
    starts.retain(|&(cell, (down, across))| shape.step(cell, (-down, -across)).is_none());
    random.shuffle(&mut starts);
    for (first, step) in starts {
        let cells = ray(shape, first, step);
        let is_reverse =
            |clue: &Clue| *clue.rule == LITTLE_KILLER && clue.cells.iter().rev().eq(&cells);
        let has_good_length = (2..=size / 2 + 1).contains(&cells.len());
        if has_good_length && is_free(clues, shape, first, step) && !clues.iter().any(is_reverse) {
            let sum = cells.iter().map(|&cell| u32::from(grid[cell])).sum();
            clues.push(Clue::new(&LITTLE_KILLER, Some(sum), &cells));
        }
    }
}

/// The cells from `first` to the far edge.
fn ray(shape: Shape, first: usize, step: Step) -> Vec<usize> {
    successors(Some(first), |&cell| shape.step(cell, step)).collect()
}

/// Whether no clue has its number in the place outside the board that is a step before `first`.
fn is_free(clues: &[Clue], shape: Shape, first: usize, step: Step) -> bool {
    let place = |first, (down, across): Step| {
        let (row, column) = shape.row_and_column(first);
        (row as isize - down, column as isize - across)
    };
    let outside = clues
        .iter()
        .filter(|clue| matches!(clue.rule.layout, Layout::RowOrColumn | Layout::Diagonal));
    let mut views = outside.map(|clue| ClueView { clue, shape, boxes: &Boxes::Absent, all: &[] });
    views.all(|clue| place(clue.cells[0], clue.first_step()) != place(first, step))
}
