//! The one writer of records: as a line of `jsonl`, or as a row of a table.

use std::borrow::Cow;

use itertools::Itertools;

use super::cell;
use super::field::{CowValue, Field};
use super::fields::{Fields, Value};
use crate::format::batch::Record;
use crate::format::parse::alphabet::Alphabet;
use crate::support::{Error, append, unicode};

/// The fields of a record on their way out: those that it came with, and those that are added.
pub(crate) struct Row<'a> {
    pub(super) members: Vec<(Cow<'a, [u8]>, CowValue<'a>)>,
    /// The member that holds the puzzle, if one does.
    pub(super) puzzle_at: Option<usize>,
    /// The member that is no field of the input, but the text beside a puzzle.
    caption_at: Option<usize>,
}

impl<'a> Row<'a> {
    /// A row with no field yet.
    pub(crate) fn new() -> Self {
        Self { members: Vec::with_capacity(8), puzzle_at: None, caption_at: None }
    }

    /// The fields of a record, or else its puzzle and its label; and its rules.
    pub(crate) fn of(record: Record<'a>, symbols: Option<&Alphabet>) -> Self {
        let mut row = match record.fields {
            Some(fields) => Self::of_fields(fields),
            None => Self::of_puzzle(CowValue::of_puzzle(record.puzzle, symbols)),
        };
        row.state_rules(record.puzzle.variant_words().join(" "));
        if record.fields.is_none() && !record.label.is_empty() {
            row.caption_at = Some(row.members.len());
            row.set(b"label".into(), CowValue::Text(record.label.into()));
        }
        row
    }

    pub(crate) fn of_fields(fields: &'a Fields) -> Self {
        let mut row = Self { puzzle_at: fields.puzzle_path().first().copied(), ..Self::new() };
        row.members.extend(fields.iter().map(|(name, value)| (name.into(), value.into())));
        row
    }

    /// The row of a puzzle that could not be read, and had no fields.
    pub(crate) fn of_unreadable() -> Self {
        Self::of_puzzle(CowValue::Json("null".into()))
    }

    fn of_puzzle(puzzle: CowValue<'a>) -> Self {
        let mut row = Self { puzzle_at: Some(0), ..Self::new() };
        row.members.push((b"puzzle".into(), puzzle));
        row
    }

    /// A field `variant` that already has these words stays as it was written, as a list perhaps.
    fn state_rules(&mut self, words: String) {
        if words.is_empty() {
            return;
        }
        let letters = |text: &[u8]| {
            let letters = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
            letters.map(u8::to_ascii_lowercase).collect_vec()
        };
        let own = self.members.iter().find(|(name, _)| name.eq_ignore_ascii_case(b"variant"));
        if own.is_none_or(|(_, value)| letters(&value.text()) != letters(words.as_bytes())) {
            let name = own.map_or(b"variant".into(), |(name, _)| name.clone());
            self.set(name, CowValue::Text(words.into_bytes().into()));
        }
    }

    pub(crate) fn with(
        mut self,
        added: &[(&'a str, Field<'a>)],
        symbols: Option<&Alphabet>,
    ) -> Self {
        for &(name, field) in added {
            self.set(name.as_bytes().into(), CowValue::of(field, symbols));
        }
        self
    }

    /// Sets a field. A different value that was there moves to `NAME_old`, and the puzzle stays.
    pub(super) fn set(&mut self, name: Cow<'a, [u8]>, value: CowValue<'a>) {
        let Some(at) = self.members.iter().position(|(own, _)| *own == name) else {
            return self.members.push((name, value));
        };
        if Some(at) == self.puzzle_at {
            return self.set([&name[..], b"_2"].concat().into(), value);
        }
        let old = self.members[at].1.text();
        match old.is_empty() || old == value.text() {
            true => self.members[at].1 = value,
            false => self.replace(at, value),
        }
    }

    /// Gives a member a new value, and moves the old one to `NAME_old`.
    pub(super) fn replace(&mut self, at: usize, value: CowValue<'a>) {
        let old = std::mem::replace(&mut self.members[at].1, value);
        self.set([&self.members[at].0[..], b"_old"].concat().into(), old);
    }

    /// Appends a line of `jsonl`, or nothing if some text is not Unicode.
    pub(crate) fn write_object(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        out.push(b'{');
        let written = self.members.iter().enumerate().try_for_each(|(index, (name, value))| {
            out.extend((index > 0).then_some(b','));
            push_json(out, Value::Text(name))?;
            out.push(b':');
            push_json(out, value.get())
        });
        out.extend_from_slice(b"}\n");
        written.inspect_err(|_| out.truncate(start))
    }

    /// The cells of a table's row. Any value but text stays JSON.
    pub(crate) fn cells(&self) -> csv::ByteRecord {
        let mut cells = csv::ByteRecord::with_capacity(256, self.members.len());
        self.members.iter().for_each(|(_, value)| cells.push_field(&cell::escape(&value.text())));
        cells
    }

    /// The header that the row belongs under.
    pub(crate) fn header(&self, delimiter: u8) -> Header {
        let names = self.members.iter().map(|(name, _)| name.to_vec()).collect();
        Header { names, puzzle_at: self.puzzle_at, caption_at: self.caption_at, delimiter }
    }

    pub(crate) fn fits(&self, header: &Header) -> bool {
        (header.puzzle_at, header.caption_at) == (self.puzzle_at, self.caption_at)
            && self.members.iter().map(|(name, _)| &name[..]).eq(&header.names)
    }
}

/// The columns of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) names: Vec<Vec<u8>>,
    pub(crate) puzzle_at: Option<usize>,
    /// The column that is no field of the input, but the text beside a puzzle.
    pub(crate) caption_at: Option<usize>,
    delimiter: u8,
}

impl Header {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        self.write_row(out, &self.names.iter().map(|name| cell::escape(name)).collect());
    }

    pub(crate) fn write_row(&self, out: &mut Vec<u8>, cells: &csv::ByteRecord) {
        // Some spreadsheets also split CSV at a tab or a semicolon, and could run what follows.
        // The writer quotes each cell that has its comment character.
        let quote_style = match self.delimiter {
            b'\t' => csv::QuoteStyle::Never,
            _ if cells.as_slice().contains(&b'\t') => csv::QuoteStyle::Always,
            _ => csv::QuoteStyle::Necessary,
        };
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(self.delimiter).comment(Some(b';')).quote_style(quote_style);
        // Writing to memory cannot fail.
        let _ = builder.buffer_capacity(1000).from_writer(out).write_byte_record(cells);
    }

    /// For each of these columns, the one of `other` that has its values.
    pub(crate) fn sources_in(&self, other: &Self) -> Vec<Option<usize>> {
        let mut unused =
            other.names.iter().enumerate().map(|(at, name)| (name, at)).into_group_map();
        let source = |(at, name)| match Some(at) == self.puzzle_at && other.puzzle_at.is_some() {
            true => other.puzzle_at,
            false => {
                unused.get_mut(name).filter(|left| !left.is_empty()).map(|left| left.remove(0))
            }
        };
        self.names.iter().enumerate().map(source).collect()
    }
}

/// Appends a value as JSON, with no control character left raw.
pub(super) fn push_json(out: &mut Vec<u8>, value: Value<'_>) -> Result<(), Error> {
    // Most text is ASCII that needs no escapes, which is quicker to see.
    let is_special = |byte| !matches!(byte, b' '..=b'~') | (byte == b'"') | (byte == b'\\');
    match value {
        Value::Text(text) if text.iter().fold(false, |any, &byte| any | is_special(byte)) => {
            push_json(out, Value::Json(&serde_json::Value::from(unicode(text)?).to_string()))?;
        }
        Value::Text(text) => [b"\"", text, b"\""].iter().for_each(|part| out.extend(*part)),
        // JSON allows DEL and the C1 controls in a string, and a terminal obeys some.
        Value::Json(json) if memchr::memchr2(0x7F, 0xC2, json.as_bytes()).is_some() => {
            json.chars().for_each(|character| match character {
                '\u{7F}'..='\u{9F}' => append!(out, "\\u{:04x}", u32::from(character)),
                _ => append!(out, "{character}"),
            });
        }
        Value::Json(json) => out.extend_from_slice(json.as_bytes()),
    }
    Ok(())
}
