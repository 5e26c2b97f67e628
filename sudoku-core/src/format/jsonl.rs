//! The `jsonl` format: an object for each puzzle. Indented objects and Python's dicts are read too.

use std::borrow::Cow;

use super::literal::to_json;
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::record::fields::{Fields, Value};
use super::record::json::{Object, children, string_in};
use super::source::Text;
use super::value::{self, Claim};
use crate::support::{Error, Position, Remedy, one_line, quoted};

/// How far inside a record its puzzle is looked for.
const MAX_DEPTH: usize = 6;

/// A value that may be the puzzle.
struct Choice<'a> {
    claim: Claim,
    json: &'a str,
    /// Whether it is one of an array of puzzles.
    has_rivals: bool,
}

/// Reads one closed object.
pub(super) fn read(text: Text<'_>, options: &ReadOptions, found: &mut Findings) {
    let parsed = parse(text, options, &mut found.warnings);
    found.puzzles.push(parsed);
}

fn parse(
    text: Text<'_>,
    options: &ReadOptions,
    warnings: &mut Vec<Error>,
) -> Result<Parsed, Error> {
    let (source, converted) = (
        text.as_str().trim_end_matches([',', ';', ')', ' ', '\t', '\n']),
        std::cell::OnceCell::new(),
    );
    let is_json = source.bytes().find(|byte| b"\"'".contains(byte)) == Some(b'"');
    let Object(members) = match serde_json::from_str(source) {
        Ok(members) if !source.contains('\n') => members,
        as_it_is => {
            let object: &str = converted.get_or_init(|| to_json(source));
            let fault = |later| match as_it_is {
                _ if !is_json => {
                    text.start.malformed(format!("this dict is damaged: {}", cause(&later)))
                }
                as_it_is => not_json(text, &as_it_is.err().unwrap_or(later)),
            };
            serde_json::from_str(object).map_err(fault)?
        }
    };
    let text_of = |name: &str| string_in(members.iter().find(|(own, _)| own == name)?.1);
    let words = text_of("variant").unwrap_or_default();
    let own_options = value::with_variant(options, &words, text.start, warnings)?;
    let options = own_options.as_ref().unwrap_or(options);

    let mut fields = Fields::default();
    members.iter().for_each(|(name, json)| fields.push(name.as_bytes(), Value::Json(json)));
    let find = |path: &str| match fields.find(path)? {
        (indexes, Value::Json(json)) => Some((indexes[0], json)),
        _ => None,
    };
    let members: Vec<_> = fields
        .iter()
        .zip(&members)
        .map(|((_, value), (name, json))| match value {
            Value::Json(own) => (name.clone(), own),
            Value::Text(_) => (name.clone(), *json),
        })
        .collect();
    let (puzzle_at, json) = match &options.column {
        Some(path) => find(path).ok_or_else(|| {
            text.start.malformed(format!("this record has no field {}", quoted(path)))
        })?,
        None => {
            let answer =
                options.answer_field.as_ref().and_then(|path| find(path)).map(|(_, json)| json);
            let (index, choice) = choose(&members, answer, MAX_DEPTH, options)
                .ok_or_else(|| text.start.malformed("no field of this record is a puzzle"))?;
            if choice.has_rivals {
                let message = "this record holds a list of puzzles, and only one is read; \
                               make each a record, as jq can";
                warnings.push(text.start.malformed(message).with_remedy(Remedy::Column));
            }
            (index, choice.json)
        }
    };
    let name = &members[puzzle_at].0;
    let puzzle = value::read(Text::new(&value_of(json), text.start), options)
        .map_err(|error| error.within(&format!("field {}", quoted(name))).at(text.start))?;
    fields.set_puzzle(&[puzzle_at]);
    let label = text_of("label").map(|label| one_line(label.trim())).unwrap_or_default();
    Ok(Parsed {
        fields: Some(fields),
        ..Parsed::new(puzzle, text.start.line, Format::Jsonl).labelled(label)
    })
}

/// The value with the best claim among `members` or within them, and the place of its member.
fn choose<'a>(
    members: &[(Cow<'_, str>, &'a str)],
    answer: Option<&str>,
    depth: usize,
    options: &ReadOptions,
) -> Option<(usize, Choice<'a>)> {
    let mut best: Option<(usize, Choice<'a>)> = None;
    for (index, (name, json)) in members.iter().enumerate() {
        let is_answer = answer.is_some_and(|answer| std::ptr::eq(answer, *json));
        let choice =
            if is_answer { None } else { choose_within(name, json, answer, depth, options) };
        if let Some(choice) = choice
            && best.as_ref().is_none_or(|(_, best)| choice.claim < best.claim)
        {
            if choice.claim == Claim::HasBlanks {
                return Some((index, choice));
            }
            best = Some((index, choice));
        }
    }
    best
}

fn choose_within<'a>(
    name: &str,
    json: &'a str,
    answer: Option<&str>,
    depth: usize,
    options: &ReadOptions,
) -> Option<Choice<'a>> {
    let is_object = json.starts_with('{');
    if !is_object && let Some(claim) = value::claim(name, &value_of(json), options) {
        return Some(Choice { claim, json, has_rivals: false });
    }
    if depth == 0 || !is_object && !json.starts_with('[') {
        return None;
    }
    let children = children(json);
    let (index, choice) = choose(&children, answer, depth - 1, options)?;
    let rival =
        if is_object { None } else { choose(&children[index + 1..], answer, depth - 1, options) };
    let has_rivals =
        choice.has_rivals || rival.is_some_and(|(_, rival)| rival.claim == choice.claim);
    Some(Choice { has_rivals, ..choice })
}

/// The text of a string, and otherwise the JSON.
fn value_of(json: &str) -> Cow<'_, str> {
    string_in(json).unwrap_or(json.into())
}

fn not_json(text: Text<'_>, error: &serde_json::Error) -> Error {
    let position = match error.line() {
        0 | 1 => text.position(error.column().saturating_sub(1)),
        line => Position { line: text.start.line + line as u64 - 1, column: error.column().max(1) },
    };
    position.malformed(format!("this record is not JSON: {}", cause(error)))
}

/// The text of an error, without its position.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line").next().unwrap_or_default().to_owned()
}
