//! Flags that several tools take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::input::Inputs;
use crate::format::{Alphabet, Format, ReadOptions, VariantWords, parse_boxes};
use crate::model::Shape;
use crate::support::{Budget, Error};

/// What to read, and how.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct InputArgs {
    /// Files of puzzles; standard input for none, or for -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    #[arg(value_parser = format_parser(Format::is_readable))]
    from: Option<Format>,

    /// Allow rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box, help_heading = "Input")]
    boxes: Option<Shape>,

    /// Rules for every puzzle, such as diagonal,anti-king: the @ words of a file
    #[arg(long, value_name = "WORDS", help_heading = "Input")]
    variant: Option<VariantWords>,

    /// The field of a record that holds its puzzle; a.b reaches inside [default: the first with blanks]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// The symbols of the values in order, such as 0123456789ABCDEF or 0-9A-F
    #[arg(long, value_name = "ALPHABET", help_heading = "Input")]
    symbols: Option<Alphabet>,

    /// The input's encoding, such as windows-1250 [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_name = "LABEL", value_parser = parse_encoding, help_heading = "Input")]
    encoding: Option<&'static Encoding>,
}

impl InputArgs {
    /// The flags for one file, of a tool that has its own for boxes and variants.
    pub fn of(file: PathBuf, boxes: Option<Shape>, variant: Option<VariantWords>) -> Self {
        Self { files: vec![file], boxes, variant, ..Self::default() }
    }

    /// The symbols that the user has named.
    pub fn symbols(&self) -> Option<&Alphabet> {
        self.symbols.as_ref()
    }

    /// The files, in which a board above `max_size` is an error.
    pub fn inputs(&self, max_size: usize) -> Inputs {
        Inputs::new(self.paths(), ReadOptions { from: self.from, max_size, ..self.options() })
    }

    fn options(&self) -> ReadOptions {
        let Self { boxes, variant, column, symbols, encoding, .. } = self.clone();
        let (shapes, variant) = (boxes.into_iter().collect(), variant.unwrap_or_default());
        ReadOptions { shapes, variant, column, symbols, encoding, ..ReadOptions::default() }
    }

    /// The paths that will be read, with `-` for standard input.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// The names that are no files. A flag that takes its value only after `=` leaves one here.
    pub fn absent_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|file| !file.exists()).filter_map(|file| file.to_str())
    }

    /// A file that goes with the inputs: its boards are alike, but its format may not be.
    pub fn companion(&self, file: &Path) -> anyhow::Result<Inputs> {
        let is_stdin = |path: &Path| path.as_os_str() == "-";
        anyhow::ensure!(
            !(is_stdin(file) && self.paths().iter().any(|path| is_stdin(path))),
            "the input and the puzzles to compare it with cannot both be on standard input"
        );
        Ok(Inputs::new(vec![file.into()], ReadOptions { column: None, ..self.options() }))
    }
}

/// The number of worker threads.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Jobs {
    /// Threads to work on; the output is the same for any number [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    const MAX: usize = 512;

    /// One thread, unless the user has asked for more.
    pub fn or_one(self) -> Self {
        Self { jobs: self.jobs.or(Some(NonZeroUsize::MIN)) }
    }

    pub(super) fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(Self::MAX).min(threads_that_fit())
    }
}

/// The allocator sets aside 64 MiB of addresses for each thread, and twice that for a moment.
/// Under a limit on addresses, too many threads would leave none for the work.
#[cfg(unix)]
fn threads_that_fit() -> usize {
    const BYTES_PER_THREAD: u64 = 192 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    limit.map_or(usize::MAX, |bytes| (bytes / BYTES_PER_THREAD).clamp(1, Jobs::MAX as u64) as usize)
}

#[cfg(not(unix))]
fn threads_that_fit() -> usize {
    usize::MAX
}

/// The time allowed for each puzzle.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeoutArg<const DEFAULT_SECONDS: u64> {
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = parse_seconds,
        help = format!("Give up on a puzzle after this long; 0 is no limit [default: {DEFAULT_SECONDS}]"),
    )]
    timeout: Option<Duration>,
}

impl<const DEFAULT_SECONDS: u64> TimeoutArg<DEFAULT_SECONDS> {
    /// The budget, with a cap on checks unless that is 0.
    pub fn budget(self, max_checks: u64) -> Budget {
        let timeout = self.timeout.unwrap_or(Duration::from_secs(DEFAULT_SECONDS));
        Budget {
            timeout: Some(timeout).filter(|timeout| !timeout.is_zero()),
            max_checks: Some(max_checks).filter(|&checks| checks > 0),
        }
    }
}

/// Parses the names of the formats that `is_offered` accepts.
fn format_parser(is_offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.into_iter().filter(|&format| is_offered(format)).map(Format::name);
    PossibleValuesParser::new(names).try_map(|name| format_named(&name).ok_or("no such format"))
}

fn format_named(name: &str) -> Option<Format> {
    Format::ALL.into_iter().find(|format| format.name() == name)
}

fn is_writable(format: Format) -> bool {
    format != Format::Block
}

/// The parser of `--to`.
pub fn writable_format() -> impl TypedValueParser<Value = Format> {
    format_parser(is_writable)
}

/// The parser of a `--to` that takes only the formats with fields.
pub fn record_format() -> impl TypedValueParser<Value = Format> {
    format_parser(Format::has_fields)
}

/// What `sudoku-convert --to` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Each puzzle keeps the format that it came in.
    Same,
    /// All get this format.
    To(Format),
}

/// The parser of a `--to` that also takes `same`.
pub fn conversion() -> impl TypedValueParser<Value = Conversion> {
    let names = Format::ALL.into_iter().filter(|&format| is_writable(format)).map(Format::name);
    PossibleValuesParser::new(names.chain(["same"]))
        .map(|name| format_named(&name).map_or(Conversion::Same, Conversion::To))
}

/// The parser of `--box`.
pub fn parse_box(text: &str) -> Result<Shape, Error> {
    parse_boxes(text)
}

/// The parser of a count, which may end in `K`, `M` or `G`, as `10M` and `2.5k` do.
pub fn parse_count<N: TryFrom<u64>>(text: &str) -> Result<N, &'static str> {
    const USAGE: &str = "give a whole number, such as 500, 20K or 10M";
    let zeros = match text.as_bytes().last().map(u8::to_ascii_uppercase) {
        Some(b'K') => 3,
        Some(b'M') => 6,
        Some(b'G') => 9,
        _ => 0,
    };
    let number = &text[..text.len() - usize::from(zeros > 0)];
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.is_empty() || fraction.len() > zeros {
        return Err(USAGE);
    }
    let count: u64 = format!("{whole}{fraction:0<zeros$}").parse().map_err(|_| USAGE)?;
    count.try_into().map_err(|_| "that number is out of range")
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give the label of an encoding, such as windows-1250, koi8-r, shift_jis or utf-16le")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds: f64 = text
        .parse()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("give a number of seconds, such as 2.5")?;
    let duration = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    // A tiny limit must not round to "no limit".
    Ok(duration.max(Duration::from_nanos((seconds > 0.0).into())))
}

/// A seed from the system's entropy, which is where the standard hasher gets its keys.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}
