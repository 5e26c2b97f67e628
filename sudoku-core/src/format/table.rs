//! The `table` format.

use std::borrow::Cow;

use super::fields::{Members, string_in};
use crate::support::{replace_last, spreadsheet_text};

/// The names of a table's columns, and the place among them of the puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) names: Vec<String>,
    pub(crate) puzzle_at: usize,
}

impl Header {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        write_cells(out, self.names.iter().map(|name| spreadsheet_text(name)));
    }
}

pub(super) fn write(out: &mut Vec<u8>, members: &Members<'_>) {
    write_cells(out, members.0.iter().map(|(_, json)| cell(json)));
}

/// Text loses its quotes and cannot be a formula. Any other value stays JSON.
fn cell(json: &str) -> Cow<'_, str> {
    let is_number = |text: &str| text.len() < 40 && text.parse::<f64>().is_ok_and(f64::is_finite);
    match string_in(json) {
        None if json == "null" => "".into(),
        None => json.into(),
        Some(text) if is_number(&text) => text,
        Some(Cow::Borrowed(text)) => spreadsheet_text(text),
        Some(Cow::Owned(text)) => spreadsheet_text(&text).into_owned().into(),
    }
}

/// Some spreadsheets split at a semicolon or a tab, so those are quoted too.
pub(crate) fn write_cells(out: &mut Vec<u8>, cells: impl Iterator<Item: AsRef<str>>) {
    for cell in cells {
        let cell = cell.as_ref();
        let is_special = |byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n' | b'\r');
        if cell.bytes().fold(false, |any, byte| any | is_special(byte)) {
            out.push(b'"');
            out.extend_from_slice(cell.replace('"', "\"\"").as_bytes());
            out.push(b'"');
        } else {
            out.extend_from_slice(cell.as_bytes());
        }
        out.push(b',');
    }
    replace_last(out, b'\n');
}
