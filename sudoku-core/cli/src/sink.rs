//! The one place that writes, and that ends the process.
//!
//! A failed write exits at once: other threads may be deep in a search, or waiting for input.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stderr, Stdout, Write};

use same_file::Handle;
use sudoku_core::stream::{Chunk, Diagnostic};
use sudoku_core::{Alphabet, BookOptions, Error, Format, Writer};

use crate::args::PageArgs;
use crate::input::Place;
use crate::output::{Output, Results, Section};
use crate::output_file::OutputFile;
use crate::program_name::{program_name, say};
use crate::progress::Progress;
use crate::status::Status;

const BUFFER_BYTES: usize = 64 << 10;

/// Standard output, standard error, the file of solutions, and the exit status so far.
pub struct Sink {
    stdout: Writer<BufWriter<Stdout>>,
    stderr: BufWriter<Stderr>,
    /// Whether both go to one place, where their order shows.
    is_interleaved: bool,
    key: Option<Writer<BufWriter<OutputFile>>>,
    /// How the user wants pages to look, and the symbols of any format.
    pub(crate) style: BookOptions,
    status: Status,
    pub(crate) progress: Progress,
}

impl Sink {
    pub(crate) fn new() -> Self {
        Self {
            stdout: Writer::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())),
            stderr: BufWriter::new(io::stderr()),
            is_interleaved: matches!((Handle::stdout(), Handle::stderr()), (Ok(a), Ok(b)) if a == b),
            key: None,
            style: BookOptions::default(),
            status: Status::Positive,
            progress: Progress::start(),
        }
    }

    /// Sets the look of printed output. Fails if the flags do not suit the output's format.
    pub fn set_pages(&mut self, pages: &PageArgs, to: Option<Format>) -> anyhow::Result<()> {
        self.style = pages.options(to)?;
        self.stdout.set_book_options(self.style.clone());
        Ok(())
    }

    /// Sets the symbols of the output. A run that reads inputs takes theirs.
    pub fn set_symbols(&mut self, symbols: Option<Alphabet>) {
        self.style.symbols = symbols;
        self.stdout.set_book_options(self.style.clone());
    }

    /// Sets the file that [`Output::write_key`] writes to, with pages as they have been set.
    /// It is replaced when the run ends.
    pub fn set_key(&mut self, file: OutputFile) {
        self.key.insert(Writer::new(BufWriter::new(file))).set_book_options(self.style.clone());
    }

    /// Writes whatever `work` puts out, now.
    pub fn write(&mut self, work: impl FnOnce(&mut Output<'_>)) {
        self.write_about("", work);
    }

    /// The same, for results about the input called `file`.
    pub fn write_about(&mut self, file: &str, work: impl FnOnce(&mut Output<'_>)) {
        let symbols = self.style.symbols.clone();
        let results = &mut Results::new(symbols.as_ref());
        Output::collect(results, &mut |results| self.take(results), symbols.as_ref(), file, work);
    }

    /// Ends the run because the file called `name` could not be written.
    pub fn fail_on(&mut self, name: impl Display, error: io::Error) -> ! {
        self.progress.finish();
        say(format_args!("{name}: {}", Error::from(error)));
        Status::Error.exit()
    }

    pub(crate) fn take(&mut self, results: &mut Results) {
        self.status = self.status.max(std::mem::take(&mut results.status));
        self.progress.add(std::mem::take(&mut results.puzzles));
        let Results { earlier, last, key, file, .. } = results;
        let written = self.progress.clone().while_hidden(|| {
            // The key comes first, so that it has every puzzle that stdout got before a pipe closed.
            self.write_key(key, file).map_err(Failure::Key)?;
            let mut sections = earlier.iter_mut().chain([last]);
            let written = sections.try_for_each(|section| self.write_section(section, file));
            let _ = self.stderr.flush();
            written.and_then(|()| self.stdout.get_mut().flush()).map_err(Failure::Stdout)
        });
        results.earlier.clear();
        match written {
            Err(Failure::Stdout(error)) => self.end_at_failed_write(error),
            Err(Failure::Key(error)) => self.fail_on_key(error),
            Ok(()) if results.is_final => self.exit(),
            Ok(()) => {}
        }
    }

    fn write_section(&mut self, section: &mut Section, file: &str) -> io::Result<()> {
        while let Some(diagnostic) = self.stdout.append(&mut section.stdout)? {
            self.report(&diagnostic, file)?;
        }
        self.write_message(&section.messages)?;
        section.messages.clear();
        Ok(())
    }

    fn write_key(&mut self, chunk: &mut Chunk, file: &str) -> io::Result<()> {
        while let Some(key) = &mut self.key {
            match key.append(chunk)? {
                Some(diagnostic) => drop(self.report(&diagnostic, file)),
                None => return key.get_mut().flush(),
            }
        }
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic, file: &str) -> io::Result<()> {
        let &Diagnostic { line, ref error, is_warning, .. } = diagnostic;
        if !is_warning {
            self.status = self.status.max(Status::of(error));
        }
        let place = Place { file, line };
        self.write_message(
            format!("{}: {place}: {}\n", program_name(), error.with_advice()).as_bytes(),
        )
    }

    fn write_message(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_interleaved {
            return self.stdout.get_mut().write_all(bytes);
        }
        // Results are still worth writing when nobody reads the messages.
        let _ = self.stderr.write_all(bytes);
        Ok(())
    }

    pub(crate) fn end_at_failed_write(&mut self, error: io::Error) -> ! {
        if error.kind() != ErrorKind::BrokenPipe {
            self.fail_on("cannot write the output", error);
        }
        self.commit_key_and_exit()
    }

    fn fail_on_key(&mut self, error: io::Error) -> ! {
        let name = self.key.as_mut().map(|key| key.get_mut().get_ref().name().to_owned());
        self.fail_on(name.unwrap_or_default(), error)
    }

    fn commit_key_and_exit(&mut self) -> ! {
        self.progress.finish();
        if let Some(key) = &mut self.key
            && let Err(error) = key.finish().and_then(|()| key.get_mut().get_mut().commit())
        {
            self.fail_on_key(error);
        }
        self.status.exit()
    }

    pub(crate) fn exit(&mut self) -> ! {
        self.progress.finish();
        match self.stdout.finish() {
            Ok(()) => self.commit_key_and_exit(),
            Err(error) => self.end_at_failed_write(error),
        }
    }
}

/// A write that failed, and where.
enum Failure {
    Stdout(io::Error),
    Key(io::Error),
}
