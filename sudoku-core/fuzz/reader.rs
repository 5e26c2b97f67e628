//! Any bytes get an answer, and whatever is read can be written and read back.
#![no_main]

use sudoku_core::{Format, Reader, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (height, width) = [(3, 3), (3, 3), (2, 3), (1, 2), (3, 4)][bytes.len() % 5];
    let shape = Shape::with_boxes(height, width).unwrap();
    let results: Vec<_> = Reader::with_shape(bytes, shape).take(20).collect();
    assert!(!results.is_empty());

    let formats =
        [Format::Grid, Format::Triples, Format::Line, Format::Pretty, Format::Csv, Format::Json];
    for grid in results.into_iter().flatten().filter(|grid| (4..=36).contains(&grid.shape().size()))
    {
        if let Ok(text) = grid.to_text(formats[bytes.len() % formats.len()]) {
            let again: Result<Vec<_>, _> = Reader::with_shape(text.as_bytes(), shape).collect();
            assert_eq!(again.unwrap(), [grid]);
        }
    }
});
