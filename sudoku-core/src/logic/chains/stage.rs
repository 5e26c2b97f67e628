//! The stages of forcing chains.

use super::selection::Kind;
use crate::logic::rating::Rating;
use crate::logic::technique::Technique;

/// A stage of forcing chains.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::logic) enum Forcing {
    /// Dynamic, but on one digit, and only contradictions.
    Nishio,
    /// Not dynamic, and only the cases of a cell or a house.
    Multiple,
    /// From level 1 on, it also uses formations, and from level 2 on, inner chains.
    Dynamic(usize),
}

impl Forcing {
    pub(in crate::logic) const fn base(self) -> Rating {
        Rating(match self {
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic(level) => 85 + 5 * level as u8,
        })
    }

    pub(super) fn technique(self, kind: Kind) -> Technique {
        match self {
            Self::Nishio => Technique::Nishio,
            Self::Multiple if kind == Kind::Cell => Technique::CellForcingChain,
            Self::Multiple => Technique::UnitForcingChain,
            Self::Dynamic(0) => Technique::DynamicChain,
            Self::Dynamic(1) => Technique::DynamicChainPlus,
            Self::Dynamic(_) => Technique::NestedChain,
        }
    }

    /// The stages of its inner chains, in order. Simple chains are `None`.
    pub(super) fn inner_stages(self) -> &'static [Option<Self>] {
        match self {
            Self::Dynamic(2) => &[None],
            Self::Dynamic(3) => &[None, Some(Self::Multiple)],
            Self::Dynamic(4) => &[Some(Self::Dynamic(0))],
            Self::Dynamic(5) => &[Some(Self::Dynamic(0)), Some(Self::Dynamic(2))],
            _ => &[],
        }
    }
}
