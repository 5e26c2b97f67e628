//! A drawing as SVG, on one line.

use itertools::Itertools;

use super::board::MARGIN;
use super::drawing::{Anchor, Drawing, Layer, Pen, Point, TextStyle, rounded};
use super::font::Font;
use crate::support::{append, escape_markup, one_line};

/// A file of its own, with the label under the board.
pub(super) fn write_file(out: &mut Vec<u8>, mut board: Drawing, label: &str) {
    if !label.is_empty() {
        let style = TextStyle::black(Font::Regular, 16.0, Anchor::Start);
        let label = one_line(label);
        board.width = board.width.max(style.width(&label).ceil() + 2.0 * MARGIN);
        board.add(Layer::Text(style, vec![([MARGIN, board.height + 20.0], label)]));
        board.height += 30.0;
    }
    let (width, height) = (board.width, board.height.ceil());
    append!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    );
    append!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    write_layers(out, &board);
    append!(out, "</svg>\n");
}

/// An element that takes the size that a page gives it.
pub(super) fn write_element(out: &mut Vec<u8>, board: &Drawing) {
    let (width, height) = (board.width, board.height.ceil());
    append!(out, r#"<svg viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMin">"#);
    write_layers(out, board);
    append!(out, "</svg>");
}

fn write_layers(out: &mut Vec<u8>, drawing: &Drawing) {
    for layer in &drawing.layers {
        match layer {
            Layer::Shade(grey, polygons) => {
                write_path(out, &format!(r#"fill="{}""#, colour(*grey)), polygons);
            }
            Layer::Lines(pen, lines) => write_path(out, &stroke(*pen), lines),
            Layer::Text(style, pieces) => write_text(out, *style, pieces),
        }
    }
}

fn colour(grey: u8) -> String {
    format!("#{grey:02x}{grey:02x}{grey:02x}")
}

fn stroke(Pen { width, grey, dashes }: Pen) -> String {
    let pattern = match dashes {
        Some([dash, gap]) => format!(r#"stroke-dasharray="{dash} {gap}""#),
        None => r#"stroke-linecap="square""#.into(),
    };
    format!(r#"fill="none" stroke="{}" stroke-width="{width}" {pattern}"#, colour(grey))
}

fn write_path(out: &mut Vec<u8>, attributes: &str, lines: &[Vec<Point>]) {
    append!(out, r#"<path {attributes} d=""#);
    for line in lines {
        append!(out, "M{}", line.as_flattened().iter().copied().map(rounded).format(" "));
    }
    append!(out, r#""/>"#);
}

fn write_text(out: &mut Vec<u8>, style: TextStyle, pieces: &[(Point, String)]) {
    let (size, fill) = (rounded(style.size), colour(style.grey));
    let weight = if style.font == Font::Bold { r#" font-weight="bold""# } else { "" };
    let anchor = match style.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    append!(
        out,
        r#"<g font-family="Helvetica, Arial, sans-serif" font-size="{size}"{weight} fill="{fill}" text-anchor="{anchor}">"#
    );
    for (at, text) in pieces {
        let [x, y] = at.map(rounded);
        append!(out, r#"<text x="{x}" y="{y}">{}</text>"#, escape_markup(text));
    }
    append!(out, "</g>");
}
