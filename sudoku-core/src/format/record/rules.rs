//! The fields of a record that state rules. None is ever passed over.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::fields::{Name, Value};
use crate::format::parse::{ReadOptions, contains, quote};
use crate::rules::VariantWords;
use crate::support::Error;

/// What data sets put in `variant` for a puzzle that has none.
const ORDINARY: &str = "classic standard normal ordinary regular sudoku none";
/// The names of rules, besides the words of a variant.
const OTHER_NAMES: &str = "constraint dot extraregion inequalitie irregular rule visualelement xv";
/// What makes any name that of a rule, as in `main_diagonals` or `isKiller`.
const SURE_PARTS: &str = "cage diagonal jigsaw killer knight kropki thermo";

/// A name in lower case, without punctuation or a plural's `s`.
pub(super) fn stem(name: &[u8]) -> Name {
    let name = name.trim_ascii();
    let name = name.strip_suffix(b"s").or(name.strip_suffix(b"S")).unwrap_or(name);
    name.iter().filter(|byte| !b"_- ".contains(byte)).map(u8::to_ascii_lowercase).collect()
}

/// The place of the stem of `name` among `stems`, which have spaces between them.
pub(super) fn place_among(stems: &str, name: &[u8]) -> Option<usize> {
    let own = stem(name);
    stems.as_bytes().split(|&byte| byte == b' ').position(|other| *other == own[..])
}

/// The word of a variant that a field is named for. The shortest, such as `x`, name other things.
fn word_for(name: &[u8]) -> Option<&'static str> {
    let own = stem(name);
    VariantWords::names().find(|word| {
        word.len() > 3 && word.as_bytes().first() == own.first() && stem(word.as_bytes()) == own
    })
}

pub(super) fn is_rule_name(name: &[u8]) -> bool {
    let has_part = || SURE_PARTS.split(' ').any(|part| contains(&stem(name), part.as_bytes()));
    word_for(name).is_some() || place_among(OTHER_NAMES, name).is_some() || has_part()
}

/// Adds the rules that a field states. Fails if it states some in a form that is not read.
#[inline]
pub(super) fn add(
    name: &[u8],
    value: &Value,
    options: &mut Cow<'_, ReadOptions>,
) -> Result<(), Error> {
    let text = value.text();
    if name.trim_ascii().eq_ignore_ascii_case(b"variant") {
        // A list is in a table as its JSON, or as Python prints it.
        let list = text.to_str_lossy().replace(['[', ']', '"', '\''], " ");
        let is_ordinary = |word: &str| place_among(ORDINARY, word.as_bytes()).is_some();
        let mut words = crate::rules::split_list(&list).filter(|word| !is_ordinary(word));
        let added = words.try_for_each(|word| options.to_mut().variant.add_list(word, None));
        return added.map_err(|error| error.within("field 'variant'"));
    }
    let is_true = text.eq_ignore_ascii_case(b"true");
    let is_data = match text.first() {
        Some(b'[' | b'{') => text.iter().any(|byte| !b"[]{}, \t".contains(byte)),
        // Cages and maps of regions also come as text.
        _ => text.len() >= 16 && matches!(stem(name).first_chunk(), Some(b"cage" | b"regi")),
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
