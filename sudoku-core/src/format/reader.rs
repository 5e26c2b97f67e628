//! The library's reader.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::batch::{BatchSize, Item, Records};
use super::parse::options::ReadOptions;
use super::source::Pausable;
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
    stream: Stream<Blocking<R>>,
    /// Each puzzle with its label and its line.
    ready: VecDeque<Result<(Puzzle, String, u64), Error>>,
}

/// An input that cannot say whether it would block. It is taken to, so that no puzzle that has
/// been read waits for the next.
struct Blocking<R>(R);

impl<R: Read> Read for Blocking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read> Pausable for Blocking<R> {
    fn would_wait(&self, _: usize) -> bool {
        true
    }
}

impl Pausable for &[u8] {
    fn would_wait(&self, _: usize) -> bool {
        false
    }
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
        Self { stream: Stream::new(Blocking(input), options), ready: VecDeque::new() }
    }

    pub(crate) fn next_puzzle(&mut self) -> Option<Result<(Puzzle, String, u64), Error>> {
        while self.ready.is_empty() && !self.stream.has_ended() {
            let mut records = Records::default();
            self.stream.fill(&mut records, BatchSize::puzzles(64));
            self.ready.extend(records.items().filter_map(|item| match item {
                Item::Puzzle(record) => Some(Ok((
                    record.puzzle.to_puzzle(),
                    String::from_utf8_lossy(record.label).into(),
                    record.line,
                ))),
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
        Some(self.next_puzzle()?.and_then(|(puzzle, _, line)| {
            puzzle
                .view()
                .ordinary_for("a Grid")
                .map_err(|error| error.at(Position::start_of(line)))?;
            Ok(puzzle.grid)
        }))
    }
}
