//! A 6×6 on one line, which takes less time to solve than to offer to the parsers.

use super::labelled;
use crate::format::batch::{Record, Records};
use crate::format::hints::may_be_map;
use crate::format::name::Format;
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::model::{GridView, PuzzleView, Shape};

pub(super) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    records: &mut Records,
) -> Option<()> {
    let (text, line) = (lines.rest(), lines.start().line);
    let (shape, rest) = match (options.shape_of(6), text.strip_prefix(b"@box=2x3 ")) {
        (Some(shape), None) => (shape, text),
        (named, rest) => {
            let shape = Shape::with_boxes(2, 3).ok()?;
            (shape, rest.filter(|_| named.is_none_or(|named| named == shape))?)
        }
    };
    let (word, rest) = rest.split_first_chunk::<36>()?;
    let is_cell = |symbol: u8| (symbol == b'.') | (symbol.wrapping_sub(b'1') < 6);
    let cells = word.map(|symbol| u16::from(symbol.saturating_sub(b'0')));
    let is_sound = word.iter().fold(true, |all, &symbol| all & is_cell(symbol));
    // After a space, a sentence may follow, in which the word would be a number.
    (is_sound && !rest.starts_with(b" ") && !may_be_map(&cells, 6)).then_some(())?;
    let found = labelled(Format::Line, text.len() - rest.len(), rest)?;
    options.allows(&[Format::Line]).then_some(())?;
    let puzzle = PuzzleView::bare(GridView { shape, cells: &cells });
    records.push(Record::of(puzzle, Format::Line).labelled(found.label).on_line(line));
    lines.skip_lines(found.length, line + 1);
    Some(())
}
