//! The one writer of records: as a line of `jsonl`, or as a row of a `table`.

use std::borrow::Cow;

use itertools::Itertools;

use super::fields::Value;
use crate::format::alphabet::{Alphabet, SYMBOLS};
use crate::format::batch::Record;
use crate::format::{json, line, sukaku, variant};
use crate::model::PuzzleView;
use crate::support::{Error, append, spreadsheet_text, unicode};

/// A value that a tool writes in a record or a report.
#[derive(Clone, Copy, Debug)]
pub enum Field<'a> {
    /// No value.
    Null,
    /// Text that may come from anyone.
    Text(&'a str),
    /// A count, unless there is none.
    Count(Option<u64>),
    /// A finite number.
    Number(f64),
    /// A time.
    Seconds(f64),
    /// Cells: a `line`, a `sukaku` if they have marks and blanks, or an array above size 35.
    Puzzle(PuzzleView<'a>),
    /// A value that is already JSON, on one line.
    Json(&'a str),
}

/// A [`Value`] that may own its text.
#[derive(Clone, Debug)]
enum Cell<'a> {
    Text(Cow<'a, [u8]>),
    Json(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    fn of(field: Field<'a>, symbols: Option<&Alphabet>) -> Self {
        Self::Json(match field {
            Field::Text(text) => return Self::Text(text.as_bytes().into()),
            Field::Puzzle(puzzle) => return Self::of_puzzle(puzzle, symbols),
            Field::Null | Field::Count(None) => "null".into(),
            Field::Count(Some(count)) => count.to_string().into(),
            Field::Number(number) => serde_json::Value::from(number).to_string().into(),
            Field::Seconds(seconds) => format!("{seconds:.6}").into(),
            Field::Json(json) => json.into(),
        })
    }

    fn of_puzzle(puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) -> Self {
        let size = puzzle.shape().size();
        let (mut text, symbols) =
            (Vec::with_capacity(size * size), Alphabet::for_size(symbols, size));
        if !(2..=SYMBOLS.len()).contains(&size) {
            json::write(&mut text, puzzle.grid);
            return Self::Json(String::from_utf8_lossy(&text).into_owned().into());
        }
        match puzzle.marks.is_some() && puzzle.grid.blanks() > 0 {
            true => sukaku::write(&mut text, puzzle, symbols),
            false => line::write(&mut text, puzzle.grid, symbols),
        }
        Self::Text(text.into())
    }

    fn value(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(text),
            Self::Json(json) => Value::Json(json),
        }
    }
}

impl<'a> From<Value<'a>> for Cell<'a> {
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::Text(text) => Self::Text(text.into()),
            Value::Json(json) => Self::Json(json.into()),
        }
    }
}

impl Field<'_> {
    pub(crate) fn to_json(self, symbols: Option<&Alphabet>) -> String {
        let mut json = Vec::new();
        let _ = push_json(&mut json, Cell::of(self, symbols).value());
        String::from_utf8_lossy(&json).into_owned()
    }
}

/// The fields of a record on their way out: those that it came with, and those that a tool adds.
pub(crate) struct Row<'a> {
    members: Vec<(Cow<'a, [u8]>, Cell<'a>)>,
    puzzle_at: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn of(
        record: Record<'a>,
        added: &[(&'a str, Field<'a>)],
        symbols: Option<&Alphabet>,
    ) -> Self {
        let mut row = Self { members: Vec::with_capacity(8), puzzle_at: 0 };
        match record.fields {
            Some(own) => {
                row.members.extend(own.iter().map(|(name, value)| (name.into(), value.into())));
                row.puzzle_at = own.puzzle_path().first().copied().unwrap_or(usize::MAX);
            }
            None => row.members.push((b"puzzle".into(), Cell::of_puzzle(record.puzzle, symbols))),
        }
        if let Some(rules) = record.puzzle.variant {
            let words = variant::words(rules, record.puzzle.shape()).join(" ");
            row.set(b"variant".into(), Cell::Text(words.into_bytes().into()));
        }
        if record.fields.is_none() && !record.label.is_empty() {
            row.set(b"label".into(), Cell::Text(record.label.into()));
        }
        for &(name, field) in added {
            row.set(name.as_bytes().into(), Cell::of(field, symbols));
        }
        row
    }

    /// A field of the same name gets the new value, unless it is the record's puzzle.
    fn set(&mut self, name: Cow<'a, [u8]>, cell: Cell<'a>) {
        match self.members.iter().position(|(own, _)| *own == name) {
            Some(at) if at == self.puzzle_at => self.set([&name[..], b"_2"].concat().into(), cell),
            Some(at) => self.members[at].1 = cell,
            None => self.members.push((name, cell)),
        }
    }

    /// Appends a line of `jsonl`, or nothing if some text is not Unicode.
    pub(crate) fn write_object(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        let written = self.members.iter().enumerate().try_for_each(|(index, (name, cell))| {
            out.push(if index == 0 { b'{' } else { b',' });
            push_json(out, Value::Text(name))?;
            out.push(b':');
            push_json(out, cell.value())
        });
        out.extend_from_slice(b"}\n");
        written.inspect_err(|_| out.truncate(start))
    }

    /// Appends a row of a `table`. Makes `header` the row's own, and returns whether that changed it.
    pub(crate) fn write_row(&self, out: &mut Vec<u8>, header: &mut Option<Header>) -> bool {
        write_cells(
            out,
            &self.members.iter().map(|(_, cell)| table_cell(cell.value())).collect_vec(),
        );
        let names = || self.members.iter().map(|(name, _)| &name[..]);
        let fits =
            |header: &Header| header.puzzle_at == self.puzzle_at && names().eq(&header.names);
        let is_new = !header.as_ref().is_some_and(fits);
        if is_new {
            let names = names().map(<[u8]>::to_vec).collect();
            *header = Some(Header { names, puzzle_at: self.puzzle_at });
        }
        is_new
    }
}

/// The names of a table's columns, and the place among them of the puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) names: Vec<Vec<u8>>,
    pub(crate) puzzle_at: usize,
}

impl Header {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        write_cells(
            out,
            &self.names.iter().map(|name| table_cell(Value::Text(name))).collect_vec(),
        );
    }
}

fn push_json(out: &mut Vec<u8>, value: Value<'_>) -> Result<(), Error> {
    // Most text is ASCII that needs no escapes, which is quicker to see.
    let is_special = |byte| !matches!(byte, b' '..=b'~') | (byte == b'"') | (byte == b'\\');
    match value {
        Value::Json(json) => out.extend_from_slice(json.as_bytes()),
        Value::Text(text) if text.iter().fold(false, |any, &byte| any | is_special(byte)) => {
            append!(out, "{}", serde_json::Value::from(unicode(text)?));
        }
        Value::Text(text) => [b"\"", text, b"\""].iter().for_each(|part| out.extend(*part)),
    }
    Ok(())
}

/// Text loses its quotes and cannot be a formula. Any other value stays JSON.
fn table_cell(value: Value<'_>) -> Cow<'_, [u8]> {
    let text = value.text().unwrap_or_default();
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    match spreadsheet_text(&String::from_utf8_lossy(&text)) {
        Cow::Owned(guarded) if !is_number(&guarded[1..]) => [b"'", &text[..]].concat().into(),
        _ => text.clone(),
    }
}

/// Appends one row of CSV.
pub(crate) fn write_cells(out: &mut Vec<u8>, cells: &[impl AsRef<[u8]>]) {
    // Some spreadsheets also split at a semicolon or a tab, and could run what follows it. The
    // writer quotes each cell that has its comment character.
    let has_tab = cells.iter().any(|cell| cell.as_ref().contains(&b'\t'));
    let style = if has_tab { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut builder = csv::WriterBuilder::new();
    builder.buffer_capacity(512).comment(Some(b';')).quote_style(style);
    // Writing to memory cannot fail.
    let _ = builder.from_writer(out).write_record(cells);
}
