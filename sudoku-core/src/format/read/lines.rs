//! Splits an input into lines at LF, CRLF or CR, and reads only when told to.

use std::io::{ErrorKind, Read};

use super::decode::{Encoding, narrow};
use crate::support::{Error, Position};

const MAX_LINE_BYTES: usize = 16 << 20;
const READ_BYTES: usize = 64 << 10;

pub(super) struct Lines<R> {
    input: R,
    /// Unknown until enough bytes have come.
    encoding: Option<Encoding>,
    /// Bytes read but not yet decoded.
    undecoded: Vec<u8>,
    /// The unread text is `buffer[start..end]`, and its first `scanned` bytes hold no line end.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    scanned: usize,
    next_number: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    last_read: Option<usize>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            undecoded: Vec::new(),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            scanned: 0,
            next_number: 1,
            after_cr: false,
            last_read: None,
        }
    }

    /// The input, and how many bytes it last gave.
    pub(super) fn last_read(&self) -> Option<(&R, usize)> {
        Some((&self.input, self.last_read?))
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.last_read == Some(0)
    }

    /// The number of the next line, and the buffered text from its start.
    pub(super) fn unread(&mut self) -> (u64, &[u8]) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
        (self.next_number, &self.buffer[self.start..self.end])
    }

    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.scanned = 0;
        self.next_number += lines;
    }

    /// The next line and its number, if all of it is in the buffer.
    pub(super) fn next_buffered(&mut self) -> Option<(u64, &[u8])> {
        let (scanned, is_last) = (self.scanned, self.is_exhausted());
        let (number, unread) = self.unread();
        let (length, ending) = match memchr::memchr2(b'\n', b'\r', &unread[scanned..]) {
            Some(offset) => (scanned + offset, Some(unread[scanned + offset])),
            None if is_last && !unread.is_empty() => (unread.len(), None),
            None => {
                self.scanned = unread.len();
                return None;
            }
        };
        let start = self.start;
        self.after_cr = ending == Some(b'\r');
        self.skip(length + usize::from(ending.is_some()), 1);
        Some((number, &self.buffer[start..start + length]))
    }

    /// Reads once more; for when no whole line is left in the buffer.
    pub(super) fn refill(&mut self) -> Result<(), Error> {
        if self.end - self.start > MAX_LINE_BYTES {
            let message = "the line is over the limit of 16 MiB; the rest of the input is skipped";
            return Err(Error::unsupported(message).at(Position::start_of(self.next_number)));
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // Never read past the limit, so that a line just over it cannot slip through.
        let room = self.end..(self.end + READ_BYTES).min(MAX_LINE_BYTES + 1);
        self.buffer.resize(self.buffer.len().max(room.end), 0);
        let count = loop {
            match self.input.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Error::io(&error))?,
            }
        };
        self.last_read = Some(count);
        if self.encoding == Some(Encoding::Bytes) {
            self.end += count;
            return Ok(());
        }
        self.undecoded.extend_from_slice(&self.buffer[self.end..][..count]);
        self.decode()
    }

    fn decode(&mut self) -> Result<(), Error> {
        let can_sniff = self.undecoded.len() >= Encoding::SNIFF_BYTES || self.is_exhausted();
        if self.encoding.is_none() && can_sniff {
            self.encoding = Some(Encoding::sniff(&self.undecoded)?);
        }
        self.buffer.truncate(self.end);
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => self.buffer.append(&mut self.undecoded),
            Some(Encoding::Wide { unit_bytes, big_endian }) => {
                narrow(&mut self.undecoded, unit_bytes, big_endian, &mut self.buffer);
            }
        }
        self.end = self.buffer.len();
        Ok(())
    }
}
