//! The `marks` format.

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::block::ruled_sides;
use crate::model::PuzzleView;
use crate::support::{Set, append, value_of};

/// Stands in a cell that has no candidate left.
const NO_CANDIDATE: &str = "!";

pub(super) fn write(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, symbols: Option<&Alphabet>) {
    let (size, (box_height, box_width)) = (puzzle.shape().size(), ruled_sides(puzzle));
    let spell = |mask: u64| -> String {
        let symbol = |digit| Alphabet::symbol(symbols, value_of(digit));
        if mask == 0 {
            NO_CANDIDATE.into()
        } else {
            Set::<1>::of_mask(mask).iter().map(symbol).collect()
        }
    };
    let groups = puzzle.open_values().into_iter().map(spell).collect_vec();
    let widest =
        |column| groups[column..].iter().step_by(size).map(|group| group.chars().count()).max();
    let widths = (0..size).filter_map(widest).collect_vec();
    let border = |out: &mut Vec<u8>, end: &str, joint: &str| {
        let dashes = |stack: &[usize]| "-".repeat(stack.iter().map(|width| width + 2).sum());
        append!(out, "{end}{}{end}\n", widths.chunks(box_width).map(dashes).join(joint));
    };

    border(out, ".", ".");
    for (index, row) in groups.chunks(size).enumerate() {
        if index > 0 && index % box_height == 0 {
            border(out, ":", "+");
        }
        for (column, (group, width)) in row.iter().zip(&widths).enumerate() {
            append!(out, "{} {group:width$} ", if column % box_width == 0 { "|" } else { "" });
        }
        out.extend_from_slice(b"|\n");
    }
    border(out, "'", "'");
}
