//! The techniques, and their names.

use std::fmt;

use serde::{Serialize, Serializer};

macro_rules! techniques {
    ($($technique:ident $name:literal,)*) => {
        /// A way to place a value or rule one out without guessing.
        ///
        /// They compare as the grades rank them. Those that no grade uses come last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, reason = "they go by their usual names")]
        pub(crate) enum Technique {
            $($technique,)*
        }

        impl Technique {
            /// The name in output and in flags.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$technique => $name,)*
                }
            }
        }
    };
}

techniques! {
    OneMissing "one-missing",
    NakedSingle "naked-single",
    CageSingle "cage-single",
    Clue "clue",
    HiddenSingle "hidden-single",
    CageCombination "cage-combination",
    ClueCombination "clue-combination",
    Pointing "pointing",
    Claiming "claiming",
    NakedPair "naked-pair",
    HiddenPair "hidden-pair",
    Innies "innies",
    Outies "outies",
    Leftovers "leftovers",
    NakedTriple "naked-triple",
    HiddenTriple "hidden-triple",
    XWing "x-wing",
    XyWing "xy-wing",
    Swordfish "swordfish",
    XyzWing "xyz-wing",
    NakedQuad "naked-quad",
    HiddenQuad "hidden-quad",
    Jellyfish "jellyfish",
    DirectPointing "direct-pointing",
    DirectClaiming "direct-claiming",
    DirectHiddenPair "direct-hidden-pair",
    DirectHiddenTriple "direct-hidden-triple",
    UniqueRectangle "unique-rectangle",
    UniqueLoop "unique-loop",
    Bug "bug",
    AlignedPair "aligned-pair",
    XCycle "x-cycle",
    YCycle "y-cycle",
    XChain "x-chain",
    XyCycle "xy-cycle",
    XyChain "xy-chain",
    AlignedTriple "aligned-triple",
    Nishio "nishio",
    CellForcingChain "cell-forcing-chain",
    UnitForcingChain "unit-forcing-chain",
    DynamicChain "dynamic-chain",
    DynamicChainPlus "dynamic-chain-plus",
    NestedChain "nested-chain",
    Skyscraper "skyscraper",
    TwoStringKite "two-string-kite",
    TurbotFish "turbot-fish",
    EmptyRectangle "empty-rectangle",
    WWing "w-wing",
    Aic "aic",
    Propagation "propagation",
}

impl Technique {
    /// Whether its strong links can be any number, so that a hint gives each a line.
    pub(super) fn is_alternating_chain(self) -> bool {
        matches!(self, Self::XChain | Self::XyChain | Self::Aic)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
