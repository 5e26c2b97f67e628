//! OpenSudoku's XML, in which each `<game>` has a puzzle as its `data`.

use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::format::name::Format;
use crate::format::parse::{Line, Lines, Parsed, ReadOptions, Step, contains, whole_number};
use crate::format::text::line::read_word;
use crate::model::Puzzle;
use crate::support::{Error, counted, quoted};

/// Opens a document, or reads a game or a comment that stands alone.
pub(crate) fn open(lines: &mut Lines<'_>) -> Option<Step> {
    let (text, start) = (lines.glance(0).trim_ascii_start(), lines.rest.start);
    if text.starts_with(b"<") && contains(text, b"<opensudoku") {
        let unclosed = move || Step::Close(Some(start.malformed("<opensudoku> is never closed")));
        return Some(Step::Open(Box::new(move |lines| next_tag(lines).unwrap_or_else(unclosed))));
    }
    (text.starts_with(b"<game ") || text.starts_with(b"<!--")).then(|| next_tag(lines))?
}

fn next_tag(lines: &mut Lines<'_>) -> Option<Step> {
    lines.skip_bytes(|byte| byte != b'<')?;
    let Line { text, start, options } = lines.rest;
    let mut reader = Reader::from_reader(text);
    reader.config_mut().allow_unmatched_ends = true;
    let (event, length) = (reader.read_event(), reader.buffer_position() as usize);
    let step = match event {
        Ok(Event::End(end)) if end.name().as_ref() == "opensudoku" => Some(Step::Close(None)),
        // A tag that was cut short has swallowed the next.
        Ok(Event::Start(tag) | Event::Empty(tag)) if tag.contains('<') => None,
        Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == "game" => {
            Some(Parsed::within(parse(&tag, options), start, Format::Line).into())
        }
        event => event.ok().map(|_| Step::Filler),
    };
    if step.is_none() && text.len() <= length.max(10) {
        lines.hit_end();
    }
    lines.advance(if step.is_some() { length } else { 1 });
    step.or_else(|| Some(start.malformed("this tag is damaged, or is never closed").into()))
}

/// A collection has the cells as a line. An export has `value|notes|editable|` for each.
fn parse(game: &BytesStart<'_>, options: &ReadOptions) -> Result<Puzzle, Error> {
    let data = game.try_get_attribute("data").ok().flatten();
    let data = data.as_ref().and_then(|data| unescape(&data.value).ok());
    let data = data.ok_or_else(|| Error::malformed("this <game> has no data attribute"))?;
    let version = data.strip_prefix("version:").map(str::trim_start);
    let fields = match version.and_then(|rest| rest.split_once(char::is_whitespace)) {
        _ if !data.contains('|') => return read_word(Line::of(data.trim().as_bytes(), options)),
        Some(("1" | "3", fields)) => fields,
        Some((version, _)) => {
            let version = quoted(version);
            let message = format!("OpenSudoku's data version {version} is not read, only 1 and 3");
            return Err(Error::unsupported(message));
        }
        None => &data,
    };
    let fields = fields.trim().split_terminator('|').collect_vec();
    if fields.len() != 3 * 81 {
        let message =
            format!("{}, but a game has three for each cell", counted(fields.len(), "field"));
        return Err(Error::malformed(message));
    }
    let given = |cell: &[&str]| match (whole_number(cell[0].as_bytes()), cell[2]) {
        (Some(value @ ..=9), "0") => Ok(b'0' + value as u8),
        (Some(..=9), "1") => Ok(b'0'),
        _ => Err(Error::malformed(format!("{} is not a cell of a game", quoted(&cell.join("|"))))),
    };
    read_word(Line::of(&fields.chunks(3).map(given).collect::<Result<Vec<_>, _>>()?, options))
}
