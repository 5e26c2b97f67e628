//! Any bytes get an answer, the same however they arrive, and what is read can be written and
//! read back.
#![no_main]

use std::io::{self, Read};

use sudoku_core::{Format, Grid, Reader, Shape};

/// Gives at most so many bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, self.1).read(buffer)
    }
}

fn read(input: impl Read, shape: Shape) -> Vec<Result<Grid, String>> {
    let results = Reader::with_shape(input, shape).take(20);
    results.map(|result| result.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (height, width) = [(3, 3), (3, 3), (2, 3), (1, 2), (3, 4)][bytes.len() % 5];
    let shape = Shape::with_boxes(height, width).unwrap();
    let results = read(bytes, shape);
    assert!(!results.is_empty());
    assert_eq!(read(Trickle(bytes, 1 + bytes.len() as u64 % 13), shape), results);

    use Format::{Csv, Json, Jsonl, Line, Pretty, Table, Triples};
    let formats = [Format::Grid, Triples, Line, Pretty, Csv, Json, Jsonl, Table];
    for grid in results.into_iter().flatten().filter(|grid| (4..=36).contains(&grid.shape().size()))
    {
        if let Ok(text) = grid.to_text(formats[bytes.len() % formats.len()]) {
            assert_eq!(read(text.as_bytes(), shape), [Ok(grid)]);
        }
    }
});
