//! Turns a value as Python or JavaScript prints it into JSON on one line.

use bstr::ByteSlice;

use super::fields::Value;
use crate::format::parse::Line;
use crate::format::text::brackets;
use crate::support::append;

/// `value` as JSON without white space, as far as it can be made so. What is JSON stays as it is.
pub(super) fn to_json(value: Line<'_>) -> Value {
    let mut json = Vec::with_capacity(value.text.len());
    let mut items = brackets::items(value.lines()).map(|(_, item)| item).peekable();
    while let Some(item) = items.next() {
        match (item, items.peek().copied().unwrap_or_default()) {
            ([quote @ (b'"' | b'\''), rest @ ..], _) => push_string(&mut json, *quote, rest),
            (b",", b"]" | b"}" | b")") => {}
            (b"(", _) => json.push(b'['),
            (b")", _) => json.push(b']'),
            (_, b":") => json.extend([b"\"", item, b"\""].concat()),
            (b"True" | b"False", _) => json.extend(item.to_ascii_lowercase()),
            (b"None" | b"NaN" | b"nan" | b"Infinity" | b"-Infinity" | b"inf" | b"-inf", _) => {
                json.extend(b"null")
            }
            // Two numbers must not run together into one.
            ([.., b'0'..=b'9'], [b'0'..=b'9' | b'.', ..]) => json.extend([item, b" "].concat()),
            _ => json.extend(item),
        }
    }
    Value::of_json(json)
}

/// Adds a string that `quote` has opened. Python has three escapes that JSON lacks.
fn push_string(json: &mut Vec<u8>, quote: u8, mut text: &[u8]) {
    json.push(b'"');
    while let [first, rest @ ..] = text {
        text = rest;
        match (*first, rest) {
            (first, _) if first == quote => json.push(b'"'),
            (b'"', _) => json.extend(b"\\\""),
            (b'\\', [kind @ (b'x' | b'U'), rest @ ..]) => {
                let digits;
                (digits, text) = rest.split_at(rest.len().min(if *kind == b'x' { 2 } else { 8 }));
                let code =
                    u32::from_str_radix(&digits.to_str_lossy(), 16).ok().and_then(char::from_u32);
                let string =
                    serde_json::Value::from(code.unwrap_or('\u{FFFD}').to_string()).to_string();
                append!(json, "{}", &string[1..string.len() - 1]);
            }
            (b'\\', [escaped, rest @ ..]) => {
                json.extend(&[b'\\', *escaped][usize::from(*escaped == b'\'')..]);
                text = rest;
            }
            (first, _) => json.push(first),
        }
    }
}
