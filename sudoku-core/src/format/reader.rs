//! The library's reader.

use std::collections::VecDeque;
use std::io::Read;

use super::batch::{BatchSize, Item, Records};
use super::parse::ReadOptions;
use super::stream::Stream;
use crate::model::{Grid, Puzzle, Shape};
use crate::support::{Error, Position};

/// Reads puzzles in any supported format and encoding, in bounded memory.
///
/// A malformed puzzle is one `Err`, and reading goes on with the next. An input without any
/// puzzle is an `Err` too, and so is a puzzle with a variant or with pencil marks, which a
/// [`Grid`] cannot hold; [`puzzles`](Self::puzzles) reads those.
/// The reader buffers its input.
pub struct Reader<R> {
    stream: Stream<R>,
    /// Each puzzle with its line.
    ready: VecDeque<Result<(Puzzle, u64), Error>>,
}

impl<R: Read> Reader<R> {
    /// A reader for boards with square boxes.
    pub fn new(input: R) -> Self {
        Self::with_shape(input, Shape::CLASSIC)
    }

    /// A reader that gives `shape` to the boards of its size, such as 2×3 boxes to a 6×6.
    pub fn with_shape(input: R, shape: Shape) -> Self {
        Self::with_options(input, ReadOptions { shapes: vec![shape], ..ReadOptions::default() })
    }

    /// A reader that is told what it would otherwise detect or assume.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        // Any read is taken to block, so that no puzzle that has been read waits for the next.
        Self { stream: Stream::with_pauses(input, |_, _| true, options), ready: VecDeque::new() }
    }

    pub(crate) fn next_puzzle(&mut self) -> Option<Result<(Puzzle, u64), Error>> {
        while self.ready.is_empty() && !self.stream.has_ended() {
            let mut records = Records::default();
            self.stream.fill(&mut records, BatchSize::puzzles(64));
            self.ready.extend(records.items().filter_map(|item| match item {
                Item::Puzzle(record) => {
                    let label = String::from_utf8_lossy(record.label).into();
                    Some(Ok((Puzzle { label, ..record.puzzle.to_puzzle() }, record.line)))
                }
                Item::Fault(error, _) => Some(Err(error.clone())),
                Item::Warning(_) => None,
            }));
        }
        self.ready.pop_front()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_puzzle()?.and_then(|(puzzle, line)| {
            let ordinary = puzzle.view().ordinary_for("a Grid").map(drop);
            ordinary.map(|()| puzzle.grid).map_err(|error| error.at(Position::start_of(line)))
        }))
    }
}
