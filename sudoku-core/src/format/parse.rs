//! Hands the text of a frame to the parser of its format.

use super::boards::Boards;
use super::frame::{Frame, Place};
use super::name::Format;
use super::numbered::Numbered;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::row::{Row, Rows};
use super::source::{Line, Text};
use super::{grid, json, jsonl, sukaku, triples};

/// Reads the puzzles of a frame. One that holds none leaves `found` as it is.
pub(super) fn parse(
    frame: &Frame,
    text: Text<'_>,
    rows: &mut Rows,
    place: &Place,
    options: &ReadOptions,
    found: &mut Findings,
) {
    let as_format = |format| move |puzzle| Parsed::new(puzzle, text.start.line, format);
    match (frame, place) {
        (Frame::OneLine(format), _) => {
            (format.read)(&Line::new(text.first_line(), options.symbols.as_ref()), options, found);
        }
        (Frame::WrappedSukaku, _) => {
            let word: Vec<u8> =
                text.bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let puzzle =
                sukaku::parse(&word, 9, options).map_err(|error| error.at_any(Some(text.start)));
            found.puzzles.push(puzzle.map(as_format(Format::Sukaku)));
        }
        (&Frame::Rows(run), _) => Boards { run, text, options }.read(rows, found),
        (&Frame::ResearchRows(run), _) => {
            grid::blank_minus_ones(rows);
            Boards { run, text, options }.read(rows, found);
        }
        (&Frame::Flat { mut run, size }, _) => {
            let row = rows.get(0);
            let (size_word, tokens) = row.tokens.split_at(row.width().saturating_sub(size * size));
            if !size_word.is_empty() {
                run.size_line = Some(Numbered { value: size, line: row.line });
            }
            found
                .puzzles
                .push(Boards { run, text, options }.read_flat(Row { tokens, ..row }, size));
        }
        (&Frame::SingleCell { size, value }, _) => {
            found.puzzles.push(grid::read_single_cell(size, value, options))
        }
        (&Frame::Triples { size, count }, _) => {
            found.puzzles.push(triples::read(size, count, text, options))
        }
        (Frame::Array, _) => {
            found.puzzles.push(json::read(text, options).map(as_format(Format::Json)))
        }
        (Frame::Object, _) => jsonl::read(text, options, found),
        (Frame::TableRow, Place::Table { table, .. }) => table.read(text, options, found),
        (Frame::Broken(error), _) => found.puzzles.push(Err(error.clone())),
        _ => {}
    }
}
