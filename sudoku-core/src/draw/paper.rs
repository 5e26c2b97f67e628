//! Sizes of paper.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::support::Error;

/// The size of a page. It is parsed from `a4`, `a5`, `letter`, or millimetres as in `152x229`.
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

    /// The number of columns that makes `places` boards largest.
    pub(super) fn columns(self, places: usize) -> usize {
        let side = |&columns: &usize| self.place_side(places, columns);
        (1..=places).max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1)
    }

    /// About how wide a board can be, where `places` of them stand in `columns`.
    pub(super) fn place_side(self, places: usize, columns: usize) -> f32 {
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
            "letter" => "215.9x279.4",
            sides => sides.trim_end_matches("mm"),
        };
        let side = |text: &str| text.trim().parse().ok().filter(|side| Self::SIDES.contains(side));
        let paper = sides
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        paper.ok_or_else(|| {
            Error::malformed(
                "give a4, a5, letter, or a width and a height of 50 to 2000 mm, such as 152x229",
            )
        })
    }
}
