//! Drawings as the operators of a PDF page.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Name, Str};

use crate::draw::drawing::{Anchor, Drawing, Layer, Pen, Point, TextStyle, rounded};
use crate::draw::font::{Font, encode};

pub(super) fn font_name(font: Font) -> Name<'static> {
    match font {
        Font::Regular => Name(b"Helvetica"),
        Font::Bold => Name(b"Helvetica-Bold"),
    }
}

pub(super) struct Content {
    operators: pdf_writer::Content,
    page_height: f32,
}

impl Content {
    pub(super) fn new(page_height: f32) -> Self {
        Self { operators: pdf_writer::Content::new(), page_height }
    }

    /// Puts the top left of a drawing at a point of the page.
    pub(super) fn draw(&mut self, drawing: &Drawing, [x, y]: Point, scale: f32) {
        // A PDF measures up from the bottom, and a drawing down from the top.
        let matrix = [scale, 0.0, 0.0, -scale, rounded(x), rounded(self.page_height - y)];
        self.operators.save_state().transform(matrix);
        for layer in &drawing.layers {
            match layer {
                Layer::Shade(grey, polygons) => {
                    self.operators.set_fill_gray(level(*grey));
                    self.trace(polygons).fill_nonzero();
                }
                Layer::Lines(pen, lines) => {
                    self.take_pen(*pen);
                    self.trace(lines).stroke();
                }
                Layer::Text(style, pieces) => self.show(*style, pieces),
            }
        }
        self.operators.restore_state();
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.operators.finish().into_vec()
    }

    fn take_pen(&mut self, Pen { width, grey, dashes }: Pen) {
        let cap = match dashes {
            Some(_) => LineCapStyle::ButtCap,
            None => LineCapStyle::ProjectingSquareCap,
        };
        self.operators.set_line_width(width).set_stroke_gray(level(grey)).set_line_cap(cap);
        self.operators.set_dash_pattern(dashes.into_iter().flatten(), 0.0);
    }

    fn trace(&mut self, lines: &[Vec<Point>]) -> &mut pdf_writer::Content {
        for (index, point) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            let [x, y] = point.map(rounded);
            match index {
                0 => self.operators.move_to(x, y),
                _ => self.operators.line_to(x, y),
            };
        }
        &mut self.operators
    }

    /// Every character must be one that the fonts have.
    fn show(&mut self, style: TextStyle, pieces: &[(Point, String)]) {
        let share_before = match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let text_object = self.operators.begin_text().set_fill_gray(level(style.grey));
        text_object.set_font(font_name(style.font), rounded(style.size));
        text_object.set_text_matrix([1.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
        // Each piece is placed from the start of the one before.
        let mut previous = [0.0; 2];
        for ([x, y], text) in pieces {
            let start = [x - share_before * style.width(text), *y].map(rounded);
            text_object.next_line(rounded(start[0] - previous[0]), rounded(previous[1] - start[1]));
            text_object.show(Str(&text.chars().filter_map(encode).collect::<Vec<u8>>()));
            previous = start;
        }
        text_object.end_text();
    }
}

fn level(grey: u8) -> f32 {
    rounded(f32::from(grey) / 255.0)
}
