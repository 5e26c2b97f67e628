//! What kind of puzzle is wanted.

use std::ops::RangeInclusive;

use super::flaw::Flaw;
use super::kinds::Kind;
use super::pattern::CluePattern;
use super::symmetry::Symmetry;
use crate::logic::{Rating, Technique};
use crate::model::{Clue, Shape, Variant};
use crate::search::grade::Difficulty;
use crate::support::Random;

/// The kind of puzzle to generate.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// The size, and the shape of the boxes.
    pub(crate) shape: Shape,
    /// The rules that every puzzle has.
    pub(crate) variant: Option<Variant>,
    /// Whether each puzzle gets regions of its own. The variant must be a Latin square.
    pub(crate) is_jigsaw: bool,
    /// The kinds of clue that each puzzle gets anew, in their own order. A variant that is to get
    /// cages must have none.
    pub(crate) kinds: Vec<Kind>,
    /// The exact grade, if one is wanted.
    pub(crate) difficulty: Option<Difficulty>,
    /// The range of its rating, if one is wanted.
    pub(crate) rating: Option<RangeInclusive<Rating>>,
    /// The hardest technique by the ratings, if one is wanted.
    pub(crate) technique: Option<Technique>,
    /// The symmetry of the clues.
    pub(crate) symmetry: Symmetry,
    /// How many clues there may be.
    pub(crate) clues: RangeInclusive<usize>,
    /// Where the clues stand, if that is given.
    pub(crate) pattern: Option<CluePattern>,
    /// Whether dancing links builds the grid and proves uniqueness.
    pub(crate) uses_dlx: bool,
    /// What is to be wrong with each full grid. It must have passed [`Flaw::check`].
    pub(crate) flaw: Option<Flaw>,
}

impl Request {
    /// Ordinary puzzles, with nothing asked of their clues.
    pub(crate) fn new(shape: Shape, difficulty: Option<Difficulty>) -> Self {
        Self {
            shape,
            variant: None,
            is_jigsaw: false,
            kinds: Vec::new(),
            difficulty,
            rating: None,
            technique: None,
            symmetry: Symmetry::None,
            clues: 0..=usize::MAX,
            pattern: None,
            uses_dlx: false,
            flaw: None,
        }
    }

    /// Whether the rules are only rows, columns and boxes.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.kinds.is_empty() && self.variant.as_ref().is_none_or(Variant::is_ordinary)
    }

    /// A seed for this request alone, so that the series of different requests are unrelated.
    pub(super) fn own_seed(&self, seed: u64) -> u64 {
        // Requests that differ only in how they are put ask for the same series.
        let variant = self.variant.clone().filter(|variant| !variant.is_ordinary());
        let clues = self.fewest_clues()..=self.most_clues().min(self.shape.cell_count());
        // The debugging text has every field, also one that is added later.
        let text = format!("{:?}", Self { variant, clues, ..self.clone() });
        Random::seed_of(text.bytes().map(u64::from).chain([seed]))
    }

    /// The ratings that suit both the range and the technique, if either is asked for.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let ranges =
            self.rating.clone().into_iter().chain(self.technique.and_then(Technique::ratings));
        ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    /// The clues that every puzzle has.
    pub(super) fn fixed_clues(&self) -> &[Clue] {
        self.variant.as_ref().map_or(&[], |variant| &variant.clues)
    }

    /// Whether new cages are its only new clues. They then cover the board.
    pub(super) fn is_killer(&self) -> bool {
        self.kinds == [Kind::Killer]
    }

    /// Whether it gets new clues that are laid on the full grid, as all but a killer's are.
    pub(super) fn lays_clues(&self) -> bool {
        !self.kinds.is_empty() && !self.is_killer()
    }

    /// With laid clues, the most guesses for testing a clue or a given, unless spare ones matter.
    /// A puzzle that takes more is far past `hard`, and on a large board the tests are too many.
    pub(super) fn brief_guesses(&self) -> Option<u64> {
        match (self.difficulty.and_then(Difficulty::rules), self.shape.size()) {
            _ if !self.lays_clues() => None,
            (Some(_), _) => Some(100),
            (None, 10..) => Some(400),
            (None, _) => None,
        }
    }

    /// Whether the rules only make cells differ.
    pub(super) fn only_differs(&self) -> bool {
        self.kinds.is_empty() && self.variant.as_ref().is_none_or(Variant::only_differs)
    }

    pub(super) fn fewest_clues(&self) -> usize {
        *self.clues.start()
    }

    pub(super) fn most_clues(&self) -> usize {
        *self.clues.end()
    }
}
