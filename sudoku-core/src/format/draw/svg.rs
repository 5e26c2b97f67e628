//! A picture of a puzzle, on one line.

use crate::model::GridView;
use crate::support::append;
use crate::support::escape_markup;

const CELL: usize = 40;
const MARGIN: usize = 4;
const CAPTION: usize = 30;

/// A file of its own, with the label under the board.
pub(crate) fn picture(out: &mut Vec<u8>, grid: GridView<'_>, label: &str) {
    let side = side(grid);
    let height = side + if label.is_empty() { 0 } else { CAPTION };
    append!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{height}" viewBox="0 0 {side} {height}">"#
    );
    append!(out, r##"<rect width="{side}" height="{height}" fill="#fff"/>"##);
    board(out, grid);
    if !label.is_empty() {
        let (baseline, label) = (side + CAPTION * 2 / 3, escape_markup(label));
        append!(
            out,
            r#"<text x="{MARGIN}" y="{baseline}" font-family="sans-serif" font-size="16">{label}</text>"#
        );
    }
    append!(out, "</svg>\n");
}

/// An element that takes the size that a page gives it.
pub(crate) fn element(out: &mut Vec<u8>, grid: GridView<'_>) {
    append!(out, r#"<svg viewBox="0 0 {0} {0}" preserveAspectRatio="xMidYMin">"#, side(grid));
    board(out, grid);
    append!(out, "</svg>");
}

fn side(grid: GridView<'_>) -> usize {
    grid.shape.size() * CELL + 2 * MARGIN
}

fn board(out: &mut Vec<u8>, grid: GridView<'_>) {
    let size = grid.shape.size();
    let mut lines = |row_step, column_step, style: &str| {
        append!(out, r#"<path {style} stroke-linecap="square" d=""#);
        for row in (0..=size).step_by(row_step) {
            append!(out, "M{MARGIN} {}h{}", MARGIN + row * CELL, size * CELL);
        }
        for column in (0..=size).step_by(column_step) {
            append!(out, "M{} {MARGIN}v{}", MARGIN + column * CELL, size * CELL);
        }
        append!(out, r#""/>"#);
    };
    lines(1, 1, r##"stroke="#777""##);
    lines(grid.shape.box_height(), grid.shape.box_width(), r##"stroke="#000" stroke-width="3""##);

    let font = match size {
        ..=9 => 26,
        10..=99 => 22,
        _ => 17,
    };
    append!(out, r#"<g font-family="sans-serif" font-size="{font}" text-anchor="middle">"#);
    for (cell, value) in grid.cells.iter().enumerate().filter(|&(_, &value)| value != 0) {
        let centre = |index: usize| MARGIN + index * CELL + CELL / 2;
        // Digits are about 0.72 em tall; not every renderer can centre text vertically.
        let (x, y) = (centre(cell % size), centre(cell / size) + font * 36 / 100);
        append!(out, r#"<text x="{x}" y="{y}">{value}</text>"#);
    }
    append!(out, "</g>");
}
