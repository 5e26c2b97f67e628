//! The `pretty` format: a boxed grid, which reads back as `block`.

use crate::format::parse::Alphabet;
use crate::model::{PuzzleView, Variant};
use crate::support::{push_char, push_number};

/// The height and width of what is ruled off. A board without boxes has only a frame.
pub(super) fn ruled_sides(puzzle: PuzzleView<'_>) -> (usize, usize) {
    let shape = puzzle.shape();
    match puzzle.variant.is_none_or(Variant::has_boxes) {
        true => (shape.box_height(), shape.box_width()),
        false => (shape.size(), shape.size()),
    }
}

pub(crate) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    let (size, (box_height, box_width)) = (puzzle.shape().size(), ruled_sides(puzzle));
    let digits = |number: usize| number.checked_ilog10().unwrap_or(0) as usize + 1;
    let cell_width = if symbols.is_some() { 1 } else { digits(size) };
    let segment = format!("+{}", "-".repeat(box_width * (cell_width + 1) + 1));
    let rule = format!("{}+\n", segment.repeat(size / box_width));
    for (index, row) in puzzle.grid.rows().enumerate() {
        if index % box_height == 0 {
            out.extend_from_slice(rule.as_bytes());
        }
        for group in row.chunks(box_width) {
            out.extend_from_slice(b"| ");
            for &value in group {
                out.resize(out.len() + cell_width.saturating_sub(digits(value.into())), b' ');
                match (value, symbols) {
                    (0, _) => out.extend_from_slice(b". "),
                    (_, None) => push_number(out, value.into(), b' '),
                    (_, Some(_)) => {
                        push_char(out, Alphabet::symbol(symbols, value));
                        out.push(b' ');
                    }
                }
            }
        }
        out.extend_from_slice(b"|\n");
    }
    out.extend_from_slice(rule.as_bytes());
}
