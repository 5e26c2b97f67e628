//! The threaded verifier.
//!
//! The parent gives each worker a parameter struct that names its region, joins every handle,
//! and combines an array of results, one for each worker. One set of workers takes all the grids
//! of one shape in a batch, since spawning a thread costs as much as checking hundreds of grids.

mod tiles;

use std::thread;

use itertools::Itertools;

use self::tiles::Tiles;
use crate::model::{Batch, Grid, House, MAX_SIZE, PuzzleView, Shape};
use crate::support::{Set, digit_of};

/// What checking a grid, or a region of it, found. Of several findings, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Every cell is filled and no value is repeated.
    Valid,
    /// Every cell is filled, but a row, column or box repeats a value.
    Invalid,
    /// A cell is blank.
    Incomplete,
}

/// Checks whether a grid is a finished Sudoku, on the calling thread.
pub fn verify(grid: &Grid) -> Verdict {
    check_houses(grid.shape, &grid.cells, grid.shape.houses())
}

/// How a board is divided among the workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Workers {
    /// One for all rows, one for all columns, one for each box (11 for 9×9)
    Classic,
    /// One for each row, column and box (27 for 9×9)
    PerUnit,
}

#[derive(Clone, Copy, Debug)]
enum Region {
    AllRows,
    AllColumns,
    One(House),
}

impl Region {
    fn houses(self, shape: Shape) -> Vec<House> {
        match self {
            Self::AllRows => (0..shape.size()).map(House::Row).collect(),
            Self::AllColumns => (0..shape.size()).map(House::Column).collect(),
            Self::One(house) => vec![house],
        }
    }
}

/// Everything that one worker needs to know.
#[derive(Clone, Copy)]
struct Parameters<'a> {
    region: Region,
    shape: Shape,
    grids: &'a [&'a [u16]],
    /// The same grids in a quicker form, if they are small.
    tiles: Option<&'a Tiles>,
}

/// A 1024×1024 board has up to 3,072 workers, more than many systems allow at once.
const MAX_LIVE_WORKERS: usize = 64;
const WORKER_STACK_BYTES: usize = 128 << 10;

impl Workers {
    fn regions(self, shape: Shape) -> Vec<Region> {
        let boxes = (0..shape.size()).map(|index| Region::One(House::Box(index)));
        match self {
            Self::Classic => {
                [Region::AllRows, Region::AllColumns].into_iter().chain(boxes).collect()
            }
            Self::PerUnit => shape.houses().map(Region::One).collect(),
        }
    }

    /// The verdict on each grid of a batch.
    pub fn verify(self, batch: &Batch) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Valid; batch.len()];
        for shape in batch.iter().map(PuzzleView::shape).dedup().unique() {
            let (indices, grids): (Vec<usize>, Vec<&[u16]>) =
                (batch.iter().map(|puzzle| puzzle.grid).enumerate())
                    .filter(|(_, grid)| grid.shape == shape)
                    .map(|(index, grid)| (index, grid.cells))
                    .unzip();
            for (index, verdict) in indices.into_iter().zip(self.verify_alike(shape, &grids)) {
                verdicts[index] = verdict;
            }
        }
        verdicts
    }

    fn verify_alike(self, shape: Shape, grids: &[&[u16]]) -> Vec<Verdict> {
        let tiles = Tiles::of(shape, grids);
        let parameters = (self.regions(shape).into_iter())
            .map(|region| Parameters { region, shape, grids, tiles: tiles.as_ref() })
            .collect_vec();
        let mut combined = vec![Verdict::Valid; grids.len()];
        for wave in parameters.chunks(MAX_LIVE_WORKERS) {
            for result in run_workers(wave) {
                for (verdict, found) in combined.iter_mut().zip(result) {
                    *verdict = found.max(*verdict);
                }
            }
            // No further worker could change that verdict.
            if combined.iter().all(|&verdict| verdict == Verdict::Incomplete) {
                break;
            }
        }
        combined
    }
}

/// Spawns a thread for each parameter struct, joins them all, and returns the array of results.
fn run_workers(parameters: &[Parameters<'_>]) -> Vec<Vec<Verdict>> {
    thread::scope(|scope| {
        let mut handles = Vec::with_capacity(parameters.len());
        for &own in parameters {
            let builder = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
            handles.push(builder.spawn_scoped(scope, move || work(own)));
        }
        let mut results = Vec::with_capacity(parameters.len());
        for (handle, &own) in handles.into_iter().zip(parameters) {
            results.push(match handle {
                Ok(handle) => {
                    handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                // The system has no thread to spare, so the parent does this share itself.
                Err(_) => work(own),
            });
        }
        results
    })
}

/// A worker's whole job: the verdict on its region of each grid.
fn work(Parameters { region, shape, grids, tiles }: Parameters<'_>) -> Vec<Verdict> {
    let houses = region.houses(shape);
    match tiles {
        Some(tiles) => tiles.check(&houses),
        None => {
            grids.iter().map(|cells| check_houses(shape, cells, houses.iter().copied())).collect()
        }
    }
}

fn check_houses(shape: Shape, cells: &[u16], houses: impl Iterator<Item = House>) -> Verdict {
    let mut verdict = Verdict::Valid;
    for house in houses {
        let mut seen = Set::<{ MAX_SIZE / 64 }>::EMPTY;
        for cell in shape.cells_of(house) {
            match cells[cell] {
                0 => return Verdict::Incomplete,
                value => seen.insert(digit_of(value)),
            }
        }
        if seen != Set::below(shape.size()) {
            verdict = Verdict::Invalid;
        }
    }
    verdict
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A valid grid; and for each cell, that grid with the cell blank, wrong, and swapped.
    fn spoiled_in_every_cell(shape: Shape) -> Vec<Grid> {
        let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
        let value =
            |row, column| ((row % height * width + row / height + column) % size + 1) as u16;
        let valid =
            (0..shape.cell_count()).map(|cell| value(cell / size, cell % size)).collect_vec();
        let mut grids = Vec::new();
        for cell in 0..valid.len() {
            let [mut blank, mut wrong, mut swapped] = std::array::from_fn(|_| valid.clone());
            blank[cell] = 0;
            wrong[cell] = valid[cell] % size as u16 + 1;
            swapped.swap(cell, (cell + 1) % valid.len());
            grids.extend([blank, valid.clone(), wrong, swapped].map(|cells| Grid { shape, cells }));
        }
        grids
    }

    #[test]
    fn workers_agree_with_the_plain_check_at_every_place_in_a_batch() {
        let shapes = [(1, 2), (2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (3, 6)];
        let shapes = shapes.map(|(height, width)| Shape::with_boxes(height, width).unwrap());
        // One grid less, so that the last tile of each shape is partly filled.
        let grids = shapes.map(|shape| spoiled_in_every_cell(shape).split_off(1)).concat();
        let mut batch = Batch::default();
        grids.iter().for_each(|grid| batch.push(PuzzleView::of(grid)));
        let expected = grids.iter().map(verify).collect_vec();
        assert_eq!(
            expected[..4],
            [Verdict::Valid, Verdict::Invalid, Verdict::Invalid, Verdict::Incomplete]
        );
        for workers in [Workers::Classic, Workers::PerUnit] {
            assert!(workers.verify(&batch) == expected);
        }
    }
}
