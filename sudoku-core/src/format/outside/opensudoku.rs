//! OpenSudoku's XML, in which each `<game>` has a puzzle as its `data`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::format::name::Format;
use crate::format::parse::bytes::{contains, whole_number};
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Container, Findings, Parsed};
use crate::format::text::line::read_word;
use crate::model::Puzzle;
use crate::support::{Error, Position, counted, quoted};

/// A document that is read an element at a time.
struct Document {
    /// Where it starts, unless it is only games without a root.
    root: Option<Position>,
}

pub(crate) fn open(lines: &mut Lines<'_>, _: &ReadOptions, found: &mut Findings) -> Option<()> {
    let start = lines.glance(400).trim_ascii_start();
    let has_root = start.starts_with(b"<") && contains(start, b"<opensudoku");
    (has_root || start.starts_with(b"<game ") || start.starts_with(b"<!--")).then_some(())?;
    found.container = Some(Box::new(Document { root: has_root.then(|| lines.start()) }));
    Some(())
}

impl Container for Document {
    fn read(&mut self, lines: &mut Lines<'_>, options: &ReadOptions, found: &mut Findings) -> bool {
        if lines.skip_bytes(|byte| byte != b'<').is_none() {
            self.root
                .inspect(|root| found.push(Err(root.malformed("<opensudoku> is never closed"))));
            return false;
        }
        let (start, mut reader) = (lines.start(), Reader::from_reader(lines.rest()));
        reader.config_mut().allow_unmatched_ends = true;
        let event = reader.read_event();
        let length = reader.buffer_position() as usize;
        match event {
            Ok(Event::End(end)) if end.name().as_ref() == "opensudoku" => {
                lines.advance(length);
                return false;
            }
            // A tag that was cut short has swallowed the next.
            Ok(Event::Start(tag) | Event::Empty(tag)) if !tag.contains('<') => {
                if tag.name().as_ref() == "game" {
                    let puzzle = data(&tag).and_then(|data| parse(&data, options));
                    found.push(
                        puzzle
                            .map(|it| Parsed::new(it, start, Format::Line))
                            .map_err(|error| error.at(start)),
                    );
                }
                lines.advance(length);
            }
            Ok(Event::Start(_) | Event::Empty(_)) | Err(_) => {
                if length == lines.rest().len() || event.is_err() && lines.rest().len() < 10 {
                    lines.hit_end();
                }
                lines.advance(1);
                found.push(Err(start.malformed("this tag is damaged, or is never closed")));
            }
            Ok(_) => drop(lines.advance(length)),
        }
        self.root.is_some()
    }
}

fn data(game: &BytesStart<'_>) -> Result<String, Error> {
    let attribute = game.try_get_attribute("data").ok().flatten();
    let data = attribute
        .and_then(|data| Some(quick_xml::escape::unescape(&data.value).ok()?.into_owned()));
    data.ok_or_else(|| Error::malformed("this <game> has no data attribute"))
}

/// A collection has the cells as a line. An export has `value|notes|editable|` for each.
fn parse(data: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    let read_cells = |cells: &str| read_word(cells.as_bytes(), Position::start_of(1), options);
    if !data.contains('|') {
        return read_cells(data.trim());
    }
    let fields = match data
        .strip_prefix("version:")
        .and_then(|rest| rest.trim_start().split_once(char::is_whitespace))
    {
        Some(("1" | "3", fields)) => fields,
        Some((version, _)) => {
            let message = format!(
                "OpenSudoku's data version {} is not read, only versions 1 and 3",
                quoted(version)
            );
            return Err(Error::unsupported(message));
        }
        None => data,
    };
    let fields: Vec<&str> = fields.trim().split_terminator('|').collect();
    if fields.len() != 3 * 81 {
        let found = counted(fields.len(), "field");
        return Err(Error::malformed(format!(
            "this game has {found}, but needs three for each of 81 cells"
        )));
    }
    let given = |cell: &[&str]| match (whole_number(cell[0].as_bytes()), cell[2]) {
        (Some(value @ ..=9), "0") => Ok(char::from(b'0' + value as u8)),
        (Some(..=9), "1") => Ok('0'),
        _ => Err(Error::malformed(format!("{} is not a cell of a game", quoted(&cell.join("|"))))),
    };
    read_cells(&fields.chunks(3).map(given).collect::<Result<String, _>>()?)
}
