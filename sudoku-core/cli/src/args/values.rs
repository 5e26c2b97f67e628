//! Parsers of the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sudoku_core::Format;
use sudoku_core::stream::ReportFormat;

/// A value of a flag: its name, what it stands for, and its help.
pub type FlagValue<T> = (&'static str, T, &'static str);

/// The parser of a flag that takes one of `choices`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = FlagValue<T>>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let value = |&(name, _, help): &FlagValue<T>| match help {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(help),
    };
    PossibleValuesParser::new(choices.iter().map(value))
        .try_map(move |name| chosen(&choices, &name).ok_or("no such value"))
}

/// The one of `choices` that has this name.
pub fn chosen<T: Copy>(choices: &[FlagValue<T>], name: &str) -> Option<T> {
    choices.iter().find(|&&(own, ..)| own == name).map(|&(_, value, _)| value)
}

/// The formats that can be written. `block` is another name for `pretty`.
pub fn writable_formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|&format| format != Format::Block)
}

/// The parser of `--to`.
pub fn writable_format() -> impl TypedValueParser<Value = Format> {
    one_of(writable_formats().map(|format| (format.name(), format, "")))
}

/// The parser of the formats that `is_offered` accepts.
pub fn format_parser(is_offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().filter(move |&&format| is_offered(format));
    one_of(formats.map(|&format| (format.name(), format, "")))
}

/// The parser of `--report`.
pub fn report_format() -> impl TypedValueParser<Value = ReportFormat> {
    use ReportFormat::{Csv, Json, Tsv};
    one_of([("tsv", Tsv, ""), ("csv", Csv, ""), ("json", Json, "")])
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

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds: f64 = text
        .parse()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("give a number of seconds, such as 2.5")?;
    let duration = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    // A tiny limit must not round to "no limit".
    Ok(duration.max(Duration::from_nanos((seconds > 0.0).into())))
}
