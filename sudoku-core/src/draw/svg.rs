//! A drawing as SVG, on one line.

use itertools::Itertools;

use super::board::MARGIN;
use super::drawing::{Anchor, Colour, Drawing, Layer, Pen, Point, Stroke, TextStyle, rounded};
use super::font::Font;
use crate::support::{append, escape_markup, one_line};

/// A file of its own, magnified by `zoom`, with the label under the board.
pub(super) fn write_file(out: &mut Vec<u8>, mut board: Drawing, label: &str, zoom: f32) {
    if !label.is_empty() {
        let style = TextStyle::plain(16.0, Anchor::Start);
        let label = one_line(label);
        board.width = board.width.max(style.width(&Font::default(), &label).ceil() + 2.0 * MARGIN);
        board.add(Layer::Text(style, vec![([MARGIN, board.height + 20.0], label)]));
        board.height += 30.0;
    }
    let (width, height) = (board.width, board.height.ceil());
    append!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        zoom * width,
        zoom * height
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
            Layer::Shade(colour, polygons) => {
                write_path(out, &format!(r#"fill="{}""#, hex(*colour)), polygons);
            }
            Layer::Lines(pen, lines) => write_path(out, &stroke(*pen), lines),
            Layer::Text(style, pieces) => write_text(out, *style, pieces),
        }
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn stroke(Pen { width, colour, stroke }: Pen) -> String {
    let pattern = match stroke {
        Stroke::Dashed([dash, gap]) => format!(r#"stroke-dasharray="{dash} {gap}""#),
        Stroke::Square => r#"stroke-linecap="square""#.into(),
        Stroke::Round => r#"stroke-linecap="round" stroke-linejoin="round""#.into(),
    };
    format!(r#"fill="none" stroke="{}" stroke-width="{}" {pattern}"#, hex(colour), rounded(width))
}

fn write_path(out: &mut Vec<u8>, attributes: &str, lines: &[Vec<Point>]) {
    append!(out, r#"<path {attributes} d=""#);
    for line in lines {
        append!(out, "M{}", line.as_flattened().iter().copied().map(rounded).format(" "));
    }
    append!(out, r#""/>"#);
}

fn write_text(out: &mut Vec<u8>, style: TextStyle, pieces: &[(Point, String)]) {
    let (size, fill) = (rounded(style.size), hex(style.colour));
    let weight = if style.is_bold { r#" font-weight="bold""# } else { "" };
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
