//! The fields that a record came with.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::json::{children, string_in};

/// The value of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value<'a> {
    /// A cell of a table. It need not be UTF-8.
    Text(&'a [u8]),
    /// JSON on one line, as it was written.
    Json(&'a str),
}

impl<'a> Value<'a> {
    /// The text of a cell or a string, and otherwise the JSON. `null` has none.
    pub(crate) fn text(self) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Text(text) => Some(text.into()),
            Self::Json("null") => None,
            Self::Json(json) => Some(match string_in(json).unwrap_or(json.into()) {
                Cow::Borrowed(text) => text.as_bytes().into(),
                Cow::Owned(text) => text.into_bytes().into(),
            }),
        }
    }
}

/// All the fields of a record in their order, its puzzle included.
///
/// They share a few buffers, so that a list can be refilled or copied without allocating.
#[derive(Debug, Default)]
pub struct Fields {
    /// The names, and the values that are text.
    text: Vec<u8>,
    json: String,
    entries: Vec<Entry>,
    puzzle_path: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Range<usize>,
    value: Range<usize>,
    is_json: bool,
}

impl Fields {
    /// An empty list with room for a puzzle, its solution and a few other fields.
    pub(crate) fn with_usual_capacity(is_json: bool) -> Self {
        let (text, json) = if is_json { (64, 256) } else { (256, 0) };
        Self {
            text: Vec::with_capacity(text),
            json: String::with_capacity(json),
            entries: Vec::with_capacity(8),
            puzzle_path: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, name: &[u8], value: Value<'_>) {
        let mut add_text = |text: &[u8]| {
            self.text.extend_from_slice(text);
            self.text.len() - text.len()..self.text.len()
        };
        let name = add_text(name);
        let (value, is_json) = match value {
            Value::Text(text) => (add_text(text), false),
            Value::Json(json) => {
                self.json.push_str(json);
                (self.json.len() - json.len()..self.json.len(), true)
            }
        };
        self.entries.push(Entry { name, value, is_json });
    }

    /// Says where the puzzle is: the index of its field, and then of each child on the way to it.
    pub(crate) fn set_puzzle(&mut self, path: &[usize]) {
        path.clone_into(&mut self.puzzle_path);
    }

    /// What `set_puzzle` was given. It is empty for a record in which no puzzle was found.
    pub(crate) fn puzzle_path(&self) -> &[usize] {
        &self.puzzle_path
    }

    /// The names and the values.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&[u8], Value<'_>)> + Clone {
        self.entries.iter().map(|Entry { name, value, is_json }| {
            let value = match is_json {
                true => Value::Json(&self.json[value.clone()]),
                false => Value::Text(&self.text[value.clone()]),
            };
            (&self.text[name.clone()], value)
        })
    }

    /// The value of the first field that has exactly this name.
    pub(crate) fn get(&self, name: &str) -> Option<Value<'_>> {
        self.iter().find(|&(own, _)| own == name.as_bytes()).map(|(_, value)| value)
    }

    /// The value at `path`, where `a.b` and `a.0` reach inside, and the indexes that lead to it.
    /// Names match in any case, but one in the same case comes first.
    pub(crate) fn find(&self, path: &str) -> Option<(Vec<usize>, Value<'_>)> {
        find_among(&self.iter().collect_vec(), path.as_bytes())
    }

    /// The memory in use.
    pub(crate) fn byte_count(&self) -> usize {
        self.text.len() + self.json.len() + size_of_val(&self.entries[..])
    }

    /// Becomes a copy of `other`, in the buffers that it already has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.json.clone_from(&other.json);
        self.entries.clone_from(&other.entries);
        self.puzzle_path.clone_from(&other.puzzle_path);
    }
}

fn find_among<'a>(members: &[(&[u8], Value<'a>)], path: &[u8]) -> Option<(Vec<usize>, Value<'a>)> {
    let within = |(index, (name, value)): (usize, (&[u8], Value<'a>))| {
        let (head, rest) = path.split_at_checked(name.len())?;
        let (mut indexes, found) = match (head.eq_ignore_ascii_case(name), rest, value) {
            (true, [], _) => (Vec::new(), value),
            (true, [b'.', rest @ ..], Value::Json(json)) => {
                let children = children(json);
                let named =
                    children.iter().map(|(name, json)| (name.as_bytes(), Value::Json(json)));
                find_among(&named.collect_vec(), rest)?
            }
            _ => return None,
        };
        indexes.insert(0, index);
        Some((indexes, found))
    };
    let members = members.iter().copied();
    let exact = members.clone().enumerate().filter(|(_, (name, _))| path.starts_with(name));
    exact.chain(members.enumerate()).find_map(within)
}
