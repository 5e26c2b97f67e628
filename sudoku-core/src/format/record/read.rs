//! Makes a puzzle of a record: its cells, and the rules and the label that stand beside them.

use std::borrow::Cow;

use itertools::Itertools;

use super::column::{Choice, choose};
use super::fields::{Fields, Name, Value};
use super::{rules, value};
use crate::format::name::Format;
use crate::format::outside::fpuzzles;
use crate::format::parse::{Line, Parsed, ReadOptions, as_label, quote};
use crate::model::Puzzle;
use crate::support::Error;

/// Calls `read` for the member at `path`, with the rules that stand beside the way to it.
fn within<T>(
    fields: &Fields,
    path: &[usize],
    options: &ReadOptions,
    label: &mut Vec<u8>,
    read: impl FnOnce(&(Name, Value), &ReadOptions) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut options = Cow::Borrowed(options);
    for (_, (name, value)) in fields.members.iter().enumerate().filter(|&(at, _)| at != path[0]) {
        match name.eq_ignore_ascii_case(b"label") {
            true if value.opens(b'[') || value.opens(b'{') => {}
            true => *label = as_label(&value.text()),
            false => rules::add(name, value, &mut options)?,
        }
    }
    match (&fields.members[path[0]], &path[1..]) {
        (member, []) => read(member, &options),
        ((_, value), path) => within(&value.children()?, path, &options, label, read),
    }
}

fn read_value(value: &Value, options: &ReadOptions) -> Result<Puzzle, Error> {
    value::read(&if value.is_null() { b"null".into() } else { value.text() }, options)
}

/// Reads the puzzle at the end of the `puzzle_path` of the record that is `at` a place.
pub(super) fn read_record(fields: Fields, at: Line<'_>, format: Format) -> Parsed {
    let read = |(name, value): &(Name, Value), options: &ReadOptions| {
        read_value(value, options).map_err(|error| error.within(&format!("field {}", quote(name))))
    };
    let mut label = Vec::new();
    let puzzle = within(&fields, &fields.puzzle_path, at.options, &mut label, read);
    Parsed { label, fields: Some(fields), ..Parsed::within(puzzle, at.start, format) }
}

/// Reads an object, which may hold a list of others.
pub(super) fn read_object(mut fields: Fields, at: Line<'_>) -> Vec<Parsed> {
    if let Some(parsed) = fpuzzles::read::read_object(&fields, at) {
        return vec![parsed];
    }
    let read_list = |(_, list): &(Name, Value), options: &ReadOptions| {
        let items = list.children()?.members.into_iter();
        Ok(items.flat_map(|(_, item)| read_item(&item, Line { options, ..at })).collect_vec())
    };
    let puzzles: Result<Vec<_>, _> = match choose(&fields, at.options) {
        Ok(Choice::Puzzle(path)) => {
            fields.puzzle_path = path;
            return vec![read_record(fields, at, Format::Jsonl)];
        }
        Ok(Choice::Lists(paths)) => {
            let read =
                |path: &Vec<_>| within(&fields, path, at.options, &mut Vec::new(), read_list);
            paths.iter().map(read).flatten_ok().collect()
        }
        Err(error) => Err(error),
    };
    puzzles
        .unwrap_or_else(|error| vec![Parsed { fields: Some(fields), ..error.at(at.start).into() }])
}

/// Reads an item of a list: an object, an array or a string.
pub(super) fn read_item(item: &Value, at: Line<'_>) -> Vec<Parsed> {
    match item.opens(b'{').then(|| item.children()) {
        Some(Ok(fields)) => read_object(fields, at),
        _ => vec![Parsed::within(read_value(item, at.options), at.start, Format::Json)],
    }
}
