//! Puzzles for the tests, and short ways to run the library on them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::generate::{Generated, Request, Series};
use crate::model::{Puzzle, PuzzleView};
use crate::rules::VariantWords;
use crate::search::{Algorithm, Counters, Searcher};
use crate::{Budget, Difficulty, Grid, Reader, Shape};

/// The same cases on every run.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    }
}

pub(crate) fn grid(text: &str) -> Grid {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

pub(crate) fn boxes(height: usize, width: usize) -> Shape {
    Shape::with_boxes(height, width).unwrap()
}

pub(crate) fn request(shape: Shape, difficulty: Option<Difficulty>) -> Request {
    Request::new(shape, difficulty)
}

pub(crate) fn generated(request: Request, seed: u64, count: u64) -> Vec<Generated> {
    let generator = Series::new(request, seed, Budget::default()).unwrap();
    generator.puzzles(0..count).map(Result::unwrap).collect()
}

/// Boards with about `percent` givens: unique, ambiguous and, after a wrong clue, unsolvable.
pub(crate) fn boards(shape: Shape, percent: u32) -> impl Strategy<Value = Grid> {
    let count = shape.size().pow(2);
    let kept = prop::collection::vec(prop::bool::weighted(f64::from(percent) / 100.0), count);
    (any::<u64>(), kept, prop::option::weighted(0.4, 0..count)).prop_map(
        move |(seed, kept, spoiled)| {
            let full = generated(Request::full(shape), seed, 1).remove(0).solution;
            let mut cells: Vec<u16> = full
                .cells()
                .iter()
                .zip(kept)
                .map(|(&value, kept)| value * u16::from(kept))
                .collect();
            if let Some(cell) = spoiled {
                // A wrong value that no given contradicts makes the search find the fault.
                let is_hidden = |&value: &u16| {
                    let mut peers = (0..count)
                        .filter(|&other| crate::testing::naive::are_peers(shape, cell, other));
                    value != full.cells()[cell] && peers.all(|peer| cells[peer] != value)
                };
                cells[cell] = (1..=shape.size() as u16).find(is_hidden).unwrap_or(1);
            }
            Grid::new(shape, cells).unwrap()
        },
    )
}

/// Boards small enough for the naive reference.
pub(crate) fn small_boards() -> impl Strategy<Value = Grid> {
    prop_oneof![
        boards(boxes(2, 2), 25),
        boards(boxes(2, 3), 35),
        boards(boxes(3, 2), 35),
        boards(Shape::CLASSIC, 42)
    ]
}

/// Up to `wanted` solutions, in ascending order.
pub(crate) fn search(
    algorithm: Algorithm,
    puzzle: &Grid,
    wanted: u64,
) -> (Vec<Vec<u16>>, Counters) {
    let (solver, mut found) =
        (Searcher { algorithm, ..Searcher::auto(Budget::default()) }, Vec::new());
    let (tally, counters) = solver
        .search(PuzzleView::of(puzzle), wanted, None, &mut |cells| found.push(cells.to_vec()));
    assert_eq!((tally.solutions, tally.gave_up), (found.len() as u64, None));
    found.sort();
    (found, counters)
}

/// An empty board with the rules of these words.
pub(crate) fn empty_with(shape: Shape, words: &str) -> Puzzle {
    let words: VariantWords = words.parse().unwrap();
    let (shape, variant) = words.fit(shape.size(), || Ok(shape)).unwrap();
    Puzzle { variant: Some(variant), ..Puzzle::bare(Grid::empty(shape)) }
}

impl Request {
    /// Finished ordinary grids.
    pub(crate) fn full(shape: Shape) -> Self {
        Self::new(shape, None).with_clues(shape.cell_count())
    }

    /// The same, with exactly this many clues.
    pub(crate) fn with_clues(self, clues: usize) -> Self {
        Self { clues: clues..=clues, ..self }
    }
}
