//! The reader. Each stage feeds the next:
//!
//! 1. `decode` turns any encoding into UTF-8, and `lines` splits it at any line end.
//! 2. `text` reduces a line to ASCII, and `classify` says what kind of line it is.
//! 3. `parser` gathers lines into puzzles, with a file for each format: `triples`, `one_line`,
//!    `table`, `json`, and for grid, block and csv a `run` of rows that is cut into `boards`.
//! 4. `alphabet` turns a record's symbols into values.
//!
//! Lines are pushed into the parsers, so reading can stop at any line to hand over what is done.
//! `fast` bypasses stages 2 to 4 for 9×9 puzzles in the two forms that the tools write most.

mod alphabet;
mod assemble;
mod boards;
mod classify;
mod decode;
mod fast;
mod json;
mod lines;
mod one_line;
mod options;
mod parsed;
mod parser;
mod row;
mod run;
mod sheet;
mod table;
mod text;
mod triples;

use std::collections::VecDeque;
use std::io::Read;

use self::assemble::Assembler;
pub(crate) use self::classify::is_plain_title;
use self::lines::Lines;
pub use self::options::ReadOptions;
use super::record::{BatchSize, Item, Records};
use crate::model::{Grid, Shape};
use crate::support::Error;

/// One input, read a batch at a time.
pub(crate) struct Stream<R> {
    lines: Lines<R>,
    assembler: Assembler,
    ended: bool,
}

impl<R: Read> Stream<R> {
    pub(crate) fn new(input: R, options: ReadOptions) -> Self {
        Self { lines: Lines::new(input), assembler: Assembler::new(options), ended: false }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Adds to `records` until they reach `size`, the input ends, or it pauses with something
    /// finished. `would_wait` is given the input and the number of bytes that it last gave.
    pub(crate) fn fill(
        &mut self,
        records: &mut Records,
        size: BatchSize,
        would_wait: impl Fn(&R, usize) -> bool,
    ) {
        while !self.ended && !records.is_full(size) {
            let step = if let Some(taken) = self.take_fast(records, size) {
                self.lines.skip(taken.bytes, taken.lines);
                Ok(())
            } else if let Some((number, line)) = self.lines.next_buffered() {
                self.assembler.feed(number, line, records)
            } else if self.lines.is_exhausted() {
                self.ended = true;
                Ok(())
            } else {
                let last_read = self.lines.last_read().filter(|_| size.ends_at_pause);
                if last_read.is_some_and(|(input, bytes)| would_wait(input, bytes)) {
                    self.assembler.pause(records);
                    if !records.is_empty() {
                        return;
                    }
                }
                self.lines.refill()
            };
            if self.ended || step.is_err() {
                self.ended = true;
                self.assembler.finish(step.err(), records);
            }
        }
    }

    fn take_fast(&mut self, records: &mut Records, size: BatchSize) -> Option<fast::Taken> {
        let options = self.assembler.options_if_idle()?;
        let (first_line, bytes) = self.lines.unread();
        let taken = fast::take(bytes, first_line, options, records, size)?;
        self.assembler.passed_over(taken.format);
        Some(taken)
    }
}

/// Reads puzzles in any supported format and encoding, in bounded memory.
///
/// A malformed puzzle is one `Err`, and reading goes on with the next. An input without any
/// puzzle is an `Err` too. The reader buffers its input.
pub struct Reader<R> {
    stream: Stream<R>,
    ready: VecDeque<Result<Grid, Error>>,
}

impl<R: Read> Reader<R> {
    /// A reader for boards with square boxes.
    pub fn new(input: R) -> Self {
        Self::with_shape(input, Shape::CLASSIC)
    }

    /// A reader that gives `shape` to the boards of its size, such as 2×3 boxes to a 6×6.
    pub fn with_shape(input: R, shape: Shape) -> Self {
        let options = ReadOptions { boxes: Some(shape), ..ReadOptions::default() };
        Self { stream: Stream::new(input, options), ready: VecDeque::new() }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.stream.has_ended() {
            let mut records = Records::default();
            // `Read` cannot say whether it would block; a short read is the best sign.
            let would_wait = |_: &R, bytes| bytes < 4096;
            self.stream.fill(&mut records, BatchSize::puzzles(64), would_wait);
            self.ready.extend(records.items().filter_map(|item| match item {
                Item::Puzzle(record) => Some(Ok(record.puzzle.grid.to_grid())),
                Item::Fault(error) => Some(Err(error.clone())),
                Item::Warning(_) => None,
            }));
        }
        self.ready.pop_front()
    }
}
