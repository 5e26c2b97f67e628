//! The one place that writes, and that ends the process.
//!
//! A failed write exits at once: other threads may be deep in a search, or waiting for input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Stderr, Stdout, Write};
use std::path::Path;

use super::input::Inputs;
use super::launch::say;
use super::output::{Chunk, Output, Target};
use super::progress::Progress;
use super::status::Status;
use crate::format::write::{Document, Sheets};
use crate::support::describe_io;

const BUFFER_BYTES: usize = 64 << 10;

struct KeyFile {
    name: String,
    file: BufWriter<File>,
    document: Document,
}

/// Standard output, standard error, and the status earned so far.
pub struct Sink {
    stdout: BufWriter<Stdout>,
    stderr: BufWriter<Stderr>,
    /// Whether both go to one place, where their order shows.
    is_interleaved: bool,
    sheets: Sheets,
    document: Document,
    key: Option<KeyFile>,
    status: Status,
    pub(super) progress: Progress,
}

impl Sink {
    pub(super) fn new() -> Self {
        Self {
            stdout: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            stderr: BufWriter::new(io::stderr()),
            is_interleaved: stdout_is_stderr(),
            sheets: Sheets::default(),
            document: Document::default(),
            key: None,
            status: Status::Positive,
            progress: Progress::start(),
        }
    }

    /// Sets the look of `html` output, before anything is written.
    pub fn set_sheets(&mut self, sheets: Sheets) {
        self.document = Document::new(sheets.clone());
        self.sheets = sheets;
    }

    /// Creates the file that [`Output::key`] writes to.
    pub fn create_key(&mut self, path: &Path) {
        let name = Inputs::name_of(path);
        let file = File::create(path).unwrap_or_else(|error| self.fail_on(&name, &error));
        self.key = Some(KeyFile {
            name,
            file: BufWriter::new(file),
            document: Document::new(self.sheets.clone()),
        });
    }

    /// Writes whatever `work` puts out, now.
    pub fn write(&mut self, work: impl FnOnce(&mut Output<'_>)) {
        Output::collect(&mut Chunk::default(), &mut |chunk| self.take(chunk), work);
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
        let written = match target {
            Target::Text => self.stdout.write_all(bytes),
            Target::Puzzle(spacing) => self
                .document
                .lead_in(&mut self.stdout, spacing)
                .and_then(|()| self.stdout.write_all(bytes)),
            Target::Stderr if self.is_interleaved => self.stdout.write_all(bytes),
            // Results are still worth writing when nobody reads the messages.
            Target::Stderr => self.stderr.write_all(bytes).or(Ok(())),
            Target::Key(spacing) => {
                return self.with_key(|key| {
                    key.document
                        .lead_in(&mut key.file, spacing)
                        .and_then(|()| key.file.write_all(bytes))
                });
            }
        };
        self.check_write(written);
    }

    fn with_key(&mut self, write: impl FnOnce(&mut KeyFile) -> io::Result<()>) {
        if let Some(Err(error)) = self.key.as_mut().map(write) {
            let name = self.key.take().map(|key| key.name).unwrap_or_default();
            self.fail_on(name, &error);
        }
    }

    fn flush(&mut self) {
        let _ = self.stderr.flush();
        self.with_key(|key| key.file.flush());
        let flushed = self.stdout.flush();
        self.check_write(flushed);
    }

    pub(super) fn check_write(&mut self, written: io::Result<()>) {
        let Err(error) = written else { return };
        let _ = self.stderr.flush();
        if error.kind() != ErrorKind::BrokenPipe {
            self.fail_on("cannot write the output", &error);
        }
        self.progress.hide();
        self.finish_key();
        self.status.exit()
    }

    fn finish_key(&mut self) {
        self.with_key(|key| key.document.finish(&mut key.file).and_then(|()| key.file.flush()));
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
