//! The part of an input that has been read and decoded, and is still needed.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::parse::options::ReadOptions;
use crate::support::Error;

/// The most text that one line, puzzle or record may take.
const MAX_BYTES: usize = 32 << 20;
const READ_BYTES: usize = 64 << 10;

/// An input that can tell when it has paused.
pub trait Pausable: Read {
    /// Whether reading would have to wait. The latest read gave `last_read` bytes.
    fn would_wait(&self, last_read: usize) -> bool;
}

fn decode<R: Read>(input: R, options: &ReadOptions) -> DecodeReaderBytes<R, Vec<u8>> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(options.encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    builder.build(input)
}

/// All of an input as text, if it has at most `max_bytes`.
pub(crate) fn read_text(
    input: impl Read,
    options: &ReadOptions,
    max_bytes: usize,
) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = decode(input, options).take(max_bytes as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Error::io(&error))? > max_bytes {
        let limit = max_bytes >> 20;
        return Err(Error::unsupported(format!("the file is over the limit of {limit} MiB")));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Fails once with `WouldBlock` before each read that would wait, so that a pause shows through
/// the decoder.
struct Announcing<R> {
    input: R,
    total: usize,
    /// The length of the latest read, unless a pause has been announced since.
    last_read: Option<usize>,
}

impl<R: Pausable> Read for Announcing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The decoder must get the bytes of a byte-order mark without an error between them.
        let last_read = self.last_read.take().filter(|_| self.total >= 3);
        if last_read.is_some_and(|length| self.input.would_wait(length)) {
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

/// Decoded text in which every line end is a line feed.
pub(super) struct Source<R> {
    decoder: DecodeReaderBytes<Announcing<R>, Vec<u8>>,
    /// The text is from `start` to `end`, and the rest is room to read.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    is_after_cr: bool,
    is_paused: bool,
    is_exhausted: bool,
}

impl<R: Pausable> Source<R> {
    pub(super) fn new(input: R, options: &ReadOptions) -> Self {
        Self {
            decoder: decode(Announcing { input, total: 0, last_read: None }, options),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            is_after_cr: false,
            is_paused: false,
            is_exhausted: false,
        }
    }

    /// The text at hand, up to the limit, and whether the input ends with it.
    #[inline]
    pub(super) fn text(&self) -> (&[u8], bool) {
        let end = self.end.min(self.start + MAX_BYTES);
        (&self.buffer[self.start..end], self.is_exhausted && end == self.end)
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// Adds to the text, unless the input has paused and `may_wait` is false. Long text is
    /// doubled if that takes no wait, so that parsing it again and again costs little.
    pub(super) fn extend(&mut self, may_wait: bool) -> Result<bool, Error> {
        let had = self.end - self.start;
        if had > MAX_BYTES {
            return Err(Error::unsupported(
                "this line, puzzle or record is over the limit of 32 MiB, or is never closed; \
                 the rest of the input is skipped",
            ));
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, had);
        let room = (had + had.max(READ_BYTES)).min(MAX_BYTES + READ_BYTES);
        self.buffer.resize(self.buffer.len().max(room), 0);
        while !self.is_exhausted && self.end <= had + had / 2 && self.end < room {
            if self.is_paused && (self.end > had || !may_wait) {
                break;
            }
            self.read(room).map_err(|error| Error::io(&error))?;
        }
        Ok(self.end > had || self.is_exhausted)
    }

    fn read(&mut self, room: usize) -> io::Result<()> {
        let result = self.decoder.read(&mut self.buffer[self.end..room]);
        self.is_paused = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        match result {
            Ok(0) => self.is_exhausted = true,
            Ok(length) => self.append_with_line_feeds(length),
            Err(error) if self.is_paused || error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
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
