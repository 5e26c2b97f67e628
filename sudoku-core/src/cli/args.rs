//! Flags that several tools take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::Inputs;
use crate::format::Format;
use crate::format::read::{Alphabet, ReadOptions};
use crate::format::write::Sheets;
use crate::model::Shape;
use crate::support::Budget;

/// What to read, and how.
#[derive(Clone, Debug, clap::Args)]
pub struct InputArgs {
    /// Files of puzzles; standard input for none, or for -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = readable_format(), help_heading = "Input")]
    from: Option<Format>,

    /// Allow rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box, help_heading = "Input")]
    boxes: Option<Shape>,

    /// The column of a table that holds the puzzles [default: the first that holds one]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// The symbols of the values in order, such as 0123456789ABCDEF or 0-9A-F
    #[arg(long, value_name = "ALPHABET", help_heading = "Input")]
    symbols: Option<Alphabet>,
}

impl InputArgs {
    /// The files, in which a board above `max_size` is an error.
    pub fn inputs(&self, max_size: usize) -> Inputs {
        let Self { files, from, boxes, column, symbols } = self.clone();
        Inputs::new(files, ReadOptions { from, boxes, column, symbols, max_size })
    }

    /// The names that are no files. A flag that takes its value only after `=` leaves one here.
    pub fn absent_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|file| !file.exists()).filter_map(|file| file.to_str())
    }

    /// A file that goes with the inputs: its boards are alike, but its format may not be.
    pub fn companion(&self, file: PathBuf) -> Inputs {
        let options = ReadOptions {
            boxes: self.boxes,
            symbols: self.symbols.clone(),
            ..ReadOptions::default()
        };
        Inputs::new(vec![file], options)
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

    pub(super) fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(Self::MAX)
    }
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

/// How printed sheets look.
#[derive(Clone, Debug, clap::Args)]
pub struct SheetArgs {
    /// Puzzles on each page [default: 6 up to 6×6, 4 up to 9×9, then 1]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(1..=48),
        help_heading = "With --to html"
    )]
    per_page: Option<u8>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", help_heading = "With --to html")]
    title: Option<String>,
}

impl SheetArgs {
    /// The look of the sheets, or the usage error if the output is not sheets.
    pub fn sheets(&self, to: Option<Format>) -> Result<Sheets, &'static str> {
        if to != Some(Format::Html) && (self.per_page.is_some() || self.title.is_some()) {
            return Err("--per-page and --title need --to html");
        }
        Ok(Sheets { title: self.title.clone(), per_page: self.per_page.map(usize::from) })
    }
}

const FORMATS: [(&str, Format); 10] = [
    ("grid", Format::Grid),
    ("triples", Format::Triples),
    ("line", Format::Line),
    ("block", Format::Block),
    ("pretty", Format::Pretty),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("svg", Format::Svg),
    ("html", Format::Html),
    ("cnf", Format::Cnf),
];

fn format_other_than(excluded: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let names =
        FORMATS.iter().filter(|(_, format)| !excluded.contains(format)).map(|&(name, _)| name);
    PossibleValuesParser::new(names).try_map(|chosen| {
        FORMATS
            .iter()
            .find(|&&(name, _)| name == chosen)
            .map(|&(_, format)| format)
            .ok_or("no such format")
    })
}

fn readable_format() -> impl TypedValueParser<Value = Format> {
    format_other_than(&[Format::Svg, Format::Html, Format::Cnf])
}

/// The parser of `--to`.
pub fn writable_format() -> impl TypedValueParser<Value = Format> {
    format_other_than(&[Format::Block])
}

/// The parser of `--box`.
pub fn parse_box(text: &str) -> Result<Shape, String> {
    let sides =
        text.split_once(['x', 'X', '×']).map(|(rows, columns)| (rows.parse(), columns.parse()));
    let Some((Ok(height), Ok(width))) = sides else {
        return Err("give the rows and columns of one box, such as 2x3".into());
    };
    Shape::with_boxes(height, width).map_err(|error| error.to_string())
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
