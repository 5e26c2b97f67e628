//! The `jsonl` format: an object for each puzzle. Indented objects and Python's dicts are read too.

use serde_json::Deserializer;

use super::json::Object;
use super::python::to_json;
use super::read::read_object;
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::Findings;
use crate::format::text::brackets;
use crate::support::{Error, Position, Remedy};

pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    if lines.glance(5) == b"null" {
        found.push(Err(lines.next()?.start.malformed("this record is null")));
        return Some(());
    }
    brackets::skip_name(lines)?;
    brackets::is_object(lines).then_some(())?;
    let (start, first) = (lines.start(), found.puzzles.len());
    if let Err(error) = read_value(lines, options, found).and_then(|()| brackets::check_end(lines))
    {
        found.puzzles.truncate(first);
        found.push(Err(error.at_any(Some(start))));
    }
    Some(())
}

/// Reads the object that starts here.
pub(super) fn read_value(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Result<(), Error> {
    let start = lines.start();
    let mut stream = Deserializer::from_slice(lines.rest()).into_iter();
    let (text, fault) = match stream.next() {
        Some(Ok(Object(members))) => {
            let text = lines.advance(stream.byte_offset());
            if lines.start().line == start.line {
                read_object(&members, start, options, found);
                return Ok(());
            }
            (text, None)
        }
        result => {
            let fault = result.and_then(Result::err);
            fault.iter().filter(|fault| fault.is_eof()).for_each(|_| lines.hit_end());
            let text = brackets::take_value(lines, "record");
            // So many lines of JSON are no accident, and to try each again would take too long.
            if let (Err(_), Some(count @ 100..)) = (&text, fault.as_ref().map(|it| it.line())) {
                while lines.start().line + 1 < start.line + count as u64 && lines.next().is_some() {
                }
            }
            (text?, fault)
        }
    };
    // Fields are kept as JSON on one line.
    let json = to_json(str::from_utf8(text.text).map_err(|_| {
        start.malformed("this record is not UTF-8, as JSON must be").with_remedy(Remedy::Encoding)
    })?);
    let Object(members) =
        serde_json::from_str(&json).map_err(|error| not_json(text, fault, &error))?;
    read_object(&members, start, options, found);
    Ok(())
}

/// The error for `text`, which failed as JSON with `fault`, and as Python's with `later`.
fn not_json(text: Line<'_>, fault: Option<serde_json::Error>, later: &serde_json::Error) -> Error {
    let cause = |error: &serde_json::Error| {
        error.to_string().split(" at line").next().unwrap_or_default().to_owned()
    };
    match fault.filter(|_| text.text.iter().find(|byte| b"\"'".contains(byte)) == Some(&b'"')) {
        Some(fault) => {
            let below = fault.line().saturating_sub(1);
            let column = fault.column().max(1) + if below == 0 { text.start.column - 1 } else { 0 };
            let position = Position { line: text.start.line + below as u64, column };
            position.malformed(format!("this record is not JSON: {}", cause(&fault)))
        }
        None => text.start.malformed(format!("this dict is damaged: {}", cause(later))),
    }
}
