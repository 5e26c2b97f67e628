//! Where a worker puts its results. They reach the sink in pieces, in the order written.

use std::fmt::Display;
use std::io::Write;

use sudoku_core::stream::{Chunk, Field, Item, PuzzleView, Record, ReportFormat};
use sudoku_core::{Alphabet, Error, Format};

use crate::input::{Input, Place};
use crate::program_name::program_name;
use crate::status::Status;

/// Text for stdout, and the messages that follow it.
pub(crate) struct Section {
    pub(crate) stdout: Chunk,
    pub(crate) messages: Vec<u8>,
}

/// What a worker has for the sink.
pub(crate) struct Results {
    pub(crate) earlier: Vec<Section>,
    pub(crate) last: Section,
    /// For the file of solutions.
    pub(crate) key: Chunk,
    /// The input that they are about.
    pub(crate) file: String,
    pub(crate) status: Status,
    pub(crate) puzzles: u64,
    /// Whether the run ends here.
    pub(crate) is_final: bool,
}

impl Section {
    fn take(&mut self) -> Self {
        Self { stdout: self.stdout.take(), messages: std::mem::take(&mut self.messages) }
    }
}

impl Results {
    pub(crate) fn new(symbols: Option<&Alphabet>) -> Self {
        let chunk = || Chunk::new(symbols.cloned());
        let last = Section { stdout: chunk(), messages: Vec::new() };
        let (earlier, key, file) = (Vec::new(), chunk(), String::new());
        Self { earlier, last, key, file, status: Status::Positive, puzzles: 0, is_final: false }
    }

    /// Hands over the contents, for another thread.
    pub(crate) fn take(&mut self) -> Self {
        Self {
            earlier: std::mem::take(&mut self.earlier),
            last: self.last.take(),
            key: self.key.take(),
            file: self.file.clone(),
            status: std::mem::take(&mut self.status),
            puzzles: std::mem::take(&mut self.puzzles),
            is_final: self.is_final,
        }
    }
}

/// The results of one batch.
pub struct Output<'a> {
    results: &'a mut Results,
    /// Takes the results, and leaves them empty.
    deliver: &'a mut dyn FnMut(&mut Results),
    symbols: Option<&'a Alphabet>,
    file: &'a str,
    /// How many more bytes the last section may take before all is delivered.
    room: usize,
}

impl<'a> Output<'a> {
    /// One puzzle can have a million solutions, so output cannot wait for the end of a batch.
    const MAX_BYTES: usize = 128 << 10;

    pub(crate) fn collect(
        results: &mut Results,
        deliver: &mut dyn FnMut(&mut Results),
        symbols: Option<&Alphabet>,
        file: &str,
        work: impl FnOnce(&mut Output<'_>),
    ) {
        file.clone_into(&mut results.file);
        work(&mut Output { results, deliver, symbols, file, room: Self::MAX_BYTES });
        deliver(results);
    }

    /// Calls `work` for each puzzle of a batch, and reports what stands between them.
    #[inline(always)]
    pub fn each_puzzle<'i>(
        &mut self,
        input: &'i Input,
        mut work: impl FnMut(&mut Self, Record<'i>),
    ) {
        input.records.for_each_item(
            #[inline(always)]
            |item| match item {
                Item::Puzzle(record) => {
                    work(self, record);
                    self.count_puzzle();
                }
                Item::Fault(error, _) => self.complain(Status::Error, input.describe(error)),
                Item::Warning(warning) => self.complain(Status::Positive, input.describe(warning)),
            },
        );
    }

    /// Adds a puzzle to the progress shown.
    #[inline]
    pub fn count_puzzle(&mut self) {
        self.results.puzzles += 1;
    }

    /// The symbols that the user has named.
    pub fn symbols(&self) -> Option<&'a Alphabet> {
        self.symbols
    }

    /// A line of the batch's file, as messages name it.
    #[inline]
    pub fn place(&self, line: u64) -> Place<'a> {
        Place { file: self.file, line }
    }

    /// Writes `result` in the place of the puzzle of `record`: with its label, and by default in
    /// its format. A format with fields keeps the puzzle, and gets `result` as the field `name`.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: Record<'_>,
        (name, result): (&str, PuzzleView<'_>),
        to: Option<Format>,
    ) {
        let answered = record.with_puzzle(result);
        let format = answered.output_format(to);
        match format.has_fields() {
            true => self.write(record, &[(name, Field::Puzzle(result))], format),
            false => self.write(answered, &[], format),
        }
    }

    /// Writes a record to stdout. A format with fields gets `added` as further ones.
    #[inline(always)]
    pub fn write(&mut self, record: Record<'_>, added: &[(&str, Field<'_>)], format: Format) {
        if let Err(error) = self.write_with(
            #[inline(always)]
            |chunk| chunk.push(record, added, format),
        ) {
            self.refuse(record.line, &error);
        }
    }

    /// Lets `write` add anything to stdout.
    #[inline(always)]
    pub fn write_with<T>(&mut self, write: impl FnOnce(&mut Chunk) -> T) -> T {
        if !self.results.last.messages.is_empty() {
            self.start_section();
        }
        let result = write(&mut self.results.last.stdout);
        if self.results.last.stdout.byte_count() >= self.room {
            self.flush();
        }
        result
    }

    /// Writes a solution to the sink's key file.
    pub fn write_key(&mut self, record: Record<'_>, format: Format) {
        if let Err(error) = self.results.key.push(record, &[], format) {
            self.refuse(record.line, &error);
        }
    }

    /// Writes a row of a report, under its header if it is the first.
    pub fn write_report(&mut self, fields: &[(&str, Field<'_>)], format: ReportFormat) {
        self.write_with(|chunk| chunk.push_report(fields, format));
    }

    /// Lets `write` append to stdout.
    #[inline(always)]
    pub fn text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.write_with(
            #[inline(always)]
            |chunk| chunk.push_text(write),
        );
    }

    /// Writes a line to stdout.
    pub fn line(&mut self, line: impl Display) {
        // Writing to memory cannot fail.
        self.text(|bytes| drop(writeln!(bytes, "{line}")));
    }

    /// Writes a line to stderr.
    pub fn note(&mut self, line: impl Display) {
        let _ = writeln!(self.results.last.messages, "{line}");
        if self.results.last.messages.len() >= self.room {
            self.flush();
        }
    }

    /// Raises the exit status, and gives the reason on stderr.
    pub fn complain(&mut self, status: Status, message: impl Display) {
        self.raise_exit_status(status);
        self.note(format_args!("{}: {message}", program_name()));
    }

    /// The same, about the puzzle on `line`.
    pub fn report(&mut self, line: u64, status: Status, message: impl Display) {
        self.complain(status, format_args!("{}: {message}", self.place(line)));
    }

    /// Reports an error of the library about one puzzle, with its status and any flag that helps.
    #[cold]
    pub fn refuse(&mut self, line: u64, error: &Error) {
        self.report(line, Status::of(error), error.with_advice());
    }

    /// Makes the exit status at least `status`.
    #[inline]
    pub fn raise_exit_status(&mut self, status: Status) {
        self.results.status = self.results.status.max(status);
    }

    /// Ends the run once all that comes before has been written.
    pub fn end_run(&mut self) {
        self.results.is_final = true;
        self.flush();
    }

    /// What comes next for stdout must follow the messages so far.
    #[cold]
    fn start_section(&mut self) {
        let section = self.results.last.take();
        let bytes = section.stdout.byte_count() + section.messages.len() + size_of::<Section>();
        self.room = self.room.saturating_sub(bytes);
        self.results.earlier.push(section);
    }

    fn flush(&mut self) {
        (self.deliver)(self.results);
        self.room = Self::MAX_BYTES;
    }
}
