//! Drawings as the operators of a PDF page.

use itertools::Itertools;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Name, Str, TextStr};

use super::subset::{GLYPH_UNITS, Subset};
use crate::draw::drawing::{
    Anchor, Colour, Drawing, Layer, Pen, Point, Stroke, TextStyle, rounded,
};
use crate::draw::font::{Glyph, is_number};

pub(super) const FONT_NAME: Name<'_> = Name(b"F");

/// The thinnest line that print shops accept, in points.
const MIN_LINE: f32 = 0.75;
/// Bold text is the one face with its outlines stroked, by this share of its size.
const BOLD_STROKE: f32 = 0.045;

/// The operators that move all that follows to the right.
pub(super) fn shift(points: f32) -> Vec<u8> {
    let mut operators = pdf_writer::Content::new();
    operators.transform([1.0, 0.0, 0.0, 1.0, points, 0.0]);
    operators.finish().into_vec()
}

pub(super) struct Content<'a> {
    operators: pdf_writer::Content,
    subset: &'a mut Subset,
    page_height: f32,
}

impl<'a> Content<'a> {
    pub(super) fn new(subset: &'a mut Subset, page_height: f32) -> Self {
        Self { operators: pdf_writer::Content::new(), subset, page_height }
    }

    /// Puts the top left of a drawing at a point of the page.
    pub(super) fn draw(&mut self, drawing: &Drawing, [x, y]: Point, scale: f32) {
        // A PDF measures up from the bottom, and a drawing down from the top.
        let matrix = [scale, 0.0, 0.0, -scale, rounded(x), rounded(self.page_height - y)];
        self.operators.save_state().transform(matrix);
        for layer in &drawing.layers {
            match layer {
                Layer::Shade(colour, polygons) => {
                    self.set_colour(*colour);
                    self.trace(polygons).fill_nonzero();
                }
                Layer::Lines(pen, lines) => {
                    // Where thin lines are widened, bold ones must still stand out.
                    let least = MIN_LINE / scale * pen.width.clamp(1.0, 3.0).sqrt();
                    let width = (100.0 * pen.width.max(least)).ceil() / 100.0;
                    self.take_pen(Pen { width, ..*pen });
                    self.trace(lines).stroke();
                }
                Layer::Text(style, pieces) => self.show_all(*style, pieces),
            }
        }
        self.operators.restore_state();
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.operators.finish().into_vec()
    }

    /// A grey stays one, so that a book without colours is printed in black alone.
    fn set_colour(&mut self, colour: Colour) {
        let [red, green, blue] = colour.map(|level| rounded(f32::from(level) / 255.0));
        match colour.iter().all_equal() {
            true => self.operators.set_fill_gray(red).set_stroke_gray(red),
            false => self.operators.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue),
        };
    }

    fn take_pen(&mut self, Pen { width, colour, stroke }: Pen) {
        let (cap, join, dashes) = match stroke {
            Stroke::Square => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin, None),
            Stroke::Round => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin, None),
            Stroke::Dashed(dashes) => {
                (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin, Some(dashes))
            }
        };
        self.set_colour(colour);
        self.operators.set_line_width(width).set_line_cap(cap).set_line_join(join);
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

    /// Every character must be one that the font has.
    fn show_all(&mut self, style: TextStyle, pieces: &[(Point, String)]) {
        let share_before = match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let mode = if style.is_bold {
            self.take_pen(Pen::round(rounded(BOLD_STROKE * style.size), style.colour));
            TextRenderingMode::FillStroke
        } else {
            self.set_colour(style.colour);
            TextRenderingMode::Fill
        };
        self.operators.begin_text().set_font(FONT_NAME, rounded(style.size));
        self.operators
            .set_text_rendering_mode(mode)
            .set_text_matrix([1.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
        // Each piece is placed from the start of the one before.
        let (mut previous, mut codes) = ([0.0; 2], Vec::new());
        for ([x, y], text) in pieces {
            let mut move_to = |operators: &mut pdf_writer::Content, width: f32| {
                let start = [x - share_before * style.size * width, *y].map(rounded);
                operators
                    .next_line(rounded(start[0] - previous[0]), rounded(previous[1] - start[1]));
                previous = start;
            };
            if is_number(text) {
                codes.clear();
                move_to(&mut self.operators, self.subset.encode_number(text, &mut codes));
                self.operators.show(Str(&codes));
                continue;
            }
            let glyphs = self.subset.font.shape(text);
            move_to(&mut self.operators, glyphs.iter().map(|glyph| glyph.advance).sum());
            for cluster in glyphs.chunk_by(|a, b| std::ptr::eq(a.text, b.text)) {
                self.show_cluster(cluster, style.size);
            }
        }
        self.operators.end_text();
    }

    /// Shows the glyphs that together stand for some characters.
    fn show_cluster(&mut self, cluster: &[Glyph<'_>], size: f32) {
        let is_copied = matches!(cluster, [glyph] if self.subset.map_to_text(glyph));
        if !is_copied {
            let mut span = self.operators.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(cluster[0].text));
        }
        cluster.iter().for_each(|glyph| self.show_glyph(glyph, size));
        if !is_copied {
            self.operators.end_marked_content();
        }
    }

    fn show_glyph(&mut self, glyph: &Glyph<'_>, size: f32) {
        let (code, [right, up]) = (self.subset.code(glyph).to_be_bytes(), glyph.offset);
        let kerning = glyph.advance - self.subset.font.advance(glyph.id);
        if [right, up, kerning] == [0.0; 3] {
            self.operators.show(Str(&code));
            return;
        }
        let [before, after] = [-right, right - kerning].map(|back| rounded(GLYPH_UNITS * back));
        self.operators.set_rise(rounded(up * size));
        self.operators.show_positioned().items().adjust(before).show(Str(&code)).adjust(after);
        self.operators.set_rise(0.0);
    }
}
