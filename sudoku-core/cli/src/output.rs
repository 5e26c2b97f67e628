//! Where a worker puts its results. They reach the sink in chunks, in the order written.

use std::fmt::Display;
use std::io::Write;

use super::advice::with_advice;
use super::document::Part;
use super::input::{Input, Place};
use super::status::Status;
use super::voice::tool;
use crate::format::record::write::{Header, Row};
use crate::format::writer::{Spacing, render, render_classic_line};
use crate::format::{Alphabet, Field, Format, Record, check_writable};
use crate::model::PuzzleView;
use crate::support::{Error, unicode};

/// The documents that a run writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Stdout,
    /// The file of solutions.
    Key,
}

/// Where a stretch of a chunk goes.
pub(super) enum Target {
    Document(Destination, Part),
    Stderr,
    /// The warning that a format has dropped pencil marks, which a run gives once.
    MarksWarning,
    /// The place of the puzzle that follows, for a message about it.
    Place,
}

impl Target {
    /// Whether nothing need stand between this stretch and the next.
    fn joins(&self, next: &Self) -> bool {
        use Part::{Puzzle, Rows, Text};
        use Spacing::OneLine;
        match (self, next) {
            (Self::Stderr, Self::Stderr) => true,
            (Self::Document(own, part), Self::Document(other, next)) => {
                own == other
                    && matches!(
                        (part, next),
                        (Text, Text) | (Rows, Rows) | (Puzzle(OneLine), Puzzle(OneLine))
                    )
            }
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Chunk {
    pub(super) bytes: Vec<u8>,
    /// Each stretch, and where it ends.
    pub(super) stretches: Vec<(Target, usize)>,
    pub(super) status: Status,
    pub(super) puzzles: u64,
    /// Whether the run ends here.
    pub(super) is_final: bool,
}

/// The results of one batch.
pub struct Output<'a> {
    chunk: &'a mut Chunk,
    /// Takes the chunk's contents, and leaves it empty.
    deliver: &'a mut dyn FnMut(&mut Chunk),
    symbols: Option<&'a Alphabet>,
    /// For each destination, the header of this batch's latest row of a table.
    headers: [Option<Header>; 2],
    has_warned_of_marks: bool,
}

impl<'a> Output<'a> {
    /// One puzzle can have a million solutions, so output cannot wait for the end of a batch.
    const CHUNK_BYTES: usize = 128 << 10;
    const CHUNK_STRETCHES: usize = 1024;

    pub(super) fn collect(
        chunk: &mut Chunk,
        deliver: &mut dyn FnMut(&mut Chunk),
        symbols: Option<&Alphabet>,
        work: impl FnOnce(&mut Output<'_>),
    ) {
        work(&mut Output {
            chunk,
            deliver,
            symbols,
            headers: [None, None],
            has_warned_of_marks: false,
        });
        deliver(chunk);
    }

    /// Calls `work` for each puzzle of a batch, and reports what stands between them.
    pub fn each_puzzle<'i>(
        &mut self,
        input: &'i Input,
        mut work: impl FnMut(&mut Self, Record<'i>, Place<'i>),
    ) {
        // The inner loop runs for every puzzle of every tool, so it does not look for notices.
        let (records, mut start) = (&input.records, 0);
        for notice in records.notices().map(Some).chain([None]) {
            let end = notice.map_or(records.puzzles().len(), |(after, ..)| after);
            for index in std::mem::replace(&mut start, end)..end {
                let record = records.get(index);
                work(self, record, Place { file: &input.name, line: record.line });
                self.count_puzzle();
            }
            if let Some((_, is_warning, error)) = notice {
                let status = if is_warning { Status::Positive } else { Status::Error };
                self.complain(status, input.describe(error));
            }
        }
    }

    /// Adds a puzzle to the progress shown.
    #[inline]
    pub fn count_puzzle(&mut self) {
        self.chunk.puzzles += 1;
    }

    /// Writes `result` for `record`: with its label, and by default in its format. A format with
    /// fields keeps the record's own puzzle, and gets `result` as the field called `name`.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: Record<'_>,
        place: Place<'_>,
        (name, result): (&str, PuzzleView<'_>),
        to: Option<Format>,
    ) {
        let format = record.reply_format(to);
        match format.has_fields() {
            true => self.write(record, place, &[(name, Field::Puzzle(result))], format),
            false => self.write(Record { puzzle: result, ..record }, place, &[], format),
        }
    }

    /// Writes a record to stdout. A format with fields gets `added` as further ones.
    #[inline(always)]
    pub fn write(
        &mut self,
        record: Record<'_>,
        place: Place<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) {
        use Destination::Stdout;
        let Chunk { bytes, stretches, .. } = &mut *self.chunk;
        if let Some((Target::Document(Stdout, Part::Puzzle(Spacing::OneLine)), end)) =
            stretches.last_mut()
            && self.symbols.is_none()
            && render_classic_line(bytes, record.puzzle, record.label, format)
        {
            *end = bytes.len();
            return self.flush_if_full();
        }
        // Only this copy needs an address, so the record can stay in registers on the way above.
        let puzzle = PuzzleView { ..record.puzzle };
        self.write_or_refuse(Stdout, &Record { puzzle, ..record }, place, added, format);
    }

    /// Writes a solution to the sink's key file.
    pub fn write_key(&mut self, record: Record<'_>, place: Place<'_>, format: Format) {
        self.write_or_refuse(Destination::Key, &record, place, &[], format);
    }

    #[inline(never)]
    fn write_or_refuse(
        &mut self,
        destination: Destination,
        record: &Record<'_>,
        place: Place<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) {
        if let Err(error) = self.write_to(destination, record, place, added, format) {
            self.refuse(place, &error);
        }
    }

    fn write_to(
        &mut self,
        destination: Destination,
        record: &Record<'_>,
        place: Place<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) -> Result<(), Error> {
        if matches!(
            format,
            Format::Jsonl | Format::Table | Format::Html | Format::Pdf | Format::Cnf
        ) {
            return self.write_in_context(destination, record, place, added, format);
        }
        let spacing = render(&mut self.chunk.bytes, *record, format, self.symbols)?;
        self.send_to(Target::Document(destination, Part::Puzzle(spacing)));
        if record.puzzle.marks.is_some() {
            self.warn_of_lost_marks(&record.puzzle, place, format);
        }
        Ok(())
    }

    /// The formats that need more than the puzzle and its label.
    fn write_in_context(
        &mut self,
        destination: Destination,
        record: &Record<'_>,
        place: Place<'_>,
        added: &[(&str, Field<'_>)],
        format: Format,
    ) -> Result<(), Error> {
        check_writable(record.puzzle.shape(), format)?;
        let (bytes, start) =
            (&mut self.chunk.bytes, self.chunk.stretches.last().map_or(0, |last| last.1));
        let part = match format {
            Format::Jsonl => {
                Row::of(*record, added, self.symbols).write_object(bytes)?;
                Part::Puzzle(Spacing::OneLine)
            }
            Format::Table => {
                let header = &mut self.headers[destination as usize];
                if Row::of(*record, added, self.symbols).write_row(bytes, header) {
                    let (row, header) = (bytes.split_off(start), header.clone());
                    self.name_place(place);
                    if let Some(header) = header {
                        self.send_to(Target::Document(destination, Part::Header(header.into())));
                    }
                    self.chunk.bytes.extend(row);
                }
                Part::Rows
            }
            _ => {
                let label = if format == Format::Cnf { "" } else { unicode(record.label)? };
                self.name_place(place);
                Part::Whole(Box::new((record.puzzle.to_puzzle(), label.to_owned(), format)))
            }
        };
        self.send_to(Target::Document(destination, part));
        Ok(())
    }

    fn name_place(&mut self, place: Place<'_>) {
        let _ = write!(self.chunk.bytes, "{place}");
        self.send_to(Target::Place);
    }

    #[cold]
    fn warn_of_lost_marks(&mut self, puzzle: &PuzzleView<'_>, place: Place<'_>, format: Format) {
        if !format.holds_marks() && !self.has_warned_of_marks && puzzle.has_telling_marks() {
            self.has_warned_of_marks = true;
            let advice = "--to marks or --to sukaku keeps them";
            let warning =
                format_args!("{}: {place}: {format} cannot hold pencil marks; {advice}", tool());
            self.line_to(Target::MarksWarning, warning);
        }
    }

    /// The symbols that the user has named.
    pub fn symbols(&self) -> Option<&'a Alphabet> {
        self.symbols
    }

    /// Lets `write` append to stdout.
    #[inline(always)]
    pub fn text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.chunk.bytes);
        match self.chunk.stretches.last_mut() {
            Some((Target::Document(Destination::Stdout, Part::Text), end)) => {
                *end = self.chunk.bytes.len();
                self.flush_if_full();
            }
            _ => self.send_to(Target::Document(Destination::Stdout, Part::Text)),
        }
    }

    /// Writes a line to stdout.
    pub fn line(&mut self, line: impl Display) {
        self.line_to(Target::Document(Destination::Stdout, Part::Text), line);
    }

    /// Writes a line to stderr.
    pub fn note(&mut self, line: impl Display) {
        self.line_to(Target::Stderr, line);
    }

    /// Earns a status, and gives the reason on stderr.
    pub fn complain(&mut self, status: Status, message: impl Display) {
        self.earn(status);
        self.note(format_args!("{}: {message}", tool()));
    }

    /// The same, about one puzzle.
    pub fn report(&mut self, place: Place<'_>, status: Status, message: impl Display) {
        self.complain(status, format_args!("{place}: {message}"));
    }

    /// Reports an error of the library about one puzzle, with its status and any flag that helps.
    #[cold]
    pub fn refuse(&mut self, place: Place<'_>, error: &Error) {
        self.report(place, Status::of(error), with_advice(error));
    }

    /// Raises the exit status to at least `status`.
    #[inline]
    pub fn earn(&mut self, status: Status) {
        self.chunk.status = self.chunk.status.max(status);
    }

    /// Hands over what is finished, for work so slow that the user should not wait for the batch.
    pub fn flush(&mut self) {
        (self.deliver)(self.chunk);
    }

    /// Ends the run once all that comes before has been written.
    pub fn end_run(&mut self) {
        self.chunk.is_final = true;
        self.flush();
    }

    fn line_to(&mut self, target: Target, line: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.chunk.bytes, "{line}");
        self.send_to(target);
    }

    /// Assigns the bytes just added.
    fn send_to(&mut self, target: Target) {
        let end = self.chunk.bytes.len();
        match self.chunk.stretches.last_mut() {
            Some((last, last_end)) if last.joins(&target) => *last_end = end,
            _ => self.chunk.stretches.push((target, end)),
        }
        self.flush_if_full();
    }

    #[inline(always)]
    fn flush_if_full(&mut self) {
        let Chunk { bytes, stretches, .. } = &self.chunk;
        if bytes.len() >= Self::CHUNK_BYTES || stretches.len() >= Self::CHUNK_STRETCHES {
            self.flush();
        }
    }
}
