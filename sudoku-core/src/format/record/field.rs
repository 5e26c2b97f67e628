//! The values that are written in a record.

use std::borrow::Cow;

use super::fields::Value;
use crate::format::parse::alphabet::{Alphabet, SYMBOLS};
use crate::format::text::{array, line, sukaku};
use crate::model::PuzzleView;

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

/// A [`Value`] that may own its text.
#[derive(Clone, Debug)]
pub(super) enum CowValue<'a> {
    Text(Cow<'a, [u8]>),
    Json(Cow<'a, str>),
}

impl<'a> CowValue<'a> {
    pub(super) fn of(field: Field<'a>, symbols: Option<&Alphabet>) -> Self {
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

    pub(super) fn of_puzzle(puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) -> Self {
        let size = puzzle.shape().size();
        if !(2..=SYMBOLS.len()).contains(&size) {
            return Self::array_of(puzzle);
        }
        let (mut text, symbols) =
            (Vec::with_capacity(size * size), Alphabet::for_size(symbols, size));
        match puzzle.marks.is_some() && puzzle.grid.blanks() > 0 {
            true => sukaku::write(&mut text, puzzle, symbols),
            false => line::write(&mut text, puzzle.grid, symbols),
        }
        Self::Text(text.into())
    }

    pub(super) fn array_of(puzzle: PuzzleView<'_>) -> Self {
        let mut text = Vec::new();
        array::write(&mut text, puzzle.grid);
        Self::Json(String::from_utf8_lossy(&text).into_owned().into())
    }

    pub(super) fn get(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(text),
            Self::Json(json) => Value::Json(json),
        }
    }

    /// The text of a cell that holds it, before any escapes.
    pub(super) fn text(&self) -> Cow<'_, [u8]> {
        self.get().text().unwrap_or_default()
    }
}

impl<'a> From<Value<'a>> for CowValue<'a> {
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::Text(text) => Self::Text(text.into()),
            Value::Json(json) => Self::Json(json.into()),
        }
    }
}
