//! A picture as shapes and text, which `svg` and `pdf` each write in their own way.

use super::font::{CAP_HEIGHT, Font};

/// A place, measured right and down from the top left.
pub(super) type Point = [f32; 2];

/// A grey level of 0 is black, and one of 255 is white.
pub(super) const BLACK: u8 = 0;

/// A picture. Later layers cover earlier ones.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) layers: Vec<Layer>,
}

/// Things that are drawn alike.
pub(super) enum Layer {
    /// Polygons, filled with a grey.
    Shade(u8, Vec<Vec<Point>>),
    /// Lines, each through several points.
    Lines(Pen, Vec<Vec<Point>>),
    /// Pieces of text, each at a point of its baseline.
    Text(TextStyle, Vec<(Point, String)>),
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) width: f32,
    pub(super) grey: u8,
    /// The lengths of a dash and of the gap after it.
    pub(super) dashes: Option<[f32; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) font: Font,
    pub(super) size: f32,
    pub(super) grey: u8,
    pub(super) anchor: Anchor,
}

/// The part of a text that stands at its point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Drawing {
    /// Adds a layer on top, unless it is empty.
    pub(super) fn add(&mut self, layer: Layer) {
        let is_empty = match &layer {
            Layer::Shade(_, paths) | Layer::Lines(_, paths) => paths.is_empty(),
            Layer::Text(_, pieces) => pieces.is_empty(),
        };
        if !is_empty {
            self.layers.push(layer);
        }
    }

    /// Adds a line of text. One that is wider than `room` gets smaller, and then shorter.
    pub(super) fn add_text(&mut self, style: TextStyle, at: Point, text: &str, room: f32) {
        if text.is_empty() {
            return;
        }
        let text = style.font.shorten(text, room / (0.6 * style.size));
        let size = style.size.min(room / style.font.width(&text));
        self.add(Layer::Text(TextStyle { size, ..style }, vec![(at, text.into_owned())]));
    }
}

impl Pen {
    pub(super) const fn solid(width: f32, grey: u8) -> Self {
        Self { width, grey, dashes: None }
    }
}

impl TextStyle {
    pub(super) const fn black(font: Font, size: f32, anchor: Anchor) -> Self {
        Self { font, size, grey: BLACK, anchor }
    }

    pub(super) fn width(self, text: &str) -> f32 {
        self.size * self.font.width(text)
    }

    /// The point of the baseline under `centre`. Not every renderer can centre text vertically.
    pub(super) fn baseline(self, [x, y]: Point) -> Point {
        [x, y + self.size * CAP_HEIGHT / 2.0]
    }
}

/// A length to two decimals, which keeps files short.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
