//! A picture as shapes and text, which `svg` and `pdf` each write in their own way.

use super::font::{CAP_HEIGHT, Font};

/// A place, measured right and down from the top left.
pub(super) type Point = [f32; 2];

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const BLACK: Colour = [0; 3];
pub(super) const WHITE: Colour = [0xFF; 3];

/// A picture. Later layers cover earlier ones.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) layers: Vec<Layer>,
}

/// Things that are drawn alike.
pub(super) enum Layer {
    /// Filled polygons.
    Shade(Colour, Vec<Vec<Point>>),
    /// Lines, each through several points.
    Lines(Pen, Vec<Vec<Point>>),
    /// Pieces of text, each at a point of its baseline.
    Text(TextStyle, Vec<(Point, String)>),
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) width: f32,
    pub(super) colour: Colour,
    pub(super) stroke: Stroke,
}

#[derive(Clone, Copy)]
pub(super) enum Stroke {
    /// Solid, with square ends and corners.
    Square,
    /// Solid, with round ones.
    Round,
    /// The lengths of a dash and of the gap after it.
    Dashed([f32; 2]),
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) colour: Colour,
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

    /// Adds filled circles.
    pub(super) fn add_discs(&mut self, colour: Colour, diameter: f32, centres: &[Point]) {
        self.add(Layer::Lines(
            Pen::round(diameter, colour),
            centres.iter().copied().map(dot).collect(),
        ));
    }

    /// Adds white circles with a rim.
    pub(super) fn add_rings(&mut self, rim: Pen, diameter: f32, centres: &[Point]) {
        centres.iter().for_each(|&centre| self.add_outlined(rim, WHITE, diameter, dot(centre)));
    }

    /// Adds a broad line with round ends and a rim.
    pub(super) fn add_outlined(&mut self, rim: Pen, fill: Colour, width: f32, line: Vec<Point>) {
        self.add(Layer::Lines(Pen::round(width, rim.colour), vec![line.clone()]));
        self.add(Layer::Lines(Pen::round(width - 2.0 * rim.width, fill), vec![line]));
    }

    /// Adds all of another drawing, with its top left at a point, and grows to hold it.
    pub(super) fn paste(&mut self, mut other: Self, [x, y]: Point) {
        let shift = |point: &mut Point| *point = [point[0] + x, point[1] + y];
        for layer in &mut other.layers {
            match layer {
                Layer::Shade(_, paths) | Layer::Lines(_, paths) => {
                    paths.iter_mut().flatten().for_each(shift);
                }
                Layer::Text(_, pieces) => pieces.iter_mut().for_each(|(at, _)| shift(at)),
            }
        }
        self.layers.append(&mut other.layers);
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
    }

    /// Each piece of text, with its size.
    pub(super) fn texts(&self) -> impl Iterator<Item = (f32, &str)> {
        let layers = self.layers.iter().filter_map(|layer| match layer {
            Layer::Text(style, pieces) => Some((style.size, pieces)),
            _ => None,
        });
        layers.flat_map(|(size, pieces)| pieces.iter().map(move |(_, text)| (size, text.as_str())))
    }
}

impl Pen {
    pub(super) const fn square(width: f32, colour: Colour) -> Self {
        Self { width, colour, stroke: Stroke::Square }
    }

    pub(super) const fn round(width: f32, colour: Colour) -> Self {
        Self { width, colour, stroke: Stroke::Round }
    }
}

impl TextStyle {
    pub(super) const fn plain(size: f32, anchor: Anchor) -> Self {
        Self { size, is_bold: false, colour: BLACK, anchor }
    }

    pub(super) const fn bold(size: f32, anchor: Anchor) -> Self {
        Self { is_bold: true, ..Self::plain(size, anchor) }
    }

    pub(super) fn width(self, font: &Font, text: &str) -> f32 {
        self.size * font.width(text)
    }

    /// The point of the baseline under `centre`. Not every renderer can centre text vertically.
    pub(super) fn baseline(self, [x, y]: Point) -> Point {
        [x, y + self.size * CAP_HEIGHT / 2.0]
    }
}

/// A line too short to see its length, which a round pen draws as a disc.
pub(super) fn dot([x, y]: Point) -> Vec<Point> {
    vec![[x, y], [x + 0.02, y]]
}

/// The point that is `ahead` of `from` on the way to `to`, and so far to the `right` of that way.
pub(super) fn towards(from: Point, to: Point, ahead: f32, right: f32) -> Point {
    let length = distance(from, to).max(f32::EPSILON);
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    [from[0] + x * ahead - y * right, from[1] + y * ahead + x * right]
}

pub(super) fn distance(a: Point, b: Point) -> f32 {
    // Unlike `hypot`, this gives the same result on every machine.
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The two barbs of an arrow that comes from `from` to `tip`.
pub(super) fn arrowhead(from: Point, tip: Point, length: f32) -> Vec<Point> {
    let barb = |side: f32| towards(tip, from, length, side * 0.7 * length);
    vec![barb(-1.0), tip, barb(1.0)]
}

/// A length to two decimals, which keeps files short.
pub(super) fn rounded(length: f32) -> f32 {
    // `round` is a call to the C library on the baseline x86-64.
    (length * 100.0 + 0.5_f32.copysign(length)) as i32 as f32 / 100.0
}
