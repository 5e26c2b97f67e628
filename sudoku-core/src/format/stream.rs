//! One input: decoded, and read a batch at a time.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::batch::{BatchSize, Records};
use super::context::Context;
use super::parse::ReadOptions;
use crate::support::{Error, Position};

/// The most text that one line, puzzle or record may take.
const MAX_BYTES: usize = 32 << 20;
const READ_BYTES: usize = 64 << 10;

/// An input that can tell when it has paused.
pub trait Pausable: Read {
    /// Whether reading would have to wait. The latest read gave `last_read` bytes.
    fn would_wait(&self, last_read: usize) -> bool;
}

impl Pausable for &[u8] {
    fn would_wait(&self, _: usize) -> bool {
        false
    }
}

/// Fails once with `WouldBlock` before each read that would wait, so that a pause shows through
/// the decoder.
struct Announcing<R> {
    input: R,
    would_wait: fn(&R, usize) -> bool,
    total: usize,
    /// The length of the latest read, unless a pause has been announced since.
    last_read: Option<usize>,
}

impl<R: Read> Read for Announcing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The decoder must get the bytes of a byte-order mark without an error between them.
        let last_read = self.last_read.take().filter(|_| self.total >= 3);
        if last_read.is_some_and(|length| (self.would_wait)(&self.input, length)) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = self.input.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => io::Error::other(error),
            _ => error,
        })?;
        (self.total, self.last_read) = (self.total.saturating_add(length), Some(length));
        Ok(length)
    }
}

/// Reads one input.
pub struct Stream<R> {
    decoder: DecodeReaderBytes<Announcing<R>, Vec<u8>>,
    /// The text at hand is from `start` to `end`, and the rest is room to read.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Where that text starts in the input.
    position: Position,
    is_after_cr: bool,
    is_paused: bool,
    is_exhausted: bool,
    context: Context,
}

impl<R: Pausable> Stream<R> {
    /// A stream at the start of `input`.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self::with_pauses(input, R::would_wait, options)
    }
}

impl<R: Read> Stream<R> {
    pub(super) fn with_pauses(
        input: R,
        would_wait: fn(&R, usize) -> bool,
        options: ReadOptions,
    ) -> Self {
        let decoder = options.decode(Announcing { input, would_wait, total: 0, last_read: None });
        let (buffer, start, end, is_after_cr, is_paused, is_exhausted) = Default::default();
        let (position, context) = (Position::start_of(1), Context::new(options));
        Self {
            decoder,
            buffer,
            start,
            end,
            position,
            is_after_cr,
            is_paused,
            is_exhausted,
            context,
        }
    }

    /// Whether all of the input has been handed over.
    pub fn has_ended(&self) -> bool {
        self.context.has_ended
    }

    /// Adds to `records` until they reach `size`, the input ends, or it pauses with something
    /// finished.
    pub fn fill(&mut self, records: &mut Records, size: BatchSize) {
        while !self.has_ended() && !records.is_full(size) {
            let end = self.end.min(self.start + MAX_BYTES);
            let is_all = self.is_exhausted && end == self.end;
            let text = (&self.buffer[self.start..end], self.position);
            if let Some((length, position)) = self.context.read(text, is_all, records, size) {
                (self.start, self.position) = (self.start + length, position);
                continue;
            }
            match self.extend(records.is_empty() || !size.ends_at_pause) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => {
                    self.context.has_ended = true;
                    records.push_fault(error, None);
                }
            }
        }
    }

    /// Adds to the text, unless the input has paused and `may_wait` is false. Long text is
    /// grown by half unless it pauses at a line end, so that parsing it again and again costs little.
    fn extend(&mut self, may_wait: bool) -> Result<bool, Error> {
        let had = self.end - self.start;
        if had > MAX_BYTES {
            let message = "this line, puzzle or record is over the limit of 32 MiB, or is never \
                           closed; the rest of the input is skipped";
            return Err(Error::unsupported(message).at(self.position));
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, had);
        let room = (had + had.max(READ_BYTES)).min(MAX_BYTES + READ_BYTES);
        self.buffer.resize(self.buffer.len().max(room), 0);
        while !self.is_exhausted && self.end <= had + had / 2 && self.end < room {
            // Whoever waits for an answer has ended their line.
            let may_be_done =
                self.end > had && (had < READ_BYTES || self.buffer[self.end - 1] == b'\n');
            if self.is_paused && (may_be_done || !may_wait) {
                break;
            }
            self.is_paused = false;
            match self.decoder.read(&mut self.buffer[self.end..room]) {
                Ok(0) => self.is_exhausted = true,
                Ok(length) => self.append_with_line_feeds(length),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_paused = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(self.end > had || self.is_exhausted)
    }

    /// Takes the `length` bytes just read, with each CR or CRLF as a line feed.
    fn append_with_line_feeds(&mut self, length: usize) {
        let (mut at, stop) = (self.end, self.end + length);
        while at < stop {
            at += usize::from(self.is_after_cr && self.buffer[at] == b'\n');
            let cr = memchr::memchr(b'\r', &self.buffer[at..stop]);
            let length = cr.map_or(stop - at, |cr| cr + 1);
            if at != self.end {
                self.buffer.copy_within(at..at + length, self.end);
            }
            (at, self.end, self.is_after_cr) = (at + length, self.end + length, cr.is_some());
            if self.is_after_cr {
                self.buffer[self.end - 1] = b'\n';
            }
        }
    }
}
