//! The fields of a record. JSON is kept as it was written, so that numbers keep their digits and
//! fields their order.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use crate::support::Error;

pub(super) const MAX_FIELDS: usize = 1 << 20;
pub(super) const TOO_MANY_FIELDS: &str =
    "the record is over the limit of a million fields; put each puzzle in its own";

/// The name of a field, or the number of an item in a list.
pub(crate) type Name = SmallVec<[u8; 16]>;

/// The value of a field: a cell of a table, which need not be UTF-8, or JSON on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    /// A 9×9 fits without an allocation.
    pub(crate) bytes: SmallVec<[u8; 88]>,
    pub(crate) is_json: bool,
}

impl Value {
    pub(crate) fn of_text(text: &[u8]) -> Self {
        Self { bytes: SmallVec::from_slice(text), is_json: false }
    }

    pub(crate) fn of_json(json: impl AsRef<[u8]>) -> Self {
        Self { bytes: SmallVec::from_slice(json.as_ref()), is_json: true }
    }

    pub(crate) fn is_null(&self) -> bool {
        self.is_json && self.bytes[..] == *b"null"
    }

    /// Whether it is JSON that starts with `bracket`.
    pub(crate) fn opens(&self, bracket: u8) -> bool {
        self.is_json && self.bytes.first() == Some(&bracket)
    }

    /// The text of a cell or a string, and otherwise the JSON. That of `null` is empty.
    pub(crate) fn text(&self) -> Cow<'_, [u8]> {
        match self.is_json {
            true if self.is_null() => Cow::default(),
            true => unquote(&self.bytes),
            false => self.bytes[..].into(),
        }
    }

    /// The members of an object, or the items of an array under their numbers from 0.
    pub(crate) fn children(&self) -> Result<Fields, Error> {
        if !self.opens(b'[') && !self.opens(b'{') {
            return Ok(Fields::default());
        }
        let children = serde_json::from_slice(&self.bytes).map(|Children(fields)| fields);
        children.map_err(|error| Error::malformed(cause_of(&error)))
    }
}

/// The text of a JSON string, or else the JSON itself.
fn unquote(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => inside.into(),
        [b'"', ..] => {
            serde_json::from_slice(json).map_or(json.into(), |it: String| it.into_bytes().into())
        }
        _ => json.into(),
    }
}

/// The message of an error, without its place.
pub(super) fn cause_of(error: &serde_json::Error) -> String {
    error.to_string().split(" at line").next().unwrap_or_default().to_owned()
}

/// All the fields of a record in their order, its puzzle included.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pub(crate) members: Vec<(Name, Value)>,
    /// The index of the puzzle's field, and then of each child on the way to it, if there is one.
    pub(crate) puzzle_path: SmallVec<[usize; 2]>,
    /// The member that is no field of the input, but the text beside a puzzle.
    pub(super) caption_at: Option<usize>,
}

impl Fields {
    #[inline]
    pub(crate) fn push(&mut self, name: &[u8], value: Value) {
        self.members.push((Name::from_slice(name), value));
    }

    /// The value of the first field that has exactly this name.
    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.members.iter().find(|(own, _)| own[..] == *name.as_bytes()).map(|(_, value)| value)
    }

    /// The value at `path`, where `a.b` and `a.0` reach inside, and the indexes that lead to it.
    /// Names match in any case, but one in the same case comes first.
    pub(crate) fn find(&self, path: &str) -> Option<(Vec<usize>, Value)> {
        let within = |(index, (name, value)): (usize, &(Name, Value))| {
            let (head, rest) = path.split_at_checked(name.len())?;
            let (inner, found) = match head.as_bytes().eq_ignore_ascii_case(name).then_some(rest)? {
                "" => (Vec::new(), value.clone()),
                rest => value.children().ok()?.find(rest.strip_prefix('.')?)?,
            };
            Some(([vec![index], inner].concat(), found))
        };
        let members = self.members.iter().enumerate();
        let exact = members.clone().filter(|(_, (name, _))| path.as_bytes().starts_with(name));
        exact.chain(members).find_map(within)
    }

    /// The memory in use, roughly.
    pub(crate) fn byte_count(&self) -> usize {
        self.members.iter().map(|(name, value)| 48 + name.len() + value.bytes.len()).sum()
    }
}

/// What an object or an array holds, with repeats and in order, as no map would keep them.
pub(super) struct Children(pub(super) Fields);

impl Children {
    fn add<E: de::Error>(&mut self, name: &[u8], value: &RawValue) -> Result<(), E> {
        self.0.push(name, Value::of_json(value.get()));
        if self.0.members.len() > MAX_FIELDS { Err(E::custom(TOO_MANY_FIELDS)) } else { Ok(()) }
    }
}

impl<'de> Deserialize<'de> for Children {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Fields::default()))
    }
}

impl<'de> Visitor<'de> for Children {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<&RawValue, _>()? {
            self.add(&unquote(name.get().as_bytes()), value)?;
        }
        Ok(self)
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while let Some(item) = items.next_element()? {
            self.add(self.0.members.len().to_string().as_bytes(), item)?;
        }
        Ok(self)
    }
}
