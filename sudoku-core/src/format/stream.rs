//! One input, read a batch at a time.

use std::cell::Cell;

use super::batch::{BatchSize, Records};
use super::context::Context;
use super::fast;
use super::parse::lines::{Line, Lines};
use super::parse::options::ReadOptions;
use super::parse::parsed::Findings;
use super::source::{Pausable, Source};
use crate::support::{ErrorKind, Position};

/// Reads one input.
pub struct Stream<R> {
    source: Source<R>,
    /// Where the source's text starts.
    position: Position,
    context: Context,
    found: Findings,
}

impl<R: Pausable> Stream<R> {
    /// A stream at the start of `input`.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self {
            source: Source::new(input, &options),
            position: Position::start_of(1),
            context: Context::new(options),
            found: Findings::default(),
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
            if self.advance(records, size) {
                continue;
            }
            match self.source.extend(records.is_empty() || !size.ends_at_pause) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => {
                    let position = Some(self.position).filter(|_| error.kind() != ErrorKind::Io);
                    records.push_fault(error.at_any(position), None);
                    self.context.has_ended = true;
                }
            }
        }
    }

    /// Reads on, unless that takes more text than is at hand.
    fn advance(&mut self, records: &mut Records, size: BatchSize) -> bool {
        let ((text, is_all), needs_more) = (self.source.text(), Cell::new(false));
        let mut lines =
            Lines::new(Line { text, start: self.position }, (!is_all).then_some(&needs_more));
        let options = self.context.options_if_idle().filter(|options| options.keeps_classics());
        if options.is_some_and(|it| fast::read(&mut lines, it, records.room(size), records)) {
            records.last().into_iter().for_each(|last| self.context.after_fast_path(last));
        } else {
            self.found.clear();
            let step = self.context.step(&mut lines, &mut self.found);
            if needs_more.get() {
                return false;
            }
            self.context.apply(step, &mut self.found, records);
        }
        let length = text.len() - lines.rest().len();
        self.position = lines.start();
        self.source.consume(length);
        true
    }
}
