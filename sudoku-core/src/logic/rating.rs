//! Ratings on Sudoku Explainer's scale.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::technique::Technique;
use crate::support::{Error, quoted};

/// A difficulty on Sudoku Explainer's scale, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) u8);

/// The techniques of the scale, each with its least and its greatest rating. A chain rates
/// higher the longer it is, without a fixed end.
const RATINGS: [(Technique, u8, u8); 36] = [
    (Technique::OneMissing, 10, 10),
    (Technique::HiddenSingle, 12, 15),
    (Technique::DirectPointing, 17, 17),
    (Technique::DirectClaiming, 19, 19),
    (Technique::DirectHiddenPair, 20, 20),
    (Technique::NakedSingle, 23, 23),
    (Technique::DirectHiddenTriple, 25, 25),
    (Technique::Pointing, 26, 26),
    (Technique::Claiming, 28, 28),
    (Technique::NakedPair, 30, 30),
    (Technique::XWing, 32, 32),
    (Technique::HiddenPair, 34, 34),
    (Technique::NakedTriple, 36, 36),
    (Technique::Swordfish, 38, 38),
    (Technique::HiddenTriple, 40, 40),
    (Technique::XyWing, 42, 42),
    (Technique::XyzWing, 44, 44),
    (Technique::UniqueRectangle, 45, 48),
    (Technique::UniqueLoop, 46, 53),
    (Technique::NakedQuad, 50, 50),
    (Technique::Jellyfish, 52, 52),
    (Technique::HiddenQuad, 54, 54),
    (Technique::Bug, 56, 62),
    (Technique::AlignedPair, 62, 62),
    (Technique::XCycle, 65, u8::MAX),
    (Technique::YCycle, 65, u8::MAX),
    (Technique::XChain, 66, u8::MAX),
    (Technique::XyCycle, 70, u8::MAX),
    (Technique::XyChain, 70, u8::MAX),
    (Technique::AlignedTriple, 75, 75),
    (Technique::Nishio, 75, u8::MAX),
    (Technique::CellForcingChain, 80, u8::MAX),
    (Technique::UnitForcingChain, 80, u8::MAX),
    (Technique::DynamicChain, 85, u8::MAX),
    (Technique::DynamicChainPlus, 90, u8::MAX),
    (Technique::NestedChain, 95, u8::MAX),
];

impl Rating {
    /// Above every rating.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// Whether some step can have this rating.
    pub fn is_on_scale(self) -> bool {
        // A hidden single is either in a box or in a line, with nothing between.
        !matches!(self.0, 13 | 14)
            && RATINGS.iter().any(|&(_, least, greatest)| (least..=greatest).contains(&self.0))
    }

    pub(super) fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl Technique {
    /// The techniques of the scale, easiest first.
    pub(crate) fn rated() -> impl Iterator<Item = Self> + Clone {
        RATINGS.iter().map(|&(technique, ..)| technique)
    }

    /// The ratings that its steps can have, if it is a technique of the scale.
    pub(crate) fn ratings(self) -> Option<RangeInclusive<Rating>> {
        let &(_, least, greatest) = RATINGS.iter().find(|&&(technique, ..)| technique == self)?;
        Some(Rating(least)..=Rating(greatest))
    }

    #[inline]
    pub(super) fn least_rating(self) -> Rating {
        self.ratings().map_or(Rating::default(), |ratings| *ratings.start())
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// Reads `7` or `7.2`.
impl FromStr for Rating {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_number = whole.starts_with(|c: char| c.is_ascii_digit()) && tenth.len() == 1;
        match format!("{whole}{tenth}").parse() {
            Ok(tenths) if is_number => Ok(Self(tenths)),
            _ => Err(Error::malformed(format!("{} is not a rating such as 7.2", quoted(text)))),
        }
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}
