//! The `table` format: a header, and then one puzzle in each row, by RFC 4180.
//!
//! The puzzles' column is fixed once, so that a row whose puzzle is missing or damaged is an
//! error, and is never answered with the solution beside it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use itertools::Itertools;

use super::cell::unescape;
use super::column::{Choice, choose, is_sure_name};
use super::fields::{Fields, Value};
use super::read::read_at;
use crate::format::name::Format;
use crate::format::parse::bytes::{contains, count};
use crate::format::parse::kind::is_border;
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Container, Fault, Findings};
use crate::format::text::word;
use crate::support::{Error, counted};

const MAX_COLUMNS: usize = 16_384;

struct Table {
    delimiter: u8,
    splitter: Reader,
    /// The cells of the latest row, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    names: Vec<Vec<u8>>,
    puzzle_at: Result<usize, Error>,
}

/// Opens a table if the next line names columns, one of them for puzzles or above a puzzle.
pub(crate) fn open(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let header = lines.next()?;
    let is_demanded = options.from == Some(Format::Table);
    let is_lone_name = header.text == options.column.as_deref().unwrap_or("puzzle").as_bytes();
    let has_delimiter = memchr::memchr3(b'\t', b';', b',', header.text).is_some();
    let has_word = || {
        header
            .text
            .windows(2)
            .any(|pair| pair.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()))
    };
    let has_names = || has_word() || header.text.iter().all(|byte| !byte.is_ascii_digit());
    ((has_delimiter || is_lone_name || is_demanded) && has_names()).then_some(())?;
    word::puzzles_in(header.text, options).is_empty().then_some(())?;

    let delimiter = *b"\t;,".iter().max_by_key(|&&it| count(header.text, |byte| byte == it))?;
    let mut table = Table::new(delimiter);
    let columns = table.split(&mut Lines::new(header, None), MAX_COLUMNS).ok()?;
    table.names =
        table.cells(columns).map(|name| unescape(name.trim_ascii()).into_owned()).collect();
    let mut below = lines.clone();
    table.skip_empty_rows(&mut below);
    let row = below.peek()?.text;
    let is_sentence =
        (contains(header.text, b", ") || contains(header.text, b": ")) && !contains(row, b", ");
    (is_demanded
        || !is_sentence && !is_border(row) && !matches!(row, [b'{', ..] | [b'[', b'[', ..]))
    .then_some(())?;

    let width = table.split(&mut below, columns).unwrap_or(0);
    let fields = table.fields(width);
    let is_named = |name: &Vec<u8>| match &options.column {
        Some(column) => name.eq_ignore_ascii_case(column.as_bytes()),
        None => is_sure_name(name),
    };
    let names = table.names.iter().filter(|name| !name.is_empty()).count();
    let has_puzzle = || {
        let is_grid = |cell: &[u8]| !word::puzzles_in(cell, options).is_empty();
        let unnamed = ReadOptions { column: None, ..options.clone() };
        let are_short = table.names.iter().all(|name| count(name, |byte| byte == b' ') < 4);
        width == columns
            && are_short
            && (table.cells(width).any(is_grid) || choose(&fields, &unnamed).is_ok() && names > 1)
    };
    (is_demanded || names > 1 && table.names.iter().any(is_named) || has_puzzle()).then_some(())?;
    table.puzzle_at =
        choose(&fields, options).map(|(Choice::Field(path) | Choice::List(path))| path[0]);
    found.container = Some(Box::new(table));
    Some(())
}

impl Table {
    fn new(delimiter: u8) -> Self {
        let splitter = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            delimiter,
            splitter,
            bytes: Vec::new(),
            ends: Vec::new(),
            names: Vec::new(),
            puzzle_at: Ok(0),
        }
    }

    /// Moves past empty lines and rows of empty cells, and returns whether a line was empty.
    fn skip_empty_rows(&self, lines: &mut Lines<'_>) -> bool {
        let mut has_gap = false;
        while let Some(line) = lines.peek()
            && line.text.iter().all(|&byte| byte == self.delimiter || byte == b' ')
        {
            has_gap |= !line.text.contains(&self.delimiter);
            lines.next();
        }
        has_gap
    }

    /// Splits the next row, and returns its number of cells, or `most + 1` if it has more than
    /// `most`. A row whose quotes do not pair spoils only its first line.
    fn split(&mut self, lines: &mut Lines<'_>, most: usize) -> Result<usize, Error> {
        let (start, text, mut ahead) = (lines.start(), lines.rest(), lines.clone());
        let (mut length, mut cells, mut result) = (0, 0, ReadRecordResult::InputEmpty);
        lines.next();
        self.splitter.reset();
        self.ends.resize(most + 1, 0);
        while result == ReadRecordResult::InputEmpty
            && let Some(line) = ahead.next()
        {
            self.bytes.resize(self.bytes.len().max(length + line.text.len() + 2), 0);
            // An empty input would tell the splitter that the file has ended.
            for input in [line.text, b"\n"].into_iter().filter(|input| !input.is_empty()) {
                let (bytes, ends) = (&mut self.bytes[length..], &mut self.ends[cells..]);
                let (outcome, _, written, ended) = self.splitter.read_record(input, bytes, ends);
                (length, cells, result) = (length + written, cells + ended, outcome);
            }
        }
        // The splitter lets text follow a closing quote, which may then be the next row's.
        let mut after_quotes =
            text[..text.len() - ahead.rest().len()].split(|&byte| byte == b'"').step_by(2).skip(1);
        let ends_cell =
            |after: &[u8]| after.first().is_none_or(|it| [self.delimiter, b'\n'].contains(it));
        let is_one_line = ahead.start().line == start.line + 1;
        if result == ReadRecordResult::InputEmpty
            || !(is_one_line || cells <= most && after_quotes.all(ends_cell))
        {
            return Err(start.malformed("a quote in this row is never closed"));
        }
        *lines = ahead;
        Ok(cells)
    }

    fn cells(&self, width: usize) -> impl Iterator<Item = &[u8]> {
        let ends = [0].iter().chain(&self.ends[..width]);
        ends.tuple_windows().map(|(&start, &end)| &self.bytes[start..end])
    }

    /// The latest row under the table's names, whatever its `width`.
    fn fields(&self, width: usize) -> Fields {
        let mut fields = Fields::with_usual_capacity(false);
        for (name, cell) in
            self.names.iter().zip(self.cells(width).chain(std::iter::repeat(&[][..])))
        {
            fields.push(name, Value::Text(&unescape(cell)));
        }
        fields
    }
}

impl Container for Table {
    fn read(&mut self, lines: &mut Lines<'_>, options: &ReadOptions, found: &mut Findings) -> bool {
        let (is_after_gap, columns) = (self.skip_empty_rows(lines), self.names.len());
        let (before, start) = (lines.clone(), lines.start());
        if lines.peek().is_none_or(|line| line.text.starts_with(b"```")) {
            return false;
        }
        let width = self.split(lines, columns);
        let fields = self.fields(*width.as_ref().unwrap_or(&0));
        let result = match (width, &self.puzzle_at) {
            (Ok(width), Ok(at)) if width == columns => {
                read_at(fields, &[*at], start, Format::Table, options)
            }
            (width, puzzle_at) => {
                let error = width.and_then(|width| {
                    let found = if width > columns {
                        "too many fields".into()
                    } else {
                        counted(width, "field")
                    };
                    puzzle_at.clone().map(|_| {
                        Error::malformed(format!(
                            "the row has {found}, but the table has {columns}"
                        ))
                    })
                });
                Err(Fault(error.unwrap_or_else(|error| error).at(start), Some(fields.into())))
            }
        };
        // Another file may have been joined on, with its own header or in another format.
        if let Err(Fault(_, Some(fields))) = &result {
            let is_header = || {
                let cells = fields.iter().filter_map(|(name, value)| Some((name, value.text()?)));
                let is_name = |(name, cell): (&[u8], std::borrow::Cow<'_, [u8]>)| {
                    !name.is_empty() && *cell == *name || is_sure_name(&cell)
                };
                cells.into_iter().any(is_name)
                    && open(&mut before.clone(), options, &mut Findings::default()).is_some()
            };
            let has_delimiter = before
                .peek()
                .is_some_and(|line| count(line.text, |byte| byte == self.delimiter) + 1 == columns);
            if is_header()
                || is_after_gap && (!has_delimiter || columns == 1) && options.from.is_none()
            {
                *lines = before;
                return false;
            }
        }
        found.puzzles.push(result);
        true
    }
}
