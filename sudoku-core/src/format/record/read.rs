//! Makes a puzzle of a record: its cells, and the rules and the label that stand beside them.

use std::borrow::Cow;

use super::column::{Choice, choose, is_container};
use super::fields::{Fields, Name, Value};
use super::{rules, value};
use crate::format::name::Format;
use crate::format::outside::fpuzzles;
use crate::format::parse::{Line, Parsed, ReadOptions, as_label, quote};
use crate::model::Puzzle;
use crate::support::Error;

/// Calls `read` for the object or list at `path`, with the rules that stand in it and beside the
/// way to it. Its member `own` is the puzzle, whatever it is called.
fn within<T>(
    (fields, path, own): (&Fields, &[usize], Option<usize>),
    options: &ReadOptions,
    label: &mut Vec<u8>,
    read: impl FnOnce(&Fields, &ReadOptions) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut options = Cow::Borrowed(options);
    for (at, (name, value)) in fields.members.iter().enumerate() {
        match name.eq_ignore_ascii_case(b"label") {
            _ if path.is_empty() && own == Some(at) => {}
            true if value.opens(b'[') || value.opens(b'{') => {}
            true => *label = as_label(&value.text()),
            false => rules::add(name, value, &mut options)?,
        }
    }
    match path {
        [] => read(fields, &options),
        [at, path @ ..] => {
            within((&fields.members[*at].1.children()?, path, own), &options, label, read)
        }
    }
}

fn read_value(value: &Value, options: &ReadOptions) -> Result<Puzzle, Error> {
    value::read(&if value.is_null() { b"null".into() } else { value.text() }, options)
}

/// Reads the puzzle at the end of the `puzzle_path` of the record that is `at` a place.
pub(super) fn read_record(fields: Fields, at: Line<'_>, format: Format) -> Parsed {
    let (path, own) = fields.puzzle_path.split_at(fields.puzzle_path.len() - 1);
    let read = |fields: &Fields, options: &ReadOptions| {
        let (name, value) = &fields.members[own[0]];
        read_value(value, options).map_err(|error| error.within(&format!("field {}", quote(name))))
    };
    let mut label = Vec::new();
    let puzzle = within((&fields, path, Some(own[0])), at.options, &mut label, read);
    Parsed { label, fields: Some(fields), ..Parsed::within(puzzle, at.start, format) }
}

/// Reads an object, which may be a collection.
pub(super) fn read_object(mut fields: Fields, at: Line<'_>) -> Vec<Parsed> {
    if let Some(parsed) = fpuzzles::read::read_object(&fields, at) {
        return vec![parsed];
    }
    let puzzles = match choose(&fields, at.options) {
        Ok(Choice::Puzzle(path)) => {
            fields.puzzle_path = path;
            return vec![read_record(fields, at, Format::Jsonl)];
        }
        Ok(Choice::Several(path, members)) => {
            within((&fields, &path, None), at.options, &mut Vec::new(), |own, options| {
                let read =
                    |&index: &usize| read_member(&own.members[index], Line { options, ..at });
                Ok(members.iter().flat_map(read).collect())
            })
        }
        Err(error) => Err(error),
    };
    puzzles
        .unwrap_or_else(|error| vec![Parsed { fields: Some(fields), ..error.at(at.start).into() }])
}

/// Reads a member of a collection, whose errors have no line of their own and so name it.
fn read_member((name, item): &(Name, Value), at: Line<'_>) -> impl Iterator<Item = Parsed> {
    read_item(item, at).into_iter().map(|parsed| {
        let puzzle = parsed.puzzle.map_err(|error| error.within(&format!("in {}", quote(name))));
        Parsed { puzzle, ..parsed }
    })
}

/// Reads a record, a puzzle, or a list of either.
pub(super) fn read_item(item: &Value, at: Line<'_>) -> Vec<Parsed> {
    match is_container(item, at.options).then(|| item.children()) {
        Some(Ok(fields)) if item.opens(b'{') => read_object(fields, at),
        Some(Ok(list)) => list.members.iter().flat_map(|member| read_member(member, at)).collect(),
        _ => vec![Parsed::within(read_value(item, at.options), at.start, Format::Json)],
    }
}
