//! OpenSudoku's XML, in which each `<game>` has a puzzle as its `data`.

use quick_xml::events::Event;

use super::line::read_word;
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::source::{Line, Text, contains, whole_number};
use crate::model::Puzzle;
use crate::support::{Error, Position, counted, quoted};

const TAG: &[u8] = b"<game ";

pub(super) fn detect(line: &Line<'_>, _: Option<usize>, _: &ReadOptions) -> bool {
    line.trimmed().starts_with(b"<") && contains(&line.bytes, TAG)
}

/// Reads each game of a line. Each is parsed on its own, so that a broken one costs only itself.
pub(super) fn read(line: &Line<'_>, options: &ReadOptions, found: &mut Findings) {
    let starts = memchr::memmem::find_iter(&line.bytes, TAG).chain([line.bytes.len()]);
    for (start, end) in itertools::Itertools::tuple_windows(starts) {
        let puzzle = data(line.original(start..end)).and_then(|data| parse(&data, options));
        let position = line.position(start);
        found.puzzles.push(match puzzle {
            Ok(puzzle) => Ok(Parsed::new(puzzle, position.line, Format::Line)),
            Err(error) => Err(error.at(position)),
        });
    }
}

fn data(element: &str) -> Result<String, Error> {
    let attribute = match quick_xml::Reader::from_str(element).read_event() {
        Ok(Event::Start(game) | Event::Empty(game)) => {
            let data = game.try_get_attribute("data").ok().flatten();
            data.and_then(|data| {
                Some(quick_xml::escape::unescape(data.value.as_ref()).ok()?.into_owned())
            })
        }
        _ => None,
    };
    attribute.ok_or_else(|| Error::malformed("this <game> has no whole data attribute on its line"))
}

/// A collection has the cells as a line. An export has `value|notes|editable|` for each.
fn parse(data: &str, options: &ReadOptions) -> Result<Puzzle, Error> {
    let read_cells = |cells: &str| {
        let line = Line::new(Text::new(cells, Position::start_of(1)), None);
        read_word(&line, line.whole(), options)
    };
    if !data.contains('|') {
        return read_cells(data.trim());
    }
    let fields = match data
        .strip_prefix("version:")
        .and_then(|rest| rest.trim_start().split_once(char::is_whitespace))
    {
        Some(("1", fields)) => fields,
        Some((version, _)) => {
            let message = format!(
                "OpenSudoku's data version {} is not read, only version 1",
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
