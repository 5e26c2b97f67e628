//! Knuth's Algorithm X with dancing links.
//!
//! The matrix has a row for each value of each cell, and a column for each cell and for each
//! value of each house. A row's four nodes are consecutive, so only vertical links are stored.

use crate::model::{GridView, Shape, Topology};
use crate::search::outcome::{Collector, Counters, Event, Observer};
use crate::support::{Limit, Meter, Random, digit_of, value_of};

#[derive(Clone, Copy, Default)]
struct Links {
    before: u32,
    after: u32,
}

pub(crate) struct Dlx<'a> {
    shape: Shape,
    /// Column headers come first, so a column's number is also its header node.
    vertical: Vec<Links>,
    column_of: Vec<u32>,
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
    /// The matrix of an empty board, without a `forbidden` value of one cell. With `random`, a
    /// column's rows are tried in random order.
    pub(crate) fn new(
        shape: Shape,
        forbidden: Option<(usize, u16)>,
        random: Option<&mut Random>,
        meter: Meter,
    ) -> Self {
        let (size, cell_count) = (shape.size(), shape.cell_count());
        let (columns, rows) = (4 * cell_count as u32, cell_count * size);
        let node_count = columns + 4 * rows as u32;
        let ring = |column| Links {
            before: (column + columns) % (columns + 1),
            after: (column + 1) % (columns + 1),
        };
        let mut dlx = Self {
            shape,
            vertical: (0..node_count).map(|node| Links { before: node, after: node }).collect(),
            column_of: (0..node_count).collect(),
            horizontal: (0..=columns).map(ring).collect(),
            heights: vec![0; columns as usize],
            cells: vec![0; cell_count],
            meter,
            nodes: 0,
            backtracks: 0,
            observer: None,
        };
        let order = random.map_or_else(|| (0..rows).collect(), |random| random.permutation(rows));
        for (cell, digit) in order.into_iter().map(|row| (row / size, row % size)) {
            if forbidden != Some((cell, value_of(digit))) {
                dlx.add_row(cell, digit);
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
            let node = self.first_node(cell, digit_of(value));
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

    fn first_node(&self, cell: usize, digit: usize) -> usize {
        self.heights.len() + 4 * (cell * self.shape.size() + digit)
    }

    fn cell_and_value(&self, node: usize) -> (usize, u16) {
        let row = (node - self.heights.len()) / 4;
        (row / self.shape.size(), value_of(row % self.shape.size()))
    }

    fn below(&self, node: usize) -> usize {
        self.vertical[node].after as usize
    }

    fn add_row(&mut self, cell: usize, digit: usize) {
        let shape = self.shape;
        let houses = Topology::of(shape, None).main_houses(cell);
        let [a, b, c] = houses.map(|house| shape.cell_count() + house * shape.size() + digit);
        for (node, column) in (self.first_node(cell, digit)..).zip([cell, a, b, c]) {
            self.vertical[node] =
                Links { before: self.vertical[column].before, after: column as u32 };
            self.column_of[node] = column as u32;
            self.heights[column] += 1;
            relink(&mut self.vertical, node);
        }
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
        row_mates(node).try_for_each(|mate| self.cover(self.column_of[mate] as usize))
    }

    fn take_back(&mut self, node: usize) -> Result<(), Limit> {
        let (cell, value) = self.cell_and_value(node);
        self.backtracks += 1;
        self.observer.iter_mut().for_each(|observer| observer(Event::Backtrack, cell, value));
        row_mates(node).rev().try_for_each(|mate| self.uncover(self.column_of[mate] as usize))
    }

    fn cover(&mut self, column: usize) -> Result<(), Limit> {
        self.meter.tick()?;
        unlink(&mut self.horizontal, column);
        let mut node = self.below(column);
        while node != column {
            for mate in row_mates(node) {
                self.meter.tick()?;
                unlink(&mut self.vertical, mate);
                self.heights[self.column_of[mate] as usize] -= 1;
            }
            node = self.below(node);
        }
        Ok(())
    }

    fn uncover(&mut self, column: usize) -> Result<(), Limit> {
        let mut node = self.vertical[column].before as usize;
        while node != column {
            for mate in row_mates(node).rev() {
                self.meter.tick()?;
                relink(&mut self.vertical, mate);
                self.heights[self.column_of[mate] as usize] += 1;
            }
            node = self.vertical[node].before as usize;
        }
        self.meter.tick()?;
        relink(&mut self.horizontal, column);
        Ok(())
    }
}

/// The other three nodes of a row. Rows start at multiples of four, as do the headers.
fn row_mates(node: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..4).map(move |offset| node ^ offset)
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
