//! The one place that writes, and that ends the process.
//!
//! A failed write exits at once: other threads may be deep in a search, or waiting for input.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stderr, Stdout, Write};

use super::advice::with_advice;
use super::book::SheetArgs;
use super::document::{Document, Objection, Part, Style};
use super::output::{Chunk, Destination, Output, Target};
use super::output_file::OutputFile;
use super::progress::Progress;
use super::status::Status;
use super::voice::{say, tool};
use crate::format::{Alphabet, Format};
use crate::support::describe_io;

const BUFFER_BYTES: usize = 64 << 10;

struct KeyFile {
    file: BufWriter<OutputFile>,
    document: Document,
}

/// Standard output, standard error, and the status earned so far.
pub struct Sink {
    stdout: BufWriter<Stdout>,
    stderr: BufWriter<Stderr>,
    /// Whether both go to one place, where their order shows.
    is_interleaved: bool,
    pub(super) style: Style,
    document: Document,
    key: Option<KeyFile>,
    /// The place of the puzzle being written, if a message about it may be needed.
    place: String,
    has_warned_of_marks: bool,
    status: Status,
    pub(super) progress: Progress,
}

impl Sink {
    pub(super) fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            stderr: BufWriter::new(io::stderr()),
            is_interleaved: stdout_is_stderr(),
            style: Style::default(),
            document: Document::default(),
            key: None,
            place: String::new(),
            has_warned_of_marks: false,
            status: Status::Positive,
            progress: Progress::start(),
        }
    }

    /// Sets the look of printed output. Fails if the flags do not suit the output's format.
    pub fn set_sheets(&mut self, sheets: &SheetArgs, to: Option<Format>) -> anyhow::Result<()> {
        sheets.check(to)?;
        self.style.sheets = sheets.clone();
        Ok(())
    }

    /// Sets the symbols of the output. A run that reads inputs takes theirs.
    pub fn set_symbols(&mut self, symbols: Option<&Alphabet>) {
        self.style.symbols = symbols.cloned();
    }

    /// Sets the file that [`Output::write_key`] writes to. It is replaced when the run ends.
    pub fn set_key(&mut self, file: OutputFile) {
        self.key = Some(KeyFile { file: BufWriter::new(file), document: Document::default() });
    }

    /// Writes whatever `work` puts out, now.
    pub fn write(&mut self, work: impl FnOnce(&mut Output<'_>)) {
        let symbols = self.style.symbols.clone();
        Output::collect(
            &mut Chunk::default(),
            &mut |chunk| self.take(chunk),
            symbols.as_ref(),
            work,
        );
    }

    /// Ends the run because the file called `name` could not be written.
    pub fn fail_on(&mut self, name: impl Display, error: &io::Error) -> ! {
        self.progress.hide();
        say(format_args!("{name}: {}", describe_io(error)));
        Status::Error.exit()
    }

    pub(super) fn fail(&mut self, message: impl Display) {
        self.write(|out| out.complain(Status::Error, message));
    }

    pub(super) fn take(&mut self, chunk: &mut Chunk) {
        self.status = self.status.max(std::mem::take(&mut chunk.status));
        self.progress.add(std::mem::take(&mut chunk.puzzles));
        if !chunk.stretches.is_empty() {
            self.progress.hide();
            let mut start = 0;
            for (target, end) in chunk.stretches.drain(..) {
                self.write_stretch(target, &chunk.bytes[start..end]);
                start = end;
            }
            chunk.bytes.clear();
            self.flush();
            self.progress.allow();
        }
        if chunk.is_final {
            self.exit();
        }
    }

    fn write_stretch(&mut self, target: Target, bytes: &[u8]) {
        match target {
            Target::Document(destination, part) => self.write_part(destination, part, bytes),
            Target::Stderr => self.write_message(bytes),
            Target::MarksWarning if std::mem::replace(&mut self.has_warned_of_marks, true) => {}
            Target::MarksWarning => self.write_message(bytes),
            Target::Place => String::from_utf8_lossy(bytes).as_ref().clone_into(&mut self.place),
        }
    }

    fn write_part(&mut self, destination: Destination, part: Part, bytes: &[u8]) {
        let objection = match destination {
            Destination::Stdout => {
                let added = self.document.add(&mut self.stdout, part, bytes, &self.style);
                added.unwrap_or_else(|error| self.end_at_failed_write(&error))
            }
            Destination::Key => {
                let add = |key: &mut KeyFile, style: &Style| {
                    key.document.add(&mut key.file, part, bytes, style)
                };
                self.with_key(add).flatten()
            }
        };
        let message = match objection {
            None => return,
            Some(Objection::Warning(warning)) => warning,
            Some(Objection::Refusal(error)) => {
                self.status = self.status.max(Status::of(&error));
                with_advice(&error)
            }
        };
        self.write_message(format!("{}: {}: {message}\n", tool(), self.place).as_bytes());
    }

    fn write_message(&mut self, bytes: &[u8]) {
        if self.is_interleaved {
            let written = self.stdout.write_all(bytes);
            self.check_write(written);
        } else {
            // Results are still worth writing when nobody reads the messages.
            let _ = self.stderr.write_all(bytes);
        }
    }

    fn with_key<T>(
        &mut self,
        write: impl FnOnce(&mut KeyFile, &Style) -> io::Result<T>,
    ) -> Option<T> {
        let key = self.key.as_mut()?;
        match write(key, &self.style) {
            Ok(result) => Some(result),
            Err(error) => {
                let name = key.file.get_ref().name().to_owned();
                self.fail_on(name, &error)
            }
        }
    }

    fn flush(&mut self) {
        let _ = self.stderr.flush();
        self.with_key(|key, _| key.file.flush());
        let flushed = self.stdout.flush();
        self.check_write(flushed);
    }

    pub(super) fn check_write(&mut self, written: io::Result<()>) {
        if let Err(error) = written {
            self.end_at_failed_write(&error);
        }
    }

    fn end_at_failed_write(&mut self, error: &io::Error) -> ! {
        let _ = self.stderr.flush();
        if error.kind() != ErrorKind::BrokenPipe {
            self.fail_on("cannot write the output", error);
        }
        self.progress.hide();
        self.finish_key();
        self.status.exit()
    }

    fn finish_key(&mut self) {
        self.with_key(|key, _| {
            key.document.finish(&mut key.file)?;
            key.file.flush()?;
            key.file.get_mut().commit()
        });
    }

    pub(super) fn exit(&mut self) -> ! {
        self.progress.hide();
        let finished = self.document.finish(&mut self.stdout).and_then(|()| self.stdout.flush());
        self.check_write(finished);
        self.finish_key();
        self.status.exit()
    }
}

/// A terminal or `2>&1`. `/dev/full` and the like count too, which does no harm.
#[cfg(unix)]
fn stdout_is_stderr() -> bool {
    let (out, error) = (rustix::fs::fstat(io::stdout()), rustix::fs::fstat(io::stderr()));
    matches!((out, error), (Ok(a), Ok(b)) if (a.st_dev, a.st_ino) == (b.st_dev, b.st_ino))
}

#[cfg(not(unix))]
fn stdout_is_stderr() -> bool {
    use std::io::IsTerminal;
    io::stdout().is_terminal() && io::stderr().is_terminal()
}
