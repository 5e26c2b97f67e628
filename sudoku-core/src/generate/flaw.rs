//! Full grids that break one kind of rule only, to test verifiers with.
//!
//! Each flaw touches as few houses as it can, so that a verifier that skips some is caught too.

use std::iter::successors;

use itertools::Itertools;

use crate::model::{Grid, Shape};
use crate::support::{Error, Random};

/// What is wrong with a full grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Two rows repeat a value; columns and boxes are right
    Row,
    /// Two columns repeat a value; rows and boxes are right
    Column,
    /// Some boxes repeat a value; rows and columns are right
    Box,
    /// Every row, column and box adds up, but some repeat a value
    Sums,
}

impl Flaw {
    /// Fails if no grid of this shape has this flaw alone.
    pub(crate) fn check(self, shape: Shape) -> Result<(), Error> {
        let lines = match self {
            Self::Row | Self::Box if shape.box_height() == 1 => "rows",
            Self::Column | Self::Box if shape.box_width() == 1 => "columns",
            _ => return Ok(()),
        };
        Err(Error::unsupported(format!(
            "impossible: these boxes are the {lines}, so neither can be wrong alone"
        )))
    }

    /// Spoils a valid full grid whose shape has passed [`Self::check`]. The place depends on
    /// `path` alone, such as a seed and the grid's number.
    pub(crate) fn plant(self, grid: &mut Grid, path: &[u64]) {
        let (shape, random) = (grid.shape, &mut Random::new(path));
        let size = shape.size();
        match self {
            Self::Row => {
                let (rows, column) =
                    (two_lines(size, shape.box_height(), random), random.below(size));
                grid.cells.swap(rows[0] * size + column, rows[1] * size + column);
            }
            Self::Column => {
                let (columns, row) =
                    (two_lines(size, shape.box_width(), random), random.below(size));
                grid.cells.swap(row * size + columns[0], row * size + columns[1]);
            }
            Self::Box => trade_between_bands(grid, random),
            Self::Sums => tilt_rectangle(grid, random),
        }
    }
}

/// Two of `size` lines, from one group of `group` neighbours.
fn two_lines(size: usize, group: usize, random: &mut Random) -> [usize; 2] {
    let first = random.below(size);
    let step = 1 + random.below(group - 1);
    [first, first - first % group + (first + step) % group]
}

/// Two rows of different bands trade their values in some columns.
///
/// Columns stay right in any such trade, and rows do if the columns form a cycle, in which each
/// value that leaves a row comes back in the next column. Boxes break if it spans several stacks.
fn trade_between_bands(grid: &mut Grid, random: &mut Random) {
    let (shape, size) = (grid.shape, grid.shape.size());
    let row = random.below(size);
    let mut others = random.permutation(size);
    others.retain(|other| other / shape.box_height() != row / shape.box_height());
    let starts = random.permutation(size);

    let mut cycles = Vec::new();
    for other in others {
        let mut column_of = vec![0; size + 1];
        (0..size).for_each(|at| column_of[usize::from(grid.cells[other * size + at])] = at);
        for &start in &starts {
            let next = |&column: &usize| {
                let next = column_of[usize::from(grid.cells[row * size + column])];
                (next != start).then_some(next)
            };
            let columns = successors(Some(start), next).collect_vec();
            let stacks = columns.iter().map(|column| column / shape.box_width()).sorted().dedup();
            cycles.push((stacks.count(), other, columns));
        }
    }
    let breaking = cycles.into_iter().filter(|&(stacks, ..)| stacks > 1);
    let (_, other, columns) = (breaking.min_by_key(|&(stacks, ..)| stacks))
        .expect("two rows of a band cannot both match a third in every box");
    for column in columns {
        grid.cells.swap(row * size + column, other * size + column);
    }
}

/// Adds 1 at two opposite corners of a rectangle within a band, and takes 1 from the other two.
fn tilt_rectangle(grid: &mut Grid, random: &mut Random) {
    let (size, height) = (grid.shape.size(), grid.shape.box_height());
    let [upper, lower] = two_lines(size, if height > 1 { height } else { size }, random);
    // This ends: the columns where the upper row has its least and greatest values always do.
    loop {
        let [left, right] = two_lines(size, size, random);
        let rising = [upper * size + left, lower * size + right];
        let falling = [upper * size + right, lower * size + left];
        let stays_in_range = rising.iter().all(|&cell| usize::from(grid.cells[cell]) < size)
            && falling.iter().all(|&cell| grid.cells[cell] > 1);
        let only_swaps = grid.cells[rising[0]] + 1 == grid.cells[falling[0]];
        if stays_in_range && !only_swaps {
            rising.iter().for_each(|&cell| grid.cells[cell] += 1);
            falling.iter().for_each(|&cell| grid.cells[cell] -= 1);
            return;
        }
    }
}
