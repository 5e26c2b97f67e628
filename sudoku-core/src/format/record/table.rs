//! The `table` format: a header, and then one puzzle in each row, by RFC 4180.
//!
//! The puzzles' column is fixed once, so that a row whose puzzle is missing or damaged is an
//! error, and is never answered with the solution beside it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use itertools::Itertools;

use super::cell::unescape;
use super::column::{Choice, choose, is_sure_name};
use super::fields::{Fields, Name, Value};
use super::read::read_record;
use crate::format::name::Format;
use crate::format::parse::{
    ByteSet, Line, Lines, Parsed, ReadOptions, Step, contains, count, has_word, is_border,
};
use crate::format::text::word;
use crate::support::{Error, Remedy, counted};

const MAX_COLUMNS: usize = 16_384;

struct Table {
    delimiter: u8,
    splitter: Reader,
    /// The cells of the latest row, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    names: Vec<Name>,
}

/// Opens a table if the next line names columns, one of them for puzzles or above a puzzle.
pub(crate) fn open(lines: &mut Lines<'_>) -> Option<Step> {
    let header @ Line { text, options, .. } = lines.next()?;
    let is_demanded = options.from == Some(Format::Table);
    let is_lone_name = text == options.column.as_deref().unwrap_or("puzzle").as_bytes();
    (is_demanded || is_lone_name || memchr::memchr3(b'\t', b';', b',', text).is_some())
        .then_some(())?;
    let bytes = ByteSet::of(text);
    let has_names = has_word(text) || !bytes.has_digit() && !bytes.has_only(b"\t;,");
    (has_names && !word::has_puzzle(text, options)).then_some(())?;

    let delimiter = *b"\t;,".iter().max_by_key(|&&it| count(text, |byte| byte == it))?;
    let (mut below, (bytes, ends, names)) = (*lines, Default::default());
    skip_empty_rows(&mut below, delimiter);
    let row = below.peek()?.text;
    let is_sentence = (contains(text, b", ") || contains(text, b": ")) && !contains(row, b", ");
    let is_other = is_sentence || is_border(row) || matches!(row, [b'{', ..] | [b'[', b'[', ..]);
    (is_demanded || !is_other).then_some(())?;

    let splitter = ReaderBuilder::new().delimiter(delimiter).build();
    let mut table = Table { delimiter, splitter, bytes, ends, names };
    let columns = table.split(&mut header.lines(), MAX_COLUMNS).ok()?;
    table.names = table.cells(columns).map(|name| unescape(name.trim_ascii())[..].into()).collect();
    let width = table.split_row(&mut below).unwrap_or(0);
    let fields = table.fields(width);
    let is_named = |name: &Name| match &options.column {
        Some(column) => name.eq_ignore_ascii_case(column.as_bytes()),
        None => is_sure_name(name),
    };
    let has_several = table.names.iter().filter(|name| !name.is_empty()).count() > 1;
    let has_puzzle = || {
        let is_chosen =
            || choose(&fields, &ReadOptions { column: None, ..options.clone() }).is_ok();
        width == columns
            && table.names.iter().all(|name| count(name, |byte| byte == b' ') < 4)
            && (table.cells(width).any(|cell| word::has_puzzle(cell, options))
                || has_several && is_chosen())
    };
    (is_demanded || has_several && table.names.iter().any(is_named) || has_puzzle())
        .then_some(())?;
    let column = choose(&fields, options).and_then(|choice| match choice {
        Choice::Puzzle(path) => Ok(path[0]),
        Choice::Several(..) => {
            Err(Error::malformed("several columns could be the puzzle").with_remedy(Remedy::Column))
        }
    });
    Some(Step::Open(Box::new(move |lines| table.read_row(lines, &column))))
}

/// Moves past empty lines and rows of empty cells, and returns whether a line was empty.
fn skip_empty_rows(lines: &mut Lines<'_>, delimiter: u8) -> bool {
    let mut has_gap = false;
    while let Some(line) = lines.peek()
        && line.text.iter().all(|&byte| byte == delimiter || byte == b' ')
    {
        has_gap |= !line.text.contains(&delimiter);
        lines.next();
    }
    has_gap
}

fn wrong_width(width: usize, columns: usize) -> Error {
    let found = if width > columns { "too many fields".into() } else { counted(width, "field") };
    Error::malformed(format!("the row has {found}, but the table has {columns}"))
}

impl Table {
    /// Splits the next row, and returns its number of cells, or `most + 1` if it has more than
    /// `most`. A row whose quotes do not pair spoils only its first line.
    fn split(&mut self, lines: &mut Lines<'_>, most: usize) -> Result<usize, Error> {
        let (Line { text, start, .. }, mut ahead) = (lines.rest, *lines);
        let (mut length, mut cells, mut result) = (0, 0, ReadRecordResult::InputEmpty);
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
        let parts = text[..text.len() - ahead.rest.text.len()].split(|&byte| byte == b'"');
        let ends_cell =
            |after: &[u8]| after.first().is_none_or(|it| [self.delimiter, b'\n'].contains(it));
        let is_sound = ahead.rest.start.line == start.line + 1
            || cells <= most && parts.step_by(2).skip(1).all(ends_cell);
        if result == ReadRecordResult::InputEmpty || !is_sound {
            lines.next();
            return Err(start.malformed("a quote in this row is never closed"));
        }
        *lines = ahead;
        Ok(cells)
    }

    /// The same below the header. Some programs end each row with a delimiter, but not the header.
    fn split_row(&mut self, lines: &mut Lines<'_>) -> Result<usize, Error> {
        let columns = self.names.len();
        let width = self.split(lines, columns + 1)?;
        let has_spare = width == columns + 1 && self.ends[columns] == self.ends[columns - 1];
        Ok(width - usize::from(has_spare))
    }

    fn cells(&self, width: usize) -> impl Iterator<Item = &[u8]> {
        let ends = [0].iter().chain(&self.ends[..width]);
        ends.tuple_windows().map(|(&start, &end)| &self.bytes[start..end])
    }

    /// The latest row under the table's names, whatever its `width`.
    fn fields(&self, width: usize) -> Fields {
        let (mut fields, mut cells) = (Fields::default(), self.cells(width));
        for name in &self.names {
            fields.push(name, Value::of_text(&unescape(cells.next().unwrap_or_default())));
        }
        fields
    }

    fn read_row(&mut self, lines: &mut Lines<'_>, column: &Result<usize, Error>) -> Step {
        let (is_after_gap, columns) = (skip_empty_rows(lines, self.delimiter), self.names.len());
        let (before, Line { text, start, options }) = (*lines, lines.rest);
        if text.is_empty() || text.starts_with(b"```") {
            return Step::Close(None);
        }
        let width = self.split_row(lines);
        let mut fields = self.fields(*width.as_ref().unwrap_or(&0));
        let parsed = match width.and_then(|width| Ok((width, column.clone()?))) {
            Ok((width, column)) if width == columns => {
                fields.puzzle_path.push(column);
                read_record(fields, before.rest, Format::Table)
            }
            other => {
                let error = other.map_or_else(|error| error, |(it, _)| wrong_width(it, columns));
                Parsed { fields: Some(fields), ..error.at(start).into() }
            }
        };
        // Another file may have been joined on, with its own header or in another format.
        let is_name =
            |name: &Name, cell: &[u8]| !name.is_empty() && name[..] == *cell || is_sure_name(cell);
        let is_header = || {
            let mut cells = parsed.fields.iter().flat_map(|fields| &fields.members);
            cells.any(|(name, cell)| is_name(name, &cell.bytes)) && open(&mut { before }).is_some()
        };
        let width = |line: Line<'_>| 1 + count(line.text, |byte| byte == self.delimiter);
        let is_other = || columns == 1 || before.peek().map(width) != Some(columns);
        let may_end = is_after_gap && options.from.is_none();
        if parsed.puzzle.is_err() && (is_header() || may_end && is_other()) {
            *lines = before;
            return Step::Close(None);
        }
        parsed.into()
    }
}
