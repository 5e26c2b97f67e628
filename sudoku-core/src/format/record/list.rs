//! An array of puzzles or records. It is read an item at a time, so it may have any length.

use super::jsonl;
use super::python::to_json;
use super::read::read_item;
use crate::format::name::Format;
use crate::format::parse::bytes::leading;
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Container, Findings, Parsed};
use crate::format::text::{array, brackets};
use crate::support::Position;

struct List {
    start: Position,
}

pub(crate) fn open(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    brackets::skip_name(lines)?;
    array::is_list(lines, options).then_some(())?;
    found.container = Some(Box::new(List { start: lines.advance(1).start }));
    Some(())
}

impl Container for List {
    fn read(&mut self, lines: &mut Lines<'_>, options: &ReadOptions, found: &mut Findings) -> bool {
        let first = lines.skip_bytes(|byte| b" \t\n,".contains(&byte));
        let start = lines.start();
        let result = match first {
            Some(b']' | b'}') => {
                lines.advance(1);
                brackets::check_end(lines).unwrap_or_else(|error| found.push(Err(error)));
                return false;
            }
            Some(b'{') if brackets::is_object(lines) => jsonl::read_value(lines, options, found),
            Some(b'[' | b'{') => brackets::take_value(lines, "array")
                .and_then(|text| array::parse(text, options))
                .map(|puzzle| found.push(Ok(Parsed::new(puzzle, start, Format::Json)))),
            Some(b'"' | b'\'') => {
                let string = lines.advance(brackets::string_length(lines.rest()));
                // The string may go on beyond the text at hand.
                lines.glance(1);
                read_item(&to_json(&String::from_utf8_lossy(string.text)), start, options, found);
                Ok(())
            }
            Some(_) if brackets::is_comment(lines.glance(4)) => return lines.next().is_some(),
            Some(_) if start.column > 1 => {
                lines.advance(leading(lines.rest(), |byte| !b",[]{\n".contains(&byte)));
                lines.glance(1);
                Err(start.malformed("this item of the list is no puzzle"))
            }
            _ => {
                found.push(Err(self.start.malformed("this array is never closed")));
                return false;
            }
        };
        result.unwrap_or_else(|error| found.push(Err(error)));
        true
    }
}
