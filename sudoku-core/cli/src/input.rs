//! The files of a run, read one after another in batches.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use same_file::Handle;
use sudoku_core::stream::{BatchSize, Item, Pausable, Records, Stream};
use sudoku_core::{Alphabet, Error, ReadOptions};

use crate::program_name::say;

/// A batch from one file.
#[derive(Debug, Default)]
pub struct Input {
    /// The file's name, as messages give it.
    pub name: Arc<str>,
    /// What the batch holds.
    pub records: Records,
    /// The number of batches before it in the run.
    pub number: u64,
    /// The number of well-formed puzzles before it in the run.
    pub puzzles_before: u64,
    /// Whether the file ends here.
    pub is_last: bool,
}

impl Input {
    /// An error of this file, with its place.
    pub fn describe(&self, error: &Error) -> String {
        describe(&self.name, error)
    }
}

/// An error of a file as `FILE:LINE:COLUMN: what is wrong`, or without a place in it.
pub fn describe(file: &str, error: &Error) -> String {
    let space = if error.line().is_some() { "" } else { " " };
    format!("{file}:{space}{}", error.with_advice())
}

/// Where a puzzle starts. It displays as `FILE:LINE`, or as `puzzle N` if it is from no file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line, from 1.
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file {
            "" => write!(f, "puzzle {}", self.line),
            file => write!(f, "{file}:{}", self.line),
        }
    }
}

/// The files still to be read.
pub struct Inputs {
    paths: std::vec::IntoIter<PathBuf>,
    options: ReadOptions,
    /// Those of the options, which the output takes too.
    pub(crate) symbols: Option<Alphabet>,
    name: Arc<str>,
    stream: Option<Stream<Source>>,
    batches: u64,
    puzzles: u64,
    says_warnings: bool,
}

impl Inputs {
    /// The files at `paths`, where `-` is standard input.
    pub fn new(paths: Vec<PathBuf>, options: ReadOptions, symbols: Option<Alphabet>) -> Self {
        Self {
            paths: paths.into_iter(),
            options,
            symbols,
            name: Arc::default(),
            stream: None,
            batches: 0,
            puzzles: 0,
            says_warnings: true,
        }
    }

    /// For a file that is read again, whose warnings have been given.
    pub fn without_warnings(self) -> Self {
        Self { says_warnings: false, ..self }
    }

    /// Changes how the files are read.
    pub fn with_options(self, change: impl FnOnce(ReadOptions) -> ReadOptions) -> Self {
        Self { options: change(self.options), ..self }
    }

    /// Fails if a file is also the standard output, where it would grow as fast as it is read.
    pub fn refusing_stdout(self) -> Result<Self> {
        let stdout = Handle::stdout().ok().filter(is_regular);
        let is_stdout = |path: &&PathBuf| stdout.is_some() && regular_file(path) == stdout;
        match self.paths.as_slice().iter().find(is_stdout) {
            Some(path) => bail!("{}: this input is also the output", Self::name_of(path)),
            None => Ok(self),
        }
    }

    /// What messages call a file.
    pub fn name_of(path: &Path) -> String {
        let ends_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if is_stdin(path) {
            "<stdin>".into()
        } else {
            path.to_string_lossy().replace(ends_line, " ")
        }
    }

    /// A whole file as text, decoded as the reader decodes it.
    pub fn read_text(
        path: &Path,
        options: &ReadOptions,
        max_bytes: usize,
    ) -> Result<String, Error> {
        options.read_text(Source::open(path)?, max_bytes)
    }

    /// Overwrites `input` with the next batch, if there is one.
    pub fn read(&mut self, input: &mut Input, size: BatchSize) -> bool {
        input.records.clear();
        if self.stream.is_none() {
            let Some(path) = self.paths.next() else { return false };
            self.name = Self::name_of(&path).into();
            match Source::open(&path) {
                Ok(source) => self.stream = Some(Stream::new(source, self.options.clone())),
                Err(error) => input.records.push_fault(error, None),
            }
        }
        if let Some(stream) = &mut self.stream {
            stream.fill(&mut input.records, size);
        }
        self.stream.take_if(|stream| stream.has_ended());
        (input.name, input.number, input.is_last) =
            (self.name.clone(), self.batches, self.stream.is_none());
        input.puzzles_before = self.puzzles;
        self.batches += 1;
        self.puzzles += input.records.puzzles().len() as u64;
        true
    }

    /// The same, for puzzles that others are judged by. A malformed one ends the run, since no
    /// result could be trusted without it.
    pub fn read_whole(&mut self, input: &mut Input, size: BatchSize) -> Result<bool> {
        let has_batch = self.read(input, size);
        for item in input.records.items() {
            match item {
                Item::Fault(error, _) => bail!(input.describe(error)),
                Item::Warning(warning) if self.says_warnings => say(input.describe(warning)),
                _ => {}
            }
        }
        Ok(has_batch)
    }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The identity of an input, unless it is a pipe or a device, which opening could disturb.
pub(crate) fn regular_file(path: &Path) -> Option<Handle> {
    match is_stdin(path) {
        true => Handle::stdin().ok().filter(is_regular),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Newcomers give a puzzle itself as an argument.
fn cannot_open(path: &Path, error: io::Error) -> Error {
    let name = path.to_string_lossy();
    let is_puzzle =
        name.len() >= 16 && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let hint = if is_puzzle { "; to give a puzzle itself, pipe it in with echo" } else { "" };
    io::Error::other(format!("{}{hint}", Error::from(error))).into()
}

enum Source {
    Stdin(io::Stdin),
    File(File),
}

impl Source {
    fn open(path: &Path) -> Result<Self, Error> {
        if !is_stdin(path) {
            return File::open(path).map(Self::File).map_err(|error| cannot_open(path, error));
        }
        if io::stdin().is_terminal() {
            say("waiting for a puzzle: type or paste one, and end with Ctrl-D (or see --help)");
        }
        Ok(Self::Stdin(io::stdin()))
    }
}

impl Pausable for Source {
    /// Whether the input has paused. A writer that has just filled a pipe gets a moment to go
    /// on, which keeps batches large; one that sent a single puzzle is answered at once.
    #[cfg(unix)]
    fn would_wait(&self, last_read: usize) -> bool {
        use std::os::fd::AsFd;

        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        let descriptor = match self {
            Self::Stdin(stdin) => stdin.as_fd(),
            Self::File(file) => file.as_fd(),
        };
        let grace = Timespec { tv_sec: 0, tv_nsec: if last_read >= 4096 { 5_000_000 } else { 0 } };
        let mut polled = [PollFd::new(&descriptor, PollFlags::IN)];
        // macOS cannot poll a terminal, and says so with NVAL.
        poll(&mut polled, Some(&grace)) != Ok(1) || polled[0].revents().contains(PollFlags::NVAL)
    }

    #[cfg(not(unix))]
    fn would_wait(&self, _last_read: usize) -> bool {
        matches!(self, Self::Stdin(_))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stdin(stdin) => stdin.read(buffer),
            Self::File(file) => file.read(buffer),
        }
    }
}
