//! Sizes of paper, and lengths on it.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::support::Error;

/// In millimetres.
pub(super) const INCH: f32 = 25.4;

/// The size of a page. It is parsed from `a4`, `a5`, `letter`, `152x229mm` or `6x9in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Paper {
    const A4: Self = Self { width: 210.0, height: 297.0 };
    const SIDES: RangeInclusive<f32> = 50.0..=2000.0;

    /// The blank edge on every side.
    pub(super) fn margin(self) -> f32 {
        0.08 * self.width.min(self.height)
    }

    /// What a gutter of so many millimetres leaves.
    pub(super) fn less(self, gutter: f32) -> Self {
        Self { width: self.width - gutter, ..self }
    }

    /// The number of columns that makes `places` boards largest.
    pub(super) fn columns(self, places: usize) -> usize {
        let side = |&columns: &usize| self.place_side(places, columns);
        (1..=places).max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1)
    }

    /// About how wide a board can be, where `places` of them stand in `columns`.
    fn place_side(self, places: usize, columns: usize) -> f32 {
        // Margins take a fifth of each side, and headings and captions a little more height.
        let rows = places.div_ceil(columns);
        (0.8 * self.width / columns as f32).min(0.75 * self.height / rows as f32)
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self::A4
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let sides = match text.as_str() {
            "a4" => return Ok(Self::A4),
            "a5" => "148x210",
            "letter" => "8.5x11in",
            sides => sides,
        };
        // A unit at the end serves both sides.
        let unit = if sides.ends_with("in") { INCH } else { 1.0 };
        let side = |text| millimetres(text, unit).filter(|side| Self::SIDES.contains(side));
        let paper = sides
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        paper.ok_or_else(|| {
            Error::malformed(
                "give a4, a5, letter, or a width and a height of 50 to 2000 mm, \
                 such as 152x229mm or 6x9in",
            )
        })
    }
}

/// A length on paper. It is parsed from `0.375in` or `10mm`; a bare number is in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub(super) millimetres: f32,
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        millimetres(&text.to_ascii_lowercase(), 1.0)
            .map(|millimetres| Self { millimetres })
            .ok_or_else(|| Error::malformed("give a length such as 0.375in or 10mm"))
    }
}

/// Reads a number with its unit, or else in the `usual` one.
fn millimetres(text: &str, usual: f32) -> Option<f32> {
    let with_unit = |(name, unit)| Some((text.strip_suffix(name)?, unit));
    let (number, unit) =
        [("in", INCH), ("mm", 1.0)].into_iter().find_map(with_unit).unwrap_or((text, usual));
    let number: f32 = number.trim().parse().ok()?;
    (0.0..f32::INFINITY).contains(&number).then_some(number * unit)
}
