//! Knuth's Algorithm X with dancing links.
//!
//! The matrix has a row for each variable of the exact cover, and a column for each group. The
//! column of a group that need not be covered is in no ring, so it is never chosen. A row's nodes
//! are consecutive, so only vertical links are stored.

use std::ops::Range;

use itertools::Either;

use crate::model::{Candidates, Cover, Grid, GridView, Group, Marks, PuzzleView, Shape, Var};
use crate::search::outcome::{Collector, Counters, Event, Observer};
use crate::support::{Limit, Meter, Random};

#[derive(Clone, Copy, Default)]
struct Links {
    before: u32,
    after: u32,
}

pub(crate) struct Dlx<'a> {
    encoding: Cover,
    /// Column headers come first, so a column's number is also its header node.
    vertical: Vec<Links>,
    column_of: Vec<Group>,
    row_of: Vec<Var>,
    /// The nodes of row `r` are `row_starts[r]..row_starts[r + 1]`.
    row_starts: Vec<u32>,
    /// The ring of uncovered columns, through a root after the last.
    horizontal: Vec<Links>,
    heights: Vec<u32>,
    cells: Vec<u16>,
    meter: Meter,
    nodes: u64,
    backtracks: u64,
    observer: Option<Observer<'a>>,
}

impl<'a> Dlx<'a> {
    /// The matrix of an ordinary empty board, without a `forbidden` value of one cell. With
    /// `random`, a column's rows are tried in random order.
    pub(crate) fn new(
        shape: Shape,
        forbidden: Option<(usize, u16)>,
        random: Option<&mut Random>,
        meter: Meter,
    ) -> Self {
        let cover = Cover::new(&Candidates::<2>::new(PuzzleView::of(&Grid::empty(shape))));
        let rows = cover.var_count();
        let mut order =
            random.map_or_else(|| (0..rows).collect(), |random| random.permutation(rows));
        order.retain(|&row| forbidden != Some(cover.cell_and_value(row as Var)));
        Self::linked(cover, order, meter)
    }

    /// The matrix of a puzzle's rules and marks, before its givens are chosen.
    pub(crate) fn for_puzzle(puzzle: PuzzleView<'_>, meter: Meter) -> Self {
        let with_given = |(&mask, &value): (&u64, &u16)| mask | 1 << value >> 1;
        let marks = (puzzle.marks).map(|marks| {
            Marks::new(marks.masks().iter().zip(puzzle.grid.cells).map(with_given).collect())
        });
        let empty = Grid::empty(puzzle.shape());
        let board = PuzzleView { grid: empty.view(), marks: marks.as_ref(), ..puzzle };
        let cover = Cover::new(&Candidates::<2>::new(board));
        let order = (0..cover.var_count()).collect();
        Self::linked(cover, order, meter)
    }

    /// Each column gets the rows of `order`, in that order.
    fn linked(cover: Cover, order: Vec<usize>, meter: Meter) -> Self {
        let root = cover.group_count() as Group;
        let (mut column_of, mut row_of) = (Vec::from_iter(0..root), vec![0; root as usize]);
        let mut row_starts = vec![root];
        for row in 0..cover.var_count() as Var {
            column_of.extend(cover.groups_of(row));
            row_of.resize(column_of.len(), row);
            row_starts.push(column_of.len() as u32);
        }
        let alone = |end| (0..end).map(|node| Links { before: node, after: node }).collect();
        let mut dlx = Self {
            vertical: alone(column_of.len() as u32),
            column_of,
            row_of,
            row_starts,
            horizontal: alone(root + 1),
            heights: vec![0; root as usize],
            cells: cover.cells_with(std::iter::empty()),
            encoding: cover,
            meter,
            nodes: 0,
            backtracks: 0,
            observer: None,
        };
        for column in (0..root).filter(|&column| dlx.encoding.is_exact(column)) {
            append(&mut dlx.horizontal, root, column as usize);
        }
        for row in order {
            for node in dlx.nodes_of(row as Var) {
                append(&mut dlx.vertical, dlx.column_of[node], node);
                dlx.heights[dlx.column_of[node] as usize] += 1;
            }
        }
        dlx
    }

    pub(crate) fn observed_by(self, observer: Option<Observer<'a>>) -> Self {
        Self { observer, ..self }
    }

    pub(crate) fn counters(&self) -> Counters {
        Counters {
            checks: Some(self.meter.checks()),
            nodes: Some(self.nodes),
            backtracks: Some(self.backtracks),
        }
    }

    /// Chooses the rows of the givens, which must not clash, and searches for the rest.
    pub(crate) fn search(
        &mut self,
        givens: GridView<'_>,
        solutions: &mut Collector<'_>,
    ) -> Result<(), Limit> {
        for (cell, &value) in givens.cells.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let Some(row) = self.encoding.var(cell, value) else { return Ok(()) };
            let node = self.nodes_of(row).start;
            self.cover(self.column_of[node] as usize)?;
            self.choose(node)?;
        }
        let mut chosen: Vec<usize> = Vec::new();
        loop {
            let mut next = match self.shortest_column() {
                Some(column) => {
                    self.cover(column)?;
                    Some(self.below(column))
                }
                None => {
                    solutions.accept(&self.cells);
                    if solutions.is_satisfied() {
                        return Ok(());
                    }
                    None
                }
            };
            // Back up until some column has a row left to try.
            let node = loop {
                match next {
                    Some(header) if header < self.heights.len() => self.uncover(header)?,
                    Some(node) => break node,
                    None => {}
                }
                let Some(node) = chosen.pop() else { return Ok(()) };
                self.take_back(node)?;
                next = Some(self.below(node));
            };
            self.choose(node)?;
            chosen.push(node);
        }
    }

    fn nodes_of(&self, row: Var) -> Range<usize> {
        self.row_starts[row as usize] as usize..self.row_starts[row as usize + 1] as usize
    }

    /// The other nodes of a node's row.
    #[inline(always)]
    fn row_mates(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        // Rows of four start at multiples of four, as the headers end, and need no look-up.
        if self.encoding.group_count() == self.encoding.main_group_count() {
            return Either::Left((1..4).map(move |offset| node ^ offset));
        }
        let Range { start, end } = self.nodes_of(self.row_of[node]);
        Either::Right((start..end - 1).map(move |mate| mate + usize::from(mate >= node)))
    }

    fn cell_and_value(&self, node: usize) -> (usize, u16) {
        self.encoding.cell_and_value(self.row_of[node])
    }

    fn below(&self, node: usize) -> usize {
        self.vertical[node].after as usize
    }

    fn shortest_column(&self) -> Option<usize> {
        let root = self.heights.len();
        let (mut column, mut best) = (self.horizontal[root].after as usize, None);
        while column != root {
            if self.heights[column] <= 1 {
                return Some(column);
            }
            if best.is_none_or(|best| self.heights[column] < self.heights[best]) {
                best = Some(column);
            }
            column = self.horizontal[column].after as usize;
        }
        best
    }

    /// Takes the row of `node`, whose own column is already covered.
    fn choose(&mut self, node: usize) -> Result<(), Limit> {
        let (cell, value) = self.cell_and_value(node);
        self.cells[cell] = value;
        self.nodes += 1;
        self.observer.iter_mut().for_each(|observer| observer(Event::Assign, cell, value));
        self.row_mates(node).try_for_each(|mate| self.cover(self.column_of[mate] as usize))
    }

    fn take_back(&mut self, node: usize) -> Result<(), Limit> {
        let (cell, value) = self.cell_and_value(node);
        self.backtracks += 1;
        self.observer.iter_mut().for_each(|observer| observer(Event::Backtrack, cell, value));
        self.row_mates(node).rev().try_for_each(|mate| self.uncover(self.column_of[mate] as usize))
    }

    fn cover(&mut self, column: usize) -> Result<(), Limit> {
        self.meter.tick()?;
        unlink(&mut self.horizontal, column);
        let mut node = self.below(column);
        while node != column {
            self.row_mates(node).try_for_each(|mate| {
                self.meter.tick()?;
                unlink(&mut self.vertical, mate);
                self.heights[self.column_of[mate] as usize] -= 1;
                Ok::<_, Limit>(())
            })?;
            node = self.below(node);
        }
        Ok(())
    }

    fn uncover(&mut self, column: usize) -> Result<(), Limit> {
        let mut node = self.vertical[column].before as usize;
        while node != column {
            self.row_mates(node).rev().try_for_each(|mate| {
                self.meter.tick()?;
                relink(&mut self.vertical, mate);
                self.heights[self.column_of[mate] as usize] += 1;
                Ok::<_, Limit>(())
            })?;
            node = self.vertical[node].before as usize;
        }
        self.meter.tick()?;
        relink(&mut self.horizontal, column);
        Ok(())
    }
}

/// Puts a node last in the ring of `head`.
fn append(links: &mut [Links], head: u32, node: usize) {
    links[node] = Links { before: links[head as usize].before, after: head };
    relink(links, node);
}

fn unlink(links: &mut [Links], node: usize) {
    let Links { before, after } = links[node];
    links[before as usize].after = after;
    links[after as usize].before = before;
}

/// An unlinked node still knows its neighbours, so it can step back between them.
fn relink(links: &mut [Links], node: usize) {
    let Links { before, after } = links[node];
    links[before as usize].after = node as u32;
    links[after as usize].before = node as u32;
}
