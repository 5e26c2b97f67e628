//! What is written reads back, and no bytes at all can break the reader.

use std::io::Read;

use proptest::prelude::*;
use sudoku_core::{Format, Grid, Reader, Shape};

use crate::support::{boxes, config};

const READABLE: [Format; 6] =
    [Format::Grid, Format::Triples, Format::Line, Format::Pretty, Format::Csv, Format::Json];

/// Any values at all, from none to a full board.
fn cells(shape: Shape) -> impl Strategy<Value = Grid> {
    let size = shape.size();
    (prop_oneof![Just(0.0), Just(1.0), 0.0..0.1, 0.0..1.0], 1..=size as u16, any::<bool>())
        .prop_flat_map(move |(density, top, is_low)| {
            let value = (prop::bool::weighted(density), 1..=if is_low { top } else { size as u16 });
            let values = prop::collection::vec(
                value.prop_map(|(is_filled, value)| value * u16::from(is_filled)),
                size * size,
            );
            values.prop_map(move |values| Grid::new(shape, values).unwrap())
        })
}

fn written() -> impl Strategy<Value = (Grid, String)> {
    let grid = prop_oneof![8 => 2..=3_usize, 4 => 4..=5_usize, 1 => 6..=10_usize]
        .prop_flat_map(|side| cells(boxes(side, side)));
    (grid, prop::sample::select(&READABLE))
        .prop_filter_map("too large for a line", |(grid, format)| {
            grid.to_text(format).ok().map(|text| (grid, text))
        })
}

/// Gives at most so many bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, self.1 as u64).read(buffer)
    }
}

fn read_all(input: impl Read) -> Vec<Result<Grid, String>> {
    Reader::new(input).map(|result| result.map_err(|error| error.to_string())).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_stream_of_mixed_sizes_and_formats_reads_back(
        puzzles in prop::collection::vec(written(), 1..5),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"]),
        encoding in 0..5,
        chunk in prop_oneof![1..100_usize, Just(1 << 20)],
    ) {
        let (grids, texts): (Vec<Grid>, Vec<String>) = puzzles.into_iter().unzip();
        let text = texts.join("\n").replace('\n', line_end);
        let marked = format!("\u{FEFF}{text}");
        let bytes = match encoding {
            0 => marked.into_bytes(),
            1 => utf16(&marked, u16::to_le_bytes),
            2 => utf16(&marked, u16::to_be_bytes),
            _ => text.trim_end_matches(line_end).into(),
        };
        prop_assert_eq!(
            read_all(Trickle(&bytes, chunk)),
            grids.into_iter().map(Ok).collect::<Vec<_>>()
        );
    }

    #[test]
    fn rectangular_boxes_read_back(
        grid in prop::sample::select(&[(2, 3), (3, 2), (2, 4), (2, 5), (3, 4), (5, 7)])
            .prop_flat_map(|(height, width)| cells(boxes(height, width))),
        format in prop::sample::select(&READABLE),
    ) {
        let text = grid.to_text(format)?;
        let read: Result<Vec<Grid>, _> =
            Reader::with_shape(text.as_bytes(), grid.shape()).collect();
        prop_assert_eq!(read?, [grid]);
    }

    #[test]
    fn damage_to_one_puzzle_spares_its_neighbours(
        [before, after] in [cells(Shape::CLASSIC), cells(Shape::CLASSIC)],
        victim in cells(Shape::CLASSIC),
        format in prop::sample::select(&READABLE),
        (at, length) in (any::<prop::sample::Index>(), 1..40_usize),
    ) {
        let mut damaged = victim.to_text(format)?;
        let start = at.index(damaged.len() - 1);
        damaged.drain(start..(start + length).min(damaged.len() - 1));
        let text = [before.to_text(format)?, damaged, after.to_text(format)?].join("\n");
        let read: Vec<Grid> = Reader::new(text.as_bytes()).flatten().collect();
        prop_assert!(read.len() >= 2 && read[0] == before && read.last() == Some(&after), "{text}");
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn arbitrary_bytes_get_an_answer(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..300),
            "[-0-9., \t\n\n|\\[\\]\"#A-Gx]{0,300}".prop_map(String::into_bytes)
        ],
    ) {
        prop_assert!(!read_all(&bytes[..]).is_empty());
    }

    #[test]
    fn mutated_files_get_an_answer(
        file in prop::sample::select(crate::files::fixtures()),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..9_usize, prop::collection::vec(any::<u8>(), 0..3)),
            1..5,
        ),
    ) {
        let mut bytes = file;
        for (index, length, replacement) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..(start + length).min(bytes.len()), replacement);
        }
        prop_assert!(!read_all(&bytes[..]).is_empty());
    }
}

#[test]
fn the_largest_boards_read_back() {
    for size in [256, 1024] {
        let values = (0..size * size)
            .map(|cell| if cell % 211 == 0 { (cell % (size + 1)) as u16 } else { 0 });
        let grid = Grid::new(Shape::square(size).unwrap(), values.collect()).unwrap();
        for format in READABLE.into_iter().filter(|&format| format != Format::Line) {
            assert!(
                read_all(grid.to_text(format).unwrap().as_bytes()) == [Ok(grid.clone())],
                "{size} {format}"
            );
        }
    }
}

/// `1024` above a count such as `1234` looks just like two rows of a 4×4.
#[test]
fn a_count_that_looks_like_a_row_reads_back() {
    for clues in [0, 1, 999, 1000, 1234, 4444, 10_000] {
        let values = (0..1 << 20).map(|cell| u16::from(cell < clues));
        let grid = Grid::new(Shape::square(1024).unwrap(), values.collect()).unwrap();
        let text = grid.to_text(Format::Triples).unwrap();
        assert!(
            read_all([&text[..], &text].join("\n").as_bytes()) == [Ok(grid.clone()), Ok(grid)],
            "{clues}"
        );
    }
}
