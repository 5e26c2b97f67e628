//! The fields of a record on their way out: those it came with, and those that a tool adds.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::format::alphabet::{Alphabet, SYMBOLS};
use crate::format::batch::Record;
use crate::format::{json, line, sukaku, variant};
use crate::model::PuzzleView;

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

impl Field<'_> {
    pub(crate) fn to_json(self, symbols: Option<&Alphabet>) -> String {
        match self {
            Self::Null | Self::Count(None) => "null".into(),
            Self::Text(text) => {
                let mut json = String::with_capacity(text.len() + 2);
                push_string(&mut json, text);
                json
            }
            Self::Count(Some(count)) => count.to_string(),
            Self::Number(number) => Value::from(number).to_string(),
            Self::Seconds(seconds) => format!("{seconds:.6}"),
            Self::Puzzle(puzzle) => puzzle_to_json(puzzle, symbols),
            Self::Json(json) => json.into(),
        }
    }
}

fn puzzle_to_json(puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) -> String {
    let size = puzzle.shape().size();
    let (mut text, symbols) = (Vec::with_capacity(size * size), Alphabet::for_size(symbols, size));
    if !(2..=SYMBOLS.len()).contains(&size) {
        json::write(&mut text, puzzle.grid);
        return String::from_utf8_lossy(&text).into_owned();
    }
    match puzzle.marks.is_some() && puzzle.grid.blanks() > 0 {
        true => sukaku::write(&mut text, puzzle, symbols),
        false => line::write(&mut text, puzzle.grid, symbols),
    }
    Field::Text(&String::from_utf8_lossy(&text)).to_json(None)
}

/// The fields of an object in their order. Each value is JSON, exactly as it was written.
pub(crate) struct Members<'a>(pub(super) Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Members<'a> {
    /// The fields of `record` with `added`, and the place of its puzzle among them.
    pub(crate) fn of(
        record: Record<'a>,
        added: &[(&'a str, Field<'_>)],
        symbols: Option<&Alphabet>,
    ) -> (Self, usize) {
        let own = record.fields.map(|own| children(&own.object)).unwrap_or_default();
        let mut members = Self(own.into_iter().map(|(name, json)| (name, json.into())).collect());
        let puzzle_at = record.fields.map_or(0, |own| own.puzzle_at);
        let is_new = members.0.is_empty();
        if is_new {
            members.0.push(("puzzle".into(), Field::Puzzle(record.puzzle).to_json(symbols).into()));
        }
        let mut set = |name, field: Field<'_>| members.set(name, field.to_json(symbols), puzzle_at);
        if let Some(rules) = record.puzzle.variant {
            set("variant", Field::Text(&variant::words(rules, record.puzzle.shape()).join(" ")));
        }
        if is_new && !record.label.is_empty() {
            set("label", Field::Text(record.label));
        }
        added.iter().for_each(|&(name, field)| set(name, field));
        (members, puzzle_at)
    }

    /// A field of the same name gets the new value, unless it is the record's puzzle.
    fn set(&mut self, name: impl Into<Cow<'a, str>>, json: String, puzzle_at: usize) {
        let name = name.into();
        match self.0.iter().position(|(own, _)| *own == name) {
            Some(index) if index == puzzle_at => self.set(format!("{name}_2"), json, puzzle_at),
            Some(index) => self.0[index].1 = json.into(),
            None => self.0.push((name, json.into())),
        }
    }
}

impl<'a> Record<'a> {
    /// The field at `path`, where `a.b` reaches inside: its text if it is a string, and otherwise
    /// its JSON. A field that is `null` counts as absent.
    pub fn field(self, path: &str) -> Option<Cow<'a, str>> {
        let (_, json) = find(&self.fields?.object, path).filter(|&(_, json)| json != "null")?;
        Some(string_in(json).unwrap_or(json.into()))
    }
}

/// The value at `path` in an object or an array, and the place of the member that holds it.
pub(crate) fn find<'a>(json: &'a str, path: &str) -> Option<(usize, &'a str)> {
    let children = children(json);
    let within = |(index, (name, value)): (usize, &(Cow<'_, str>, &'a str))| {
        let (head, rest) = path.split_at_checked(name.len())?;
        head.eq_ignore_ascii_case(name).then_some(())?;
        let found = if rest.is_empty() { value } else { find(value, rest.strip_prefix('.')?)?.1 };
        Some((index, found))
    };
    let exact =
        children.iter().enumerate().filter(|(_, (name, _))| path.starts_with(name.as_ref()));
    exact.chain(children.iter().enumerate()).find_map(within)
}

/// The members of an object, or the items of an array under their numbers from 0.
pub(crate) fn children(json: &str) -> Vec<(Cow<'_, str>, &str)> {
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
        return (0..)
            .zip(items)
            .map(|(index, item)| (format!("{index}").into(), item.get()))
            .collect();
    }
    serde_json::from_str(json).map(|Object(members)| members).unwrap_or_default()
}

/// Appends `text` as a JSON string. Most text needs no escapes, which is quicker to see.
pub(crate) fn push_string(json: &mut String, text: &str) {
    let is_special = |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    match text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        true => json.push_str(&Value::from(text).to_string()),
        false => json.extend(["\"", text, "\""]),
    }
}

/// The text of a JSON string, if `json` is one.
pub(crate) fn string_in(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    match memchr::memchr(b'\\', inside.as_bytes()) {
        None => Some(inside.into()),
        Some(_) => serde_json::from_str::<String>(json).ok().map(Cow::Owned),
    }
}

/// The names and the values of an object, with repeats and in order, as no map would keep them.
pub(crate) struct Object<'a>(pub(super) Vec<(Cow<'a, str>, &'a str)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((string_in(name.get()).unwrap_or(name.get().into()), value.get()));
        }
        Ok(Object(members))
    }
}
