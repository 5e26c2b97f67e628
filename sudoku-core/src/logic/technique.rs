//! The techniques, easiest first, and the sets of them that define the grades.

use std::fmt;

/// A way to place a value or rule one out without guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "they go by their usual names")]
pub enum Technique {
    OneMissing,
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    XWing,
    XyWing,
    Swordfish,
    XyzWing,
    NakedQuad,
    HiddenQuad,
    Jellyfish,
}

impl Technique {
    pub(super) const ALL: [Self; 16] = [
        Self::OneMissing,
        Self::NakedSingle,
        Self::HiddenSingle,
        Self::Pointing,
        Self::Claiming,
        Self::NakedPair,
        Self::HiddenPair,
        Self::NakedTriple,
        Self::HiddenTriple,
        Self::XWing,
        Self::XyWing,
        Self::Swordfish,
        Self::XyzWing,
        Self::NakedQuad,
        Self::HiddenQuad,
        Self::Jellyfish,
    ];
}

/// The name in lower case with hyphens: `hidden-pair`, `xy-wing`.
impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, letter) in format!("{self:?}").char_indices() {
            let hyphen = if index > 0 && letter.is_uppercase() { "-" } else { "" };
            write!(f, "{hyphen}{}", letter.to_ascii_lowercase())?;
        }
        Ok(())
    }
}

/// A technique and all the easier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rules {
    /// A row, column or box with one blank.
    OneMissing,
    /// Also naked and hidden singles.
    Singles,
    /// Also pointing, claiming, and naked and hidden pairs.
    Pairs,
    /// Every technique.
    Advanced,
}

impl Rules {
    pub(crate) fn hardest(self) -> Technique {
        match self {
            Self::OneMissing => Technique::OneMissing,
            Self::Singles => Technique::HiddenSingle,
            Self::Pairs => Technique::HiddenPair,
            Self::Advanced => Technique::Jellyfish,
        }
    }
}
