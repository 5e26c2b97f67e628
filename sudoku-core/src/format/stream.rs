//! One input, read a batch at a time.

use super::assemble::Assembler;
use super::batch::{BatchSize, Records};
use super::frame::{Frame, Past, Scanner, next_frame};
use super::options::ReadOptions;
use super::parsed::Findings;
use super::row::{Rows, Style};
use super::source::{Buffer, Cursor, Pausable, Text, Window};
use super::stencil::{MAX_BYTES, Stencil};

/// Reads one input.
pub struct Stream<R> {
    input: R,
    buffer: Buffer,
    /// Where the next frame starts.
    at: Cursor,
    rows: Rows,
    assembler: Assembler,
    habit: Habit,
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
            habit: Habit::default(),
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
            if let Some(stencil) = self.habit.stencil_due() {
                let (start, text) = (self.at, self.buffer.lines_from(self.at.offset));
                self.at = stencil.read(text, start, records.room(size), records);
                if self.at != start {
                    self.buffer.top_up(&mut self.input, self.at.offset, self.at.line);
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
                    Err(error) => records.push_fault(error, None),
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
                Frame::OneLine(_) | Frame::Array | Frame::Triples { .. } => true,
                _ => false,
            };
        let text = window.text(self.at, end);
        self.at = end;
        if let Err(failure) = self.assembler.take(frame, text, &mut self.rows) {
            self.assembler.finish(Some(failure));
            self.has_ended = true;
        }

        let is_regular = is_regular && self.assembler.options().symbols.is_none();
        let state = self.assembler.state().filter(|_| end.column == 1);
        self.habit.observe(text, &self.assembler.found, is_regular, state);
        true
    }
}

/// What the stream has looked like lately.
#[derive(Default)]
struct Habit {
    stencil: Option<Stencil>,
    /// The assembler's state after the last puzzle; none if the text since has had a message.
    state: Option<Past>,
    /// The text since the last puzzle.
    lead_in: Vec<u8>,
}

impl Habit {
    /// The stencil, if the stream is where that starts.
    fn stencil_due(&self) -> Option<&Stencil> {
        self.stencil.as_ref().filter(|_| self.lead_in.is_empty() && self.state.is_some())
    }

    /// Notes a frame, what it held, and the state in which it left the assembler.
    fn observe(&mut self, text: Text<'_>, found: &Findings, is_regular: bool, state: Option<Past>) {
        self.state.take_if(|_| !found.warnings.is_empty());
        if found.puzzles.is_empty() {
            self.state.take_if(|_| self.lead_in.len() + text.bytes.len() > MAX_BYTES);
            self.lead_in.extend(self.state.iter().flat_map(|_| text.bytes));
            return;
        }
        match &found.puzzles[..] {
            _ if state != self.state || state.is_none() => self.stencil = None,
            [Ok(parsed)] if is_regular => {
                self.stencil = Stencil::of(&self.lead_in, text.bytes, parsed)
            }
            _ => {}
        }
        self.lead_in.clear();
        self.state = state;
    }
}
