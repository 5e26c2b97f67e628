//! Any bytes get an answer, the same however they arrive, and what is read can be written and
//! read back.
#![no_main]

use std::io::{self, Read};

use sudoku_core::{Checker, Format, Puzzle, Reader, Shape};

/// Gives at most so many bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, self.1).read(buffer)
    }
}

fn read(input: impl Read, shape: Shape) -> Vec<Result<Puzzle, String>> {
    let results = Reader::with_shape(input, shape).puzzles().take(20);
    results.map(|result| result.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (height, width) = [(3, 3), (3, 3), (2, 3), (1, 2), (3, 4)][bytes.len() % 5];
    let shape = Shape::with_boxes(height, width).unwrap();
    let results = read(bytes, shape);
    assert!(!results.is_empty());
    // An unfinished puzzle is parsed again after each pause, so a long input gets few of them.
    let piece = (1 + bytes.len() % 7 + bytes.len() / 8) as u64;
    assert_eq!(read(Trickle(bytes, piece), shape), results);
    if let Some(puzzle) = results.iter().flatten().next() {
        let _ = Checker::new().find_answers(&[puzzle.view()], &String::from_utf8_lossy(bytes));
    }

    use Format::{Csv, Fpuzzles, Grid, Json, Jsonl, Line, Pretty, Sudokupad, Table, Triples};
    let formats = [Grid, Triples, Line, Pretty, Csv, Json, Jsonl, Table, Fpuzzles, Sudokupad];
    let format = formats[bytes.len() / 5 % formats.len()];
    for puzzle in results.iter().flatten().filter(|it| (4..=25).contains(&it.grid().shape().size()))
    {
        let Ok(text) = puzzle.to_text(format) else { continue };
        let again = read(text.as_bytes(), Shape::CLASSIC);
        let [Ok(again)] = &again[..] else { panic!("{text}\n{again:?}") };
        // A record keeps marks, in which a lone candidate fills its cell.
        let unmarked = puzzle.view().without_marks().to_puzzle().with_label(puzzle.label());
        let has_marks = *puzzle != unmarked;
        assert!(has_marks || again.grid().cells() == puzzle.grid().cells(), "{text}");
        if !matches!(format, Fpuzzles | Sudokupad) && !has_marks {
            assert_eq!(again.to_text(format).unwrap(), text);
        }
    }
});
