//! The fields of a record that state rules. None is ever passed over.

use std::borrow::Cow;

use itertools::Itertools;

use super::fields::Value;
use super::json::children;
use crate::format::parse::bytes::quote;
use crate::format::parse::options::ReadOptions;
use crate::rules::VariantWords;
use crate::support::Error;

/// What data sets put in `variant` for a puzzle that has none.
const ORDINARY: [&str; 7] =
    ["classic", "standard", "normal", "ordinary", "regular", "sudoku", "none"];

/// Names of rules besides the words of a variant, as [`stem`] gives them.
const OTHER_NAMES: [&str; 15] = [
    "constraint",
    "dot",
    "extraregion",
    "inequalitie",
    "irregular",
    "jigsaw",
    "killer",
    "killercage",
    "kropki",
    "rule",
    "thermo",
    "thermometer",
    "arrow",
    "visualelement",
    "xv",
];

/// A name in lower case, without punctuation or a plural's `s`.
pub(super) fn stem(name: &[u8]) -> impl Iterator<Item = u8> + Clone {
    let name = name.trim_ascii();
    let name = name.strip_suffix(b"s").or(name.strip_suffix(b"S")).unwrap_or(name);
    name.iter().filter(|byte| !b"_- ".contains(byte)).map(u8::to_ascii_lowercase)
}

/// The word of a variant that a field is named for. The shortest, such as `x`, name other things.
fn word_for(name: &[u8]) -> Option<&'static str> {
    VariantWords::names().find(|word| word.len() > 3 && stem(word.as_bytes()).eq(stem(name)))
}

pub(super) fn is_rule_name(name: &[u8]) -> bool {
    word_for(name).is_some() || OTHER_NAMES.iter().any(|other| other.bytes().eq(stem(name)))
}

/// Adds the rules that a field states. Fails if it states some in a form that is not read.
#[inline]
pub(super) fn add(
    name: &[u8],
    value: Value<'_>,
    options: &mut Cow<'_, ReadOptions>,
) -> Result<(), Error> {
    if name.trim_ascii().eq_ignore_ascii_case(b"variant") {
        return add_words(value, options).map_err(|error| error.within("field 'variant'"));
    }
    let Some(text) = value.text() else { return Ok(()) };
    let is_true = text.eq_ignore_ascii_case(b"true");
    let has_items = || text.iter().any(|byte| !b"[]{}, \t".contains(byte));
    let is_data = match text.first() {
        Some(b'[' | b'{') => has_items(),
        // Cages and maps of regions also come as text.
        _ => {
            text.len() >= 16
                && [b"cage", b"regi"].iter().any(|start| stem(name).take(4).eq(**start))
        }
    };
    if !(is_true || is_data) || !is_rule_name(name) {
        return Ok(());
    }
    match word_for(name) {
        Some(word) if is_true && options.to_mut().variant.add(word, None).is_ok() => Ok(()),
        _ => Err(Error::unsupported(format!(
            "the field {} holds rules in a form that is not read; write them in the field \
             'variant', as in \"cage=12:r1c1,r1c2 diagonal\"",
            quote(name)
        ))),
    }
}

fn add_words(value: Value<'_>, options: &mut Cow<'_, ReadOptions>) -> Result<(), Error> {
    let text = value.text().unwrap_or_default();
    let text = String::from_utf8_lossy(text.trim_ascii());
    // A list is in a table as its JSON, or as Python prints it.
    let json = text.starts_with('[').then(|| text.replace('\'', "\""));
    let lists = match json.as_deref() {
        Some(json) if json == "[]" || !children(json).is_empty() => {
            children(json).into_iter().map(|(_, item)| item.trim_matches('"')).collect_vec()
        }
        _ => vec![&*text],
    };
    let is_ordinary = |list: &str| ORDINARY.iter().any(|name| name.eq_ignore_ascii_case(list));
    let mut lists = lists.into_iter().filter(|list| !list.is_empty() && !is_ordinary(list));
    lists.try_for_each(|list| options.to_mut().variant.add_list(list, None))
}
