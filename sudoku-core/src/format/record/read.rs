//! Makes a puzzle of a record: its cells, and the rules and the label that stand beside them.

use std::borrow::Cow;

use super::column::{Choice, choose};
use super::fields::{Fields, Value};
use super::json::children;
use super::{rules, value};
use crate::format::name::Format;
use crate::format::outside::fpuzzles;
use crate::format::parse::bytes::quote;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Fault, Findings, Parsed};
use crate::support::{Error, Position};

/// A value inside a record, with what its neighbours say about it.
struct Inner<'a, 'o> {
    name: Cow<'a, [u8]>,
    value: Value<'a>,
    label: Option<Cow<'a, [u8]>>,
    options: Cow<'o, ReadOptions>,
}

impl<'a, 'o> Inner<'a, 'o> {
    fn at(fields: &'a Fields, path: &[usize], options: &'o ReadOptions) -> Result<Self, Error> {
        let mut inner = Self {
            name: Cow::default(),
            value: Value::Text(b""),
            label: None,
            options: Cow::Borrowed(options),
        };
        inner.enter(fields.iter().map(|(name, value)| (name.into(), value)), path[0])?;
        for &index in &path[1..] {
            let Value::Json(json) = inner.value else { break };
            let members = children(json).into_iter();
            inner.enter(
                members.map(|(name, json)| (name.as_bytes().to_vec().into(), Value::Json(json))),
                index,
            )?;
        }
        Ok(inner)
    }

    #[inline]
    fn enter(
        &mut self,
        members: impl Iterator<Item = (Cow<'a, [u8]>, Value<'a>)>,
        own: usize,
    ) -> Result<(), Error> {
        for (index, (name, value)) in members.enumerate() {
            if index == own {
                (self.name, self.value) = (name, value);
            } else if name.eq_ignore_ascii_case(b"label") {
                self.label = value.text().filter(
                    |_| !matches!(value, Value::Json(json) if json.starts_with(['[', '{'])),
                );
            } else {
                rules::add(&name, value, &mut self.options)?;
            }
        }
        Ok(())
    }
}

/// Reads the puzzle that `path` leads to.
pub(super) fn read_at(
    mut fields: Fields,
    path: &[usize],
    start: Position,
    format: Format,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    fields.set_puzzle(path);
    let parsed =
        Inner::at(&fields, path, options).and_then(|Inner { name, value, label, options }| {
            let text = value.text().unwrap_or(b"null".into());
            let puzzle = value::read(&text, &options)
                .map_err(|error| error.within(&format!("field {}", quote(&name))))?;
            Ok(Parsed::new(puzzle, start, format).labelled(&label.unwrap_or_default()))
        });
    match parsed {
        Ok(parsed) => Ok(Parsed { fields: Some(fields), ..parsed }),
        Err(error) => Err(Fault(error.at(start), Some(fields.into()))),
    }
}

/// Reads an object, which may hold a list of others.
pub(super) fn read_object(
    members: &[(Cow<'_, str>, &str)],
    start: Position,
    options: &ReadOptions,
    found: &mut Findings,
) {
    if let Some(parsed) = fpuzzles::read::read_object(members, start, options) {
        return found.push(parsed);
    }
    let mut fields = Fields::with_usual_capacity(true);
    members.iter().for_each(|(name, json)| fields.push(name.as_bytes(), Value::Json(json)));
    let result = match choose(&fields, options) {
        Ok(Choice::Field(path)) => {
            return found.puzzles.push(read_at(fields, &path, start, Format::Jsonl, options));
        }
        Ok(Choice::List(path)) => {
            Inner::at(&fields, &path, options).map(|Inner { value, options, .. }| {
                let Value::Json(list) = value else { return };
                children(list)
                    .into_iter()
                    .for_each(|(_, item)| read_item(item, start, &options, found));
            })
        }
        Err(error) => Err(error),
    };
    if let Err(error) = result {
        found.puzzles.push(Err(Fault(error.at(start), Some(fields.into()))));
    }
}

/// Reads an item of a list: an object, an array or a string.
pub(super) fn read_item(json: &str, start: Position, options: &ReadOptions, found: &mut Findings) {
    if json.starts_with('{') {
        return read_object(&children(json), start, options, found);
    }
    let puzzle = value::read(&Value::Json(json).text().unwrap_or(b"null".into()), options);
    found.push(
        puzzle
            .map(|puzzle| Parsed::new(puzzle, start, Format::Json))
            .map_err(|error| error.at(start)),
    );
}
