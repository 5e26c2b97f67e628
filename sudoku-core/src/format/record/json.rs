//! JSON that is kept as it was written, so that numbers keep their digits and fields their order.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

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

/// The text of a JSON string, if `json` is one.
pub(crate) fn string_in(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    match memchr::memchr(b'\\', inside.as_bytes()) {
        None => Some(inside.into()),
        Some(_) => serde_json::from_str::<String>(json).ok().map(Cow::Owned),
    }
}

/// The names and the values of an object, with repeats and in order, as no map would keep them.
pub(crate) struct Object<'a>(pub(crate) Vec<(Cow<'a, str>, &'a str)>);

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
