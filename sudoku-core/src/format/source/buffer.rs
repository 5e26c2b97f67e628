//! The part of an input that has been read and is still needed.

use std::io::{ErrorKind, Read};

use super::decode::{Encoding, narrow, to_utf8, unify_line_ends};
use crate::support::{Error, Position};

const MAX_LINE_BYTES: usize = 16 << 20;
const READ_BYTES: usize = 64 << 10;

/// An input that can tell when it has paused.
pub trait Pausable: Read {
    /// Whether reading would have to wait. The latest read gave `last_read` bytes.
    fn would_wait(&self, last_read: usize) -> bool;
}

/// Offsets count the bytes of the decoded input from its start.
#[derive(Default)]
pub(crate) struct Buffer {
    /// Unknown until enough bytes have come.
    encoding: Option<Encoding>,
    /// Bytes read but not yet decoded.
    undecoded: Vec<u8>,
    /// Whole lines up to `whole`, then the start of one more up to `end`, then room to read.
    bytes: Vec<u8>,
    whole: usize,
    end: usize,
    /// The offset of the first of `bytes`.
    base: u64,
    after_cr: bool,
    /// How many bytes the input last gave.
    pub(super) last_read: Option<usize>,
    pub(super) is_exhausted: bool,
    /// Why the input ended early.
    pub(crate) failure: Option<Error>,
}

impl Buffer {
    /// The whole lines that are at hand from `offset` on.
    #[inline]
    pub(crate) fn lines_from(&self, offset: u64) -> &[u8] {
        &self.bytes[(offset - self.base) as usize..self.whole]
    }

    /// All of an input, if it has at most `max_bytes`.
    pub(crate) fn read_all(input: &mut dyn Read, max_bytes: usize) -> Result<String, Error> {
        let mut buffer = Self::default();
        while !buffer.is_exhausted {
            buffer.read(input, 1)?;
            if buffer.end > max_bytes {
                return Err(Error::unsupported(format!(
                    "the file is over the limit of {} MiB",
                    max_bytes >> 20
                )));
            }
        }
        Ok(String::from_utf8_lossy(buffer.lines_from(0)).into_owned())
    }

    /// Reads once more if little is left from `offset` on, and that would not have to wait.
    pub(crate) fn top_up(&mut self, input: &mut dyn Pausable, offset: u64, line: u64) {
        const LITTLE: usize = 1024;
        let is_low = self.end - ((offset - self.base) as usize) < LITTLE && !self.is_exhausted;
        if is_low && !self.last_read.is_some_and(|bytes| input.would_wait(bytes)) {
            self.refill(input, offset, line);
        }
    }

    /// Reads once more, and drops what comes before `needed`. `line` is the one being waited for.
    pub(super) fn refill(&mut self, input: &mut dyn Read, needed: u64, line: u64) {
        let unneeded = (needed - self.base) as usize;
        if unneeded > 0 {
            self.bytes.copy_within(unneeded..self.end, 0);
            (self.base, self.whole, self.end) =
                (needed, self.whole - unneeded, self.end - unneeded);
        }
        if let Err(error) = self.read(input, line) {
            (self.failure, self.is_exhausted) = (Some(error), true);
        }
    }

    fn read(&mut self, input: &mut dyn Read, line: u64) -> Result<(), Error> {
        // Never read past the limit, so that a line just over it cannot slip through.
        let room = READ_BYTES.min((self.whole + MAX_LINE_BYTES + 1).saturating_sub(self.end));
        if room == 0 {
            let message = "the line is over the limit of 16 MiB; the rest of the input is skipped";
            return Err(Error::unsupported(message).at(Position::start_of(line)));
        }
        let start = self.end;
        self.bytes.resize(self.bytes.len().max(start + room), 0);
        let count = loop {
            match input.read(&mut self.bytes[start..start + room]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Error::io(&error))?,
            }
        };
        (self.last_read, self.is_exhausted) = (Some(count), count == 0);
        let end = if self.encoding == Some(Encoding::Bytes) {
            start + count
        } else {
            self.decode(count)?
        };
        self.end = start + unify_line_ends(&mut self.bytes[start..end], &mut self.after_cr);
        if self.is_exhausted && self.end > self.whole && self.bytes[self.end - 1] != b'\n' {
            self.bytes.truncate(self.end);
            self.bytes.push(b'\n');
            self.end += 1;
        }
        if let Some(last) = memchr::memrchr(b'\n', &self.bytes[start..self.end]) {
            self.complete_lines(start + last + 1);
        }
        Ok(())
    }

    /// Replaces the `count` bytes just read with the whole characters so far, and returns their end.
    fn decode(&mut self, count: usize) -> Result<usize, Error> {
        self.undecoded.extend_from_slice(&self.bytes[self.end..][..count]);
        let can_sniff = self.undecoded.len() >= Encoding::SNIFF_BYTES || self.is_exhausted;
        if self.encoding.is_none() && can_sniff {
            self.encoding = Some(Encoding::sniff(&self.undecoded)?);
        }
        self.bytes.truncate(self.end);
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => self.bytes.append(&mut self.undecoded),
            Some(Encoding::Wide { unit_bytes, big_endian }) => {
                narrow(&mut self.undecoded, unit_bytes, big_endian, &mut self.bytes);
            }
        }
        Ok(self.bytes.len())
    }

    /// Makes the lines that end by `end` whole.
    fn complete_lines(&mut self, end: usize) {
        let lines = self.whole..end;
        if self.bytes[lines.clone()].is_ascii() {
            self.whole = end;
            return;
        }
        let text = to_utf8(&self.bytes[lines.clone()]);
        self.whole += text.len();
        self.end = self.whole + (self.end - end);
        self.bytes.splice(lines, text);
    }
}
