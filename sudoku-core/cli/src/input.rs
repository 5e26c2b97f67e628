//! The files of a run, read one after another in batches.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::advice::with_advice;
use super::voice::say;
use crate::format::{Alphabet, BatchSize, Buffer, Pausable, ReadOptions, Records, Stream};
use crate::model::Shape;
use crate::support::{Error, ErrorKind, describe_io, one_line};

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
    /// An error of this file as `FILE:LINE:COLUMN: what is wrong`, or without a place in it.
    pub fn describe(&self, error: &Error) -> String {
        let space = if error.line().is_some() { "" } else { " " };
        format!("{}:{space}{}", self.name, with_advice(error))
    }
}

/// Where a puzzle starts. It displays as `FILE:LINE`, or as `puzzle N` if it is from no file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line, from 1.
    pub line: u64,
}

impl Place<'_> {
    /// The place of a generated puzzle in its series, from 1.
    pub fn numbered(number: u64) -> Self {
        Self { file: "", line: number }
    }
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
    name: Arc<str>,
    stream: Option<Stream<Source>>,
    batches: u64,
    puzzles: u64,
    says_warnings: bool,
}

impl Inputs {
    pub(super) fn new(paths: Vec<PathBuf>, options: ReadOptions) -> Self {
        Self {
            paths: paths.into_iter(),
            options,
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

    /// Lets boards of this shape's size be read without `--box` or words, as answers are.
    pub fn allow_shape(&mut self, shape: Shape) {
        if !self.options.shapes.contains(&shape) {
            self.options.shapes.push(shape);
        }
    }

    /// Never takes the field at `path` for a record's puzzle.
    pub fn set_answer_field(&mut self, path: &str) {
        self.options.answer_field = Some(path.into());
    }

    pub(super) fn symbols(&self) -> Option<&Alphabet> {
        self.options.symbols.as_ref()
    }

    /// What messages call a file.
    pub fn name_of(path: &Path) -> String {
        if path.as_os_str() == "-" { "<stdin>".into() } else { one_line(&path.to_string_lossy()) }
    }

    /// A whole file as text, decoded as the reader decodes it.
    pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, Error> {
        let mut source = Source::open(path).map_err(|error| cannot_open(path, &error))?;
        Buffer::read_all(&mut source, max_bytes)
    }

    /// Overwrites `input` with the next batch, if there is one.
    pub fn read(&mut self, input: &mut Input, size: BatchSize) -> bool {
        input.records.clear();
        if self.stream.is_none() {
            let Some(path) = self.paths.next() else { return false };
            self.name = Self::name_of(&path).into();
            match Source::open(&path) {
                Ok(source) => self.stream = Some(Stream::new(source, self.options.clone())),
                Err(error) => input.records.push_fault(cannot_open(&path, &error), None),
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
    pub fn read_whole(&mut self, input: &mut Input, size: BatchSize) -> anyhow::Result<bool> {
        let has_batch = self.read(input, size);
        for (_, is_warning, error) in input.records.notices() {
            anyhow::ensure!(is_warning, input.describe(error));
            if self.says_warnings {
                say(input.describe(error));
            }
        }
        Ok(has_batch)
    }
}

/// Newcomers give a puzzle itself as an argument.
fn cannot_open(path: &Path, error: &io::Error) -> Error {
    let name = path.to_string_lossy();
    let is_puzzle =
        name.len() >= 16 && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let hint = if is_puzzle { "; to give a puzzle itself, pipe it in with echo" } else { "" };
    Error::new(ErrorKind::Io, format!("{}{hint}", describe_io(error)))
}

enum Source {
    Stdin(io::Stdin),
    File(File),
}

impl Source {
    fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() != "-" {
            return File::open(path).map(Self::File);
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
