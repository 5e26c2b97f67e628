//! The profile that defines the five grades. It is frozen for ordinary puzzles.
//!
//! None of its techniques assumes a unique solution, and whatever one finds stays findable, by it
//! or an easier one, as the board fills. So where the rules end up, and the hardest technique
//! that they need, do not depend on the order of the cells: equivalent puzzles agree.

use super::technique::Technique;

/// The techniques to try, in order.
pub(super) const GRADES: [Technique; 23] = [
    Technique::OneMissing,
    Technique::NakedSingle,
    Technique::CageSingle,
    Technique::Clue,
    Technique::HiddenSingle,
    Technique::CageCombination,
    Technique::ClueCombination,
    Technique::Pointing,
    Technique::Claiming,
    Technique::NakedPair,
    Technique::HiddenPair,
    Technique::Innies,
    Technique::Outies,
    Technique::Leftovers,
    Technique::NakedTriple,
    Technique::HiddenTriple,
    Technique::XWing,
    Technique::XyWing,
    Technique::Swordfish,
    Technique::XyzWing,
    Technique::NakedQuad,
    Technique::HiddenQuad,
    Technique::Jellyfish,
];

/// The techniques to fill with. Each set has all those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// A house with one blank.
    OneMissing,
    /// Also naked and hidden singles, a cage's last cell, and what a clue's filled cells forbid.
    Singles,
    /// Also pointing, claiming, naked and hidden pairs, and the combinations of cages and clues.
    Pairs,
    /// Also triples, quads, fish, wings, innies, outies and leftovers: all that the grades use.
    Advanced,
    /// On an ordinary 9×9, every stage of Sudoku Explainer's scale. Elsewhere it is `Advanced`.
    All,
}

impl Rules {
    pub(crate) fn hardest(self) -> Technique {
        match self {
            Self::OneMissing => Technique::OneMissing,
            Self::Singles => Technique::HiddenSingle,
            Self::Pairs => Technique::HiddenPair,
            Self::Advanced | Self::All => Technique::Jellyfish,
        }
    }
}
