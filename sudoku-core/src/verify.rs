//! The threaded verifier.
//!
//! The parent gives each worker a parameter struct that names its region, joins every handle,
//! and combines an array of results, one for each worker. One set of workers takes all the grids
//! of one shape in a batch, since spawning a thread costs as much as checking hundreds of grids.

use std::thread;

use itertools::Itertools;

use crate::bits::Set;
use crate::grid::{Batch, Grid, GridView};
use crate::shape::{MAX_SIZE, Shape, Unit};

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
    let verdicts = grid.shape.units().map(|unit| check_unit(grid.shape, &grid.cells, unit));
    verdicts.fold(Verdict::Valid, Verdict::max)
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
    One(Unit),
}

/// Everything that one worker needs to know.
#[derive(Clone, Copy)]
struct Parameters<'a> {
    region: Region,
    shape: Shape,
    grids: &'a [&'a [u16]],
}

/// A 1024×1024 board has up to 3,072 workers, more than many systems allow at once.
const MAX_LIVE_WORKERS: usize = 64;
const WORKER_STACK_BYTES: usize = 128 << 10;

impl Workers {
    fn regions(self, shape: Shape) -> Vec<Region> {
        let boxes = (0..shape.size()).map(|index| Region::One(Unit::Box(index)));
        match self {
            Self::Classic => {
                [Region::AllRows, Region::AllColumns].into_iter().chain(boxes).collect()
            }
            Self::PerUnit => shape.units().map(Region::One).collect(),
        }
    }

    /// The verdict on each grid of a batch.
    pub fn verify(self, batch: &Batch) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Valid; batch.len()];
        for shape in batch.iter().map(GridView::shape).dedup().unique() {
            let (indices, grids): (Vec<usize>, Vec<&[u16]>) = (batch.iter().enumerate())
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
        let regions = self.regions(shape).into_iter();
        let parameters = regions.map(|region| Parameters { region, shape, grids }).collect_vec();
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
fn work(parameters: Parameters<'_>) -> Vec<Verdict> {
    // With the shape a constant, the compiler unrolls the loops for the common case.
    if parameters.shape == Shape::CLASSIC {
        check_region(Parameters { shape: Shape::CLASSIC, ..parameters })
    } else {
        check_region(parameters)
    }
}

#[inline(always)]
fn check_region(Parameters { region, shape, grids }: Parameters<'_>) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Valid; grids.len()];
    for (verdict, cells) in verdicts.iter_mut().zip(grids) {
        let cells = &cells[..shape.cell_count()];
        *verdict = match region {
            Region::AllRows => check_lines(shape, cells, Unit::Row),
            Region::AllColumns => check_lines(shape, cells, Unit::Column),
            Region::One(Unit::Box(index)) => check_unit(shape, cells, Unit::Box(index)),
            Region::One(line) => check_unit(shape, cells, line),
        };
    }
    verdicts
}

#[inline(always)]
fn check_lines(shape: Shape, cells: &[u16], line: fn(usize) -> Unit) -> Verdict {
    let mut verdict = Verdict::Valid;
    for index in 0..shape.size() {
        verdict = check_unit(shape, cells, line(index)).max(verdict);
        if verdict == Verdict::Incomplete {
            break;
        }
    }
    verdict
}

#[inline(always)]
fn check_unit(shape: Shape, cells: &[u16], unit: Unit) -> Verdict {
    if shape.size() < 64 {
        check_values::<1>(shape, cells, unit)
    } else {
        check_values::<{ 2 * MAX_SIZE / 64 }>(shape, cells, unit)
    }
}

/// Gathers the unit's values, 0 included, in a set of `WORDS` words.
#[inline(always)]
fn check_values<const WORDS: usize>(shape: Shape, cells: &[u16], unit: Unit) -> Verdict {
    let (first, height, width) = shape.rectangle(unit);
    let mut seen = Set::<WORDS>::EMPTY;
    for row in 0..height {
        for &value in &cells[first + row * shape.size()..][..width] {
            seen.insert(value.into());
        }
    }
    if seen == Set::below(shape.size() + 1) - Set::only(0) {
        Verdict::Valid
    } else if seen.contains(0) {
        Verdict::Incomplete
    } else {
        Verdict::Invalid
    }
}
