//! Turns an object as Python or JavaScript prints it into JSON on one line.

use itertools::Itertools;
use serde_json::Value;

/// `text` as JSON without white space, as far as it can be made so. What is JSON stays as it is.
pub(super) fn to_json(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => push_string(&mut json, rest),
            _ if first.is_whitespace() => first.len_utf8(),
            _ if first.is_ascii_alphanumeric() || matches!(first, '_' | '-') => {
                push_word(&mut json, rest)
            }
            _ => {
                if matches!(first, ']' | '}' | ')') && json.ends_with(',') {
                    json.pop();
                }
                json.push(match first {
                    '(' => '[',
                    ')' => ']',
                    other => other,
                });
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    json
}

/// Adds the word that starts `text`, and returns its length.
fn push_word(json: &mut String, text: &str) -> usize {
    let is_inside = |c: char| c.is_ascii_alphanumeric() || "_-+.".contains(c);
    let (word, rest) = text.split_at(text.find(|c| !is_inside(c)).unwrap_or(text.len()));
    // Two numbers must not run together into one.
    if json.ends_with(is_inside) {
        json.push(' ');
    }
    match word {
        _ if rest.trim_start().starts_with(':') => json.extend(["\"", word, "\""]),
        "True" => json.push_str("true"),
        "False" => json.push_str("false"),
        "None" | "NaN" | "nan" | "Infinity" | "-Infinity" | "inf" | "-inf" => json.push_str("null"),
        _ => json.push_str(word),
    }
    word.len()
}

/// Adds the string that starts `text`, and returns its length.
fn push_string(json: &mut String, text: &str) -> usize {
    let quote = &text[..1];
    let mut characters = text[1..].chars();
    json.push('"');
    while let Some(character) = characters.next() {
        match character {
            _ if quote.starts_with(character) => {
                json.push('"');
                break;
            }
            '"' => json.push_str("\\\""),
            '\\' => push_escape(json, &mut characters),
            _ => json.push(character),
        }
    }
    text.len() - characters.as_str().len()
}

/// Python has three escapes that JSON lacks.
fn push_escape(json: &mut String, characters: &mut std::str::Chars<'_>) {
    match characters.next() {
        Some('\'') => json.push('\''),
        Some(kind @ ('x' | 'U')) => {
            let digits = characters.take(if kind == 'x' { 2 } else { 8 }).join("");
            let character = u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32);
            let string = Value::from(character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string())
                .to_string();
            json.push_str(&string[1..string.len() - 1]);
        }
        other => json.extend(['\\'].into_iter().chain(other)),
    }
}
