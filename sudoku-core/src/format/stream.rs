//! One input, read a batch at a time.

use super::assemble::Assembler;
use super::frame::{Frame, Past, Scanner, next_frame};
use super::options::ReadOptions;
use super::record::{BatchSize, Records};
use super::row::{Rows, Style};
use super::source::{Buffer, Cursor, Pausable, Window};
use super::stencil::Stencil;

/// More text than this between two puzzles is not worth a stencil.
const MAX_LEAD_IN_BYTES: usize = 512;

/// Reads one input.
pub struct Stream<R> {
    input: R,
    buffer: Buffer,
    /// Where the next frame starts.
    at: Cursor,
    rows: Rows,
    assembler: Assembler,
    stencil: Stencil,
    /// The text since the last puzzle, and the state in which that left the assembler; or no
    /// state, if the text had a message or is too long.
    lead_in: (Vec<u8>, Option<Past>),
    has_ended: bool,
}

impl<R: Pausable> Stream<R> {
    /// A stream at the start of `input`.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self {
            input,
            buffer: Buffer::default(),
            at: Cursor::START,
            rows: Rows::default(),
            assembler: Assembler::new(options),
            stencil: Stencil::default(),
            lead_in: (Vec::new(), None),
            has_ended: false,
        }
    }

    /// Whether all of the input has been handed over.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Adds to `records` until they reach `size`, the input ends, or it pauses with something
    /// finished.
    pub fn fill(&mut self, records: &mut Records, size: BatchSize) {
        while !self.has_ended && !records.is_full(size) {
            if self.lead_in.0.is_empty() && self.lead_in.1.is_some() {
                let (start, text) = (self.at, self.buffer.lines_from(self.at.offset));
                self.at = self.stencil.read(text, start, records.room(size), records);
                if self.at != start {
                    continue;
                }
            }
            if !self.take_frame(size.ends_at_pause && !records.is_empty()) {
                return;
            }
            let found = &mut self.assembler.found;
            for result in found.puzzles.drain(..) {
                match result {
                    Ok(parsed) => records.push(parsed.as_record()),
                    Err(error) => records.push_fault(error),
                }
            }
            found.warnings.drain(..).for_each(|warning| records.push_warning(warning));
        }
    }

    /// Takes the next frame, unless it may pause and the input has.
    fn take_frame(&mut self, may_pause: bool) -> bool {
        let window = Window::new(&mut self.buffer, &mut self.input, self.at, may_pause);
        let mut scanner =
            Scanner { window, rows: &mut self.rows, options: self.assembler.options() };
        let framed = next_frame(&mut scanner, self.at, &self.assembler.context);
        let window = scanner.window;
        if window.has_paused() {
            return false;
        }
        let Some((frame, end)) = framed else {
            self.assembler.finish(self.buffer.failure.take());
            self.has_ended = true;
            return true;
        };

        // A frame that depends on what follows it, or on how its values look, makes no stencil.
        let is_regular = !window.has_shown(end)
            && self.at.column == 1
            && match frame {
                Frame::Rows(_) => self.rows.get(0).style != Style::Compact,
                Frame::OneLine(_) | Frame::Array => true,
                _ => false,
            };
        let text = window.text(self.at, end);
        self.at = end;
        if let Err(failure) = self.assembler.take(frame, text, &mut self.rows) {
            self.assembler.finish(Some(failure));
            self.has_ended = true;
        }

        let (found, state) = (&self.assembler.found, self.assembler.state());
        let (lead_in, state_before) = &mut self.lead_in;
        let is_quiet = found.warnings.is_empty() && state_before.is_some();
        match &found.puzzles[..] {
            [] if is_quiet && lead_in.len() + text.bytes.len() <= MAX_LEAD_IN_BYTES => {
                lead_in.extend_from_slice(text.bytes);
                // The start of a list or a table has no text of its own to tell it by.
                *state_before = state_before.filter(|_| !text.bytes.is_empty());
            }
            [] => *state_before = None,
            puzzles => {
                match puzzles {
                    [Ok(parsed)]
                        if is_quiet
                            && is_regular
                            && state == *state_before
                            && self.assembler.options().symbols.is_none() =>
                    {
                        self.stencil.learn(lead_in, text.bytes, parsed);
                    }
                    _ if state != *state_before => self.stencil.forget(),
                    _ => {}
                }
                lead_in.clear();
                *state_before = state.filter(|_| end.column == 1);
            }
        }
        true
    }
}
