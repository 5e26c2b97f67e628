//! What a bracket opens: an object of `jsonl`, perhaps indented or as Python prints it; an array
//! of rows; or a list of either.

use serde_json::Deserializer;

use super::fields::{Children, Fields, cause_of};
use super::python::to_json;
use super::read::{read_item, read_object};
use super::write::Field;
use crate::format::name::Format;
use crate::format::parse::{Line, Lines, Parsed, Step};
use crate::format::text::{array, brackets};
use crate::support::{Error, Position, Remedy};

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    if lines.rest.text.starts_with(b"null") && lines.glance(0) == b"null" {
        return Some(lines.next()?.start.malformed("this record is null").into());
    }
    if !matches!(lines.rest.text, [b'[' | b'{', ..]) {
        brackets::skip_name(lines)?;
    }
    let at @ Line { start, .. } = lines.rest;
    if brackets::is_object(*lines) {
        let fields = take_object(lines).and_then(|it| brackets::check_end(lines).map(|()| it));
        Some(fields.map_or_else(Step::from, |fields| Step::Puzzles(read_object(fields, at))))
    } else if array::is_list(*lines) {
        lines.advance(1);
        Some(Step::Open(Box::new(move |lines| next_item(lines, start).unwrap_or_else(Step::from))))
    } else {
        let mut step = array::read(lines)?;
        if let Step::Puzzles(puzzles) = &mut step {
            puzzles[0].fields = take_solution(&puzzles[0], lines);
        }
        Some(step)
    }
}

/// The record of a puzzle that has a full grid after it on its line.
fn take_solution(parsed: &Parsed, lines: &mut Lines<'_>) -> Option<Fields> {
    let puzzle = parsed.puzzle.as_ref().ok().filter(|it| it.view().blanks() > 0)?.view();
    let (mut rest, Line { text, start, options }) = (*lines, lines.rest);
    let wants_puzzle = options.column.as_ref().is_none_or(|name| name == "puzzle");
    (wants_puzzle && start.column > 1 && text.starts_with(b"[")).then_some(())?;
    let Step::Puzzles(next) = array::read(&mut rest)? else { return None };
    let grid = next[0].puzzle.as_ref().ok()?.view();
    (grid.shape() == puzzle.shape() && grid.blanks() == 0).then(|| *lines = rest)?;
    let record = Fields::of_puzzle(Field::Puzzle(puzzle), None);
    Some(record.with(&[("solution", Field::Puzzle(grid))], None))
}

/// A list is read an item at a time, so it may have any length.
fn next_item(lines: &mut Lines<'_>, list: Position) -> Result<Step, Error> {
    let (offset, item) = brackets::items(*lines).find(|(_, item)| item != b",").unwrap_or_default();
    lines.advance(offset);
    let at = lines.rest;
    Ok(match item {
        b"]" | b"}" => {
            lines.advance(1);
            Step::Close(brackets::check_end(lines).err())
        }
        b"{" if brackets::is_object(*lines) => Step::Puzzles(read_object(take_object(lines)?, at)),
        b"[" | b"{" => {
            let array = brackets::take_value(lines, "array")?;
            Parsed::new(array::parse(array), at.start, Format::Json).into()
        }
        [b'"' | b'\'', ..] => Step::Puzzles(read_item(&to_json(lines.advance(item.len())), at)),
        [_, ..] if at.start.column > 1 => {
            lines.skip_bytes(|byte| !b",[]{\n".contains(&byte));
            at.start.malformed("this item of the list is no puzzle").into()
        }
        _ => Step::Close(Some(list.malformed("this array is never closed"))),
    })
}

/// Takes the object that starts here, with each value as JSON on one line.
fn take_object(lines: &mut Lines<'_>) -> Result<Fields, Error> {
    let start = lines.rest.start;
    let mut stream = Deserializer::from_slice(lines.rest.text).into_iter();
    let (object, fault) = match stream.next() {
        Some(Ok(Children(fields))) => match lines.advance(stream.byte_offset()) {
            _ if lines.rest.start.line == start.line => return Ok(fields),
            object => (object, None),
        },
        result => {
            let fault = result.and_then(Result::err);
            fault.iter().filter(|fault| fault.is_eof()).for_each(|_| lines.hit_end());
            let object = brackets::take_value(lines, "record");
            // So many lines of JSON are no accident, and to try each again would take too long.
            let valid = fault.as_ref().map_or(0, |fault| fault.line() as u64);
            let end = if object.is_err() && valid >= 100 { start.line + valid - 1 } else { 0 };
            while lines.rest.start.line < end && lines.next().is_some() {}
            (object?, fault)
        }
    };
    if str::from_utf8(object.text).is_err() {
        let error = start.malformed("this record is not UTF-8, as JSON must be");
        return Err(error.with_remedy(Remedy::Encoding));
    }
    let is_json = object.text.iter().find(|byte| b"\"'".contains(byte)) == Some(&b'"');
    to_json(object).children().map_err(|error| match fault {
        Some(fault) if fault.is_data() => error.at(start),
        Some(fault) if is_json => {
            let below = fault.line().saturating_sub(1) as u64;
            let column = fault.column().max(1) + if below == 0 { start.column - 1 } else { 0 };
            let message = format!("this record is not JSON: {}", cause_of(&fault));
            Position { line: start.line + below, column }.malformed(message)
        }
        _ => error.within("this dict is damaged").at(start),
    })
}
