//! Feeds lines to the parser, and puts what it finishes into a batch.

use super::decode::to_text;
use super::options::ReadOptions;
use super::parsed::Parsed;
use super::parser::Parser;
use super::text::Line;
use crate::format::Format;
use crate::format::{Record, Records};
use crate::model::PuzzleView;
use crate::support::{Error, Position};

/// After this many lines of binary data with no puzzle between them, the input is not text.
const MAX_BINARY_LINES: usize = 3;

pub(super) struct Assembler {
    parser: Parser,
    found_anything: bool,
    binary_lines: usize,
}

impl Assembler {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self { parser: Parser::new(options), found_anything: false, binary_lines: 0 }
    }

    /// The options, if nothing read so far bears on the next line.
    pub(super) fn options_if_idle(&self) -> Option<&ReadOptions> {
        self.parser.is_idle().then_some(&self.parser.options)
    }

    /// Notes that puzzles were read past the parser, the last of them in `format`.
    pub(super) fn passed_over(&mut self, format: Format) {
        self.parser.passed_over(format);
        (self.found_anything, self.binary_lines) = (true, 0);
    }

    /// Takes one line. An error means that the rest of the input is not worth reading.
    pub(super) fn feed(
        &mut self,
        number: u64,
        bytes: &[u8],
        records: &mut Records,
    ) -> Result<(), Error> {
        if memchr::memchr(0, bytes).is_some() {
            return self.take_binary(Position::start_of(number), records);
        }
        let is_line_end = |c| matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
        let text = to_text(bytes);
        // ASCII has none of those line ends, so it is not searched for them.
        let most_lines = if text.is_ascii() { 1 } else { usize::MAX };
        for text in text.splitn(most_lines, is_line_end) {
            self.parser.take(&Line::new(number, text, &self.parser.options))?;
            self.hand_over(records);
        }
        Ok(())
    }

    /// Hands over the open puzzle if it is whole, since no more input may come for a while.
    pub(super) fn pause(&mut self, records: &mut Records) {
        self.parser.pause();
        self.hand_over(records);
    }

    /// Ends the input, early if there is a `failure`.
    pub(super) fn finish(&mut self, failure: Option<Error>, records: &mut Records) {
        self.parser.close();
        self.hand_over(records);
        let nothing = || (!self.found_anything).then(|| Error::malformed("no puzzle found"));
        if let Some(error) = failure.or_else(nothing) {
            records.push_fault(error);
        }
    }

    fn take_binary(&mut self, position: Position, records: &mut Records) -> Result<(), Error> {
        self.parser.close();
        self.hand_over(records);
        self.binary_lines += 1;
        if self.binary_lines == MAX_BINARY_LINES {
            return Err(position.malformed("the input is not text; the rest of it is skipped"));
        }
        self.found_anything = true;
        records.push_fault(position.malformed("the line holds binary data, not text"));
        Ok(())
    }

    fn hand_over(&mut self, records: &mut Records) {
        for result in self.parser.results.drain(..) {
            self.found_anything = true;
            match result.and_then(|parsed| check_format(parsed, &self.parser.options)) {
                Ok(Parsed { grid, label, line, format }) => {
                    self.binary_lines = 0;
                    records.push(Record {
                        label: &label,
                        line,
                        ..Record::of(PuzzleView::of(&grid), format)
                    });
                }
                Err(error) => records.push_fault(error),
            }
        }
        if let Some(warning) = self.parser.warning.take() {
            records.push_warning(warning);
        }
    }
}

fn check_format(parsed: Parsed, options: &ReadOptions) -> Result<Parsed, Error> {
    // A table of puzzles is read as csv, and written as line.
    let is_table = parsed.format == Format::Line && options.from == Some(Format::Csv);
    match options.from {
        Some(from) if !options.allows(parsed.format) && !is_table => {
            let message =
                format!("this puzzle is in {} format, but --from says {from}", parsed.format);
            Err(Position::start_of(parsed.line).malformed(message))
        }
        _ => Ok(parsed),
    }
}
