//! The one writer of records: as a line of `jsonl`, or as a row of a table.

use std::collections::HashSet;

use bstr::ByteSlice;
use itertools::Itertools;

use super::cell;
use super::fields::{Fields, Name, Value};
use crate::format::batch::Record;
use crate::format::parse::{Alphabet, SYMBOLS};
use crate::format::text::{array, line, sukaku};
use crate::model::PuzzleView;
use crate::support::{Error, append, push_char, unicode};

/// A value to add to a record, or to write in a report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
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

impl Value {
    pub(crate) fn of(field: Field<'_>, symbols: Option<&Alphabet>) -> Self {
        match field {
            Field::Null | Field::Count(None) => Self::of_json("null"),
            Field::Text(text) => Self::of_text(text.as_bytes()),
            Field::Count(Some(count)) => Self::of_json(count.to_string()),
            Field::Number(number) => Self::of_json(serde_json::Value::from(number).to_string()),
            Field::Seconds(seconds) => Self::of_json(format!("{seconds:.6}")),
            Field::Json(json) => Self::of_json(json),
            Field::Puzzle(puzzle) => {
                let size = puzzle.shape().size();
                let mut text = Vec::with_capacity(size * size);
                let symbols = Alphabet::for_size(symbols, size);
                let is_json = !(2..=SYMBOLS.len()).contains(&size);
                match puzzle.marks.is_some() && puzzle.blanks() > 0 {
                    _ if is_json => array::write(&mut text, puzzle.grid),
                    true => sukaku::write(&mut text, puzzle, symbols),
                    false => line::write(&mut text, puzzle.grid, symbols),
                }
                Self { bytes: text.into(), is_json }
            }
        }
    }
}

impl Fields {
    /// The fields of a record, or else its puzzle and its label; and its rules.
    pub(crate) fn of(record: Record<'_>, symbols: Option<&Alphabet>) -> Self {
        let bare = || Self::of_puzzle(Field::Puzzle(record.puzzle), symbols);
        let mut fields = record.fields.map_or_else(bare, Self::clone);
        fields.state_rules(record.puzzle);
        if record.fields.is_none() && !record.label.is_empty() {
            fields.caption_at = Some(fields.members.len());
            fields.push(b"label", Value::of_text(record.label));
        }
        fields
    }

    pub(crate) fn of_puzzle(puzzle: Field<'_>, symbols: Option<&Alphabet>) -> Self {
        let mut fields = Self::default().with(&[("puzzle", puzzle)], symbols);
        fields.puzzle_path.push(0);
        fields
    }

    /// Puts in `variant` the words that the puzzle's own field lacks. If it already has them, it
    /// stays as it was written, as a list perhaps.
    fn state_rules(&mut self, puzzle: PuzzleView<'_>) {
        let mut words = puzzle.variant_words().peekable();
        if words.peek().is_none() {
            return;
        }
        let own = self.puzzle_path.first().map(|&at| self.members[at].1.text()).unwrap_or_default();
        let own = own.fields_with(char::is_whitespace).filter_map(|word| word.strip_prefix(b"@"));
        let own: HashSet<&[u8]> = own.collect();
        let words = words.filter(|word| !own.contains(word.as_bytes())).join(" ");
        let letters = |text: &[u8]| {
            let letters = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
            letters.map(u8::to_ascii_lowercase).collect_vec()
        };
        let stated = self.members.iter().find(|(name, _)| name.eq_ignore_ascii_case(b"variant"));
        if !words.is_empty()
            && stated.is_none_or(|(_, it)| letters(&it.text()) != letters(words.as_bytes()))
        {
            let name = stated.map_or(b"variant".to_vec(), |(name, _)| name.to_vec());
            self.set(&name, Value::of_text(words.as_bytes()));
        }
    }

    pub(crate) fn with(mut self, added: &[(&str, Field<'_>)], symbols: Option<&Alphabet>) -> Self {
        for &(name, field) in added {
            self.set(name.as_bytes(), Value::of(field, symbols));
        }
        self
    }

    /// Sets a field. A different value that was there moves to `NAME_old`, and the puzzle stays.
    fn set(&mut self, name: &[u8], value: Value) {
        let Some(at) = self.members.iter().position(|(own, _)| own[..] == *name) else {
            return self.push(name, value);
        };
        let old = self.members[at].1.text();
        match old.is_empty() || old == value.text() {
            _ if Some(&at) == self.puzzle_path.first() => self.set(&[name, b"_2"].concat(), value),
            true => self.members[at].1 = value,
            false => self.replace(at, value),
        }
    }

    /// Gives a member a new value, and moves the old one to `NAME_old`.
    pub(crate) fn replace(&mut self, at: usize, value: Value) {
        let old = std::mem::replace(&mut self.members[at].1, value);
        self.set(&[&self.members[at].0[..], b"_old"].concat(), old);
    }

    /// Appends a line of `jsonl`, or nothing if some text is not Unicode.
    pub(crate) fn write_object(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        self.write_json(out, *b"{}").inspect_err(|_| out.truncate(start))?;
        out.push(b'\n');
        Ok(())
    }

    /// Appends an object, or in square `brackets` an array of the values.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>, brackets: [u8; 2]) -> Result<(), Error> {
        out.push(brackets[0]);
        for (index, (name, value)) in self.members.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            if brackets[0] == b'{' {
                push_string(out, name)?;
                out.push(b':');
            }
            match value.is_json {
                true => push_json(out, &value.bytes),
                false => push_string(out, &value.bytes)?,
            }
        }
        out.push(brackets[1]);
        Ok(())
    }

    /// The cells of a table's row. Any value but text stays JSON.
    pub(crate) fn cells(&self) -> csv::ByteRecord {
        let mut cells = csv::ByteRecord::with_capacity(256, self.members.len());
        self.members.iter().for_each(|(_, value)| cells.push_field(&cell::escape(&value.text())));
        cells
    }

    /// The header that they belong under.
    pub(crate) fn header(&self, delimiter: u8) -> Header {
        let names = self.members.iter().map(|(name, _)| name.clone()).collect();
        Header {
            names,
            puzzle_at: self.puzzle_path.first().copied(),
            caption_at: self.caption_at,
            delimiter,
        }
    }
}

fn push_string(out: &mut Vec<u8>, text: &[u8]) -> Result<(), Error> {
    // Most text is ASCII that needs no escapes, which is quicker to see.
    let is_special = |byte| !matches!(byte, b' '..=b'~') | (byte == b'"') | (byte == b'\\');
    match text.iter().fold(false, |any, &byte| any | is_special(byte)) {
        true => push_json(out, serde_json::Value::from(unicode(text)?).to_string().as_bytes()),
        false => [b"\"", text, b"\""].iter().for_each(|part| out.extend(*part)),
    }
    Ok(())
}

/// JSON allows DEL and the C1 controls in a string, and a terminal obeys some.
fn push_json(out: &mut Vec<u8>, json: &[u8]) {
    if memchr::memchr2(0x7F, 0xC2, json).is_none() {
        return out.extend_from_slice(json);
    }
    json.chars().for_each(|character| match character {
        '\u{7F}'..='\u{9F}' => append!(out, "\\u{:04x}", u32::from(character)),
        _ => push_char(out, character),
    });
}

/// The columns of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) names: Vec<Name>,
    pub(crate) puzzle_at: Option<usize>,
    /// The column that is no field of the input, but the text beside a puzzle.
    pub(crate) caption_at: Option<usize>,
    delimiter: u8,
}

impl Header {
    pub(crate) fn is_of(&self, row: &Fields) -> bool {
        (self.puzzle_at.as_ref(), self.caption_at) == (row.puzzle_path.first(), row.caption_at)
            && row.members.iter().map(|(name, _)| name).eq(&self.names)
    }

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
}
