//! The threads of the verifier.
//!
//! The parent gives each worker a parameter struct that names its share, joins every handle,
//! and combines an array of results, one for each worker. One set of workers takes all the grids
//! of one shape in a batch, since spawning a thread costs as much as checking hundreds of grids.

use std::iter::zip;
use std::thread;

use itertools::Itertools;

use super::rules::Extra;
use super::tiles::Tiles;
use super::verdict::{Verdict, check_houses};
use crate::model::{Batch, House, PuzzleView, Shape, Variant};

/// How a board is divided among the workers. Each further kind of rule gets one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workers {
    /// One for all rows, one for all columns, one for each box (11 for 9×9)
    Classic,
    /// One for each row, column and box (27 for 9×9)
    PerUnit,
}

/// The part of the work that one worker does.
#[derive(Clone, Copy, Debug)]
enum Share {
    AllRows,
    AllColumns,
    One(House),
    Extra(Extra),
}

/// Everything that one worker needs to know.
#[derive(Clone, Copy)]
struct Parameters<'a> {
    share: Share,
    shape: Shape,
    grids: &'a [&'a [u16]],
    /// The same grids in a quicker form, if they are small.
    tiles: Option<&'a Tiles>,
    /// The grids that have further rules: the place of each in `grids`, and its rules.
    variants: &'a [(usize, &'a Variant)],
}

/// A 1024×1024 board has up to 3,072 workers, more than many systems allow at once.
const MAX_LIVE_WORKERS: usize = 64;
const WORKER_STACK_BYTES: usize = 128 << 10;

impl Workers {
    fn shares(self, shape: Shape, variants: &[(usize, &Variant)]) -> Vec<Share> {
        let each = |house: fn(usize) -> House| (0..shape.size()).map(house).map(Share::One);
        let mut shares = match self {
            Self::Classic => vec![Share::AllRows, Share::AllColumns],
            Self::PerUnit => each(House::Row).chain(each(House::Column)).collect(),
        };
        // The boxes of a jigsaw or a Latin square are its rows.
        if shape.box_height() > 1 {
            shares.extend(each(House::Box));
        }
        shares.extend(Extra::all_in(variants).into_iter().map(Share::Extra));
        shares
    }

    /// The verdict on each grid of a batch, by its own rules.
    pub fn verify(self, batch: &Batch) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Valid; batch.len()];
        let (mut indices, mut grids) =
            (Vec::with_capacity(batch.len()), Vec::with_capacity(batch.len()));
        for shape in batch.iter().map(PuzzleView::shape).dedup().unique() {
            let mut variants = Vec::new();
            for (index, puzzle) in batch.iter().enumerate() {
                if puzzle.shape() == shape {
                    if let Some(variant) = puzzle.variant {
                        variants.push((grids.len(), variant));
                    }
                    indices.push(index);
                    grids.push(puzzle.grid.cells);
                }
            }
            let found = self.verify_alike(shape, &grids, &variants);
            zip(indices.drain(..), found).for_each(|(index, verdict)| verdicts[index] = verdict);
            grids.clear();
        }
        verdicts
    }

    fn verify_alike(
        self,
        shape: Shape,
        grids: &[&[u16]],
        variants: &[(usize, &Variant)],
    ) -> Vec<Verdict> {
        let tiles = Tiles::of(shape, grids);
        let parameters = (self.shares(shape, variants).into_iter())
            .map(|share| Parameters { share, shape, grids, tiles: tiles.as_ref(), variants })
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

/// A worker's whole job: the verdict on its share of each grid.
fn work(Parameters { share, shape, grids, tiles, variants }: Parameters<'_>) -> Vec<Verdict> {
    let houses = match share {
        Share::AllRows => (0..shape.size()).map(House::Row).collect(),
        Share::AllColumns => (0..shape.size()).map(House::Column).collect(),
        Share::One(house) => vec![house],
        Share::Extra(extra) => return extra.check(shape, grids, variants),
    };
    match tiles {
        Some(tiles) => tiles.check(&houses),
        None => {
            grids.iter().map(|cells| check_houses(shape, cells, houses.iter().copied())).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;
    use crate::verify::verdict::verify;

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
