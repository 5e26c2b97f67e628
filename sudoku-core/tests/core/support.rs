//! Puzzles for the tests, and short ways to run the library on them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_core::{Grid, Reader, Shape};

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
