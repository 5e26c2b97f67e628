//! Cages: their outlines and their sums.

use itertools::Itertools;

use super::board::{Board, CELL, SMALL_TEXT, on_board};
use super::drawing::{Anchor, BLACK, Layer, Pen, Point, Stroke, TextStyle};
use super::font::{CAP_HEIGHT, Font};
use super::outline::outlines;
use crate::model::Decoration;

const DASHED: Pen = Pen { width: 0.9, colour: BLACK, stroke: Stroke::Dashed([2.6, 2.0]) };
/// For a cage whose values may repeat.
const DOTTED: Pen = Pen { width: 1.4, colour: BLACK, stroke: Stroke::Dashed([1.4, 3.6]) };
/// How far inside its cells a cage is drawn.
const INSET: f32 = 4.0;
const SUM: TextStyle = TextStyle::plain(SMALL_TEXT, Anchor::Start);

/// The pieces of a cage that is not connected share a letter. One that overlaps an earlier cage
/// goes in the caption.
pub(super) fn add_cages(board: &mut Board<'_>, decorations: &[Decoration]) {
    let shape = board.shape;
    let mut is_caged = vec![false; shape.cell_count()];
    let mut letters = ('a'..='z').map(String::from);
    let (mut dashed, mut dotted, mut sums) = (Vec::new(), Vec::new(), Vec::new());
    for decoration in decorations {
        let &Decoration::Cage { ref cells, mut sum, allows_repeats } = decoration else { continue };
        let outlines = outlines(cells, shape.size(), INSET / CELL);
        let is_connected = outlines.iter().filter(|outline| !outline.is_hole).count() == 1;
        let letter = match cells.iter().any(|&cell| is_caged[cell]) {
            true => None,
            false if is_connected => Some(String::new()),
            false => letters.next(),
        };
        let Some(letter) = letter else {
            let noun = if allows_repeats { "Dotted cage" } else { "Cage" };
            let total = sum.map(|sum| format!(" of {sum}")).unwrap_or_default();
            let cells = cells.iter().map(|&cell| shape.cell_name(cell)).join(", ");
            board.caption.push(format!("{noun}{total}: {cells}."));
            continue;
        };
        cells.iter().for_each(|&cell| is_caged[cell] = true);
        for outline in outlines {
            let mut line = outline.corners.into_iter().map(on_board).collect_vec();
            let text = format!("{}{letter}", sum.take().into_iter().join(""));
            if !outline.is_hole && !text.is_empty() {
                sums.push(set_in_corner(text, board.font, &mut line));
            }
            if allows_repeats { &mut dotted } else { &mut dashed }.push(line);
        }
    }
    if letters.next().is_none_or(|letter| letter != "a") {
        board.caption.push("Cages with the same letter are one.".into());
    }
    board.drawing.add(Layer::Lines(DASHED, dashed));
    board.drawing.add(Layer::Lines(DOTTED, dotted));
    board.drawing.add(Layer::Text(SUM, sums));
}

/// Places a cage's sum at the first corner of its outline, and opens the outline there.
fn set_in_corner(text: String, font: &Font, outline: &mut [Point]) -> (Point, String) {
    let ([x, y], last) = (outline[0], outline.len() - 1);
    let baseline = y - 0.4 + SUM.size * CAP_HEIGHT;
    outline[0] = [(x + SUM.width(font, &text) + 1.0).min(outline[1][0]), y];
    outline[last] = [x, baseline + 1.5];
    ([x - 0.7, baseline], text)
}
