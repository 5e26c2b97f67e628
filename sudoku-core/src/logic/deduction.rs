//! A deduction as data. Cells and houses are indices, and values are digits.

use std::ops::Range;

use itertools::Itertools;

use super::chain::Chain;
use super::rating::Rating;
use super::technique::Technique;
use crate::model::{House, Leftovers, Remainder};
use crate::support::digit_of;

/// One step of a solution: what was seen, and what follows.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) technique: Technique,
    /// Only the steps of the scale have one.
    pub(crate) rating: Option<Rating>,
    pub(super) pattern: Pattern,
    /// The cell that is filled, and its digit.
    pub(crate) placed: Option<(usize, usize)>,
    /// The candidates that are ruled out, as pairs of cell and digit. Those of a cell are together.
    pub(crate) struck: Vec<(usize, usize)>,
}

impl Deduction {
    /// The same as a step of the scale, that many tenths above its technique's least rating.
    #[inline]
    pub(super) fn rated(self, tenths: usize) -> Self {
        Self { rating: Some(self.technique.least_rating().plus(tenths)), ..self }
    }

    /// Whether it fills a cell.
    pub(crate) fn is_placement(&self) -> bool {
        self.placed.is_some()
    }

    /// The number of statements in its chain, as the scale counts them, if it is a chain.
    #[cfg(test)]
    pub(crate) fn complexity(&self) -> Option<u32> {
        if let Pattern::Chain(chain) = &self.pattern { Some(chain.complexity) } else { None }
    }

    /// A value that a textbook's propagation has left as the only one of its cell.
    pub(crate) fn by_propagation(cell: usize, value: u16) -> Self {
        Placement { pattern: Pattern::OnlyValue, cell, digit: digit_of(value) }
            .by(Technique::Propagation)
    }
}

/// What a technique saw.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// The cell is the one blank of the house.
    LastBlank {
        house: usize,
    },
    /// The cell has one candidate.
    OnlyValue,
    /// The digit has one place in the house.
    OnlyPlace {
        house: usize,
    },
    /// The cell is the one blank of the cage.
    LastInCage {
        cage: usize,
    },
    /// Within `house`, the digit fits only `cells`. They and the cells that lose it may all lie
    /// in one `other` house.
    Locked {
        house: usize,
        other: Option<usize>,
        digit: usize,
        cells: Vec<usize>,
    },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits fit only the cells.
    Hidden(Subset),
    /// In the `base` lines, the digit fits only the `cover` lines.
    Fish {
        digit: usize,
        base: Vec<usize>,
        cover: Vec<usize>,
    },
    /// Whichever of its `digits` the pivot takes, it or a wing is `digit`.
    Wing {
        pivot: usize,
        digits: Vec<usize>,
        wings: [usize; 2],
        digit: usize,
    },
    /// The blanks of a cage can make `sum` only with one of the `combinations` of digits. These
    /// may all need one digit, which has the places listed.
    Combinations {
        cage: usize,
        blanks: Vec<usize>,
        sum: u32,
        combinations: Vec<Vec<usize>>,
        needed: Option<(usize, Vec<usize>)>,
    },
    Clue(ClueUse),
    /// The blanks of some innies or outies must make `sum`.
    Remainder {
        area: Remainder,
        blanks: Vec<usize>,
        sum: u32,
    },
    /// The second side of the leftovers cannot hold `digits`.
    Leftovers {
        area: Leftovers,
        digits: Vec<usize>,
    },
    /// The `first` pattern leaves the digit one place in the house.
    Direct {
        first: Box<Pattern>,
        house: usize,
    },
    /// With one solution, the pattern is not all that its cells hold: one of the extras is true.
    Uniqueness {
        deadly: Deadly,
        extras: Vec<CellDigits>,
        resolution: Resolution,
    },
    /// The cells must not repeat a digit among peers, or take all those of an excluder.
    Aligned {
        cells: Vec<CellDigits>,
        excluders: Vec<CellDigits>,
    },
    /// The second end of each link excludes the first end of the next. So the first end of all is
    /// true, or the last.
    Alternating(Vec<StrongLink>),
    Chain(Box<Chain<Deduction>>),
}

/// The constraints of a clue, and what they were applied to.
#[derive(Clone, Debug)]
pub(super) struct ClueUse {
    /// Indices into those of the topology.
    pub(super) constraints: Range<usize>,
    /// Each of their cells, with a mask of the digits that it was taken to allow.
    pub(super) premises: Vec<(usize, u32)>,
    /// A digit that they need, and its places.
    pub(super) needed: Option<(usize, Vec<usize>)>,
}

/// Two ends of which one is true: all the places of a digit in a house, or else the two candidates
/// of a cell.
#[derive(Clone, Debug)]
pub(super) struct StrongLink {
    pub(super) house: Option<usize>,
    pub(super) ends: [Node; 2],
}

/// That one of the cells holds the digit.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) cells: Vec<usize>,
    pub(super) digit: usize,
}

impl Node {
    pub(super) fn one(cell: usize, digit: usize) -> Self {
        Self { cells: vec![cell], digit }
    }
}

/// A cell, and some of its candidates.
pub(super) type CellDigits = (usize, Vec<usize>);

/// Candidates that could only be solved in several ways, or in none.
#[derive(Clone, Debug)]
pub(super) enum Deadly {
    /// Two digits could swap in these cells.
    Loop { cells: Vec<usize>, digits: Vec<usize> },
    /// Every blank has two candidates, and every digit two places or none in every house.
    Grave,
}

/// What else a deduction from a deadly pattern's extras needs.
#[derive(Clone, Debug)]
pub(super) enum Resolution {
    Plain,
    /// The true extra and these cells take up the digits.
    Naked(Subset),
    /// The digits fit only these cells, and the one with the true extra takes none of them.
    Hidden(Subset),
    /// The digit fits only the two cells that have extras.
    Conjugate {
        house: usize,
        digit: usize,
    },
}

/// As many digits as cells, in one house.
#[derive(Clone, Debug)]
pub(super) struct Subset {
    pub(super) house: usize,
    pub(super) digits: Vec<usize>,
    pub(super) cells: Vec<usize>,
}

/// A pattern, and the candidates that it rules out.
pub(super) struct Elimination {
    pub(super) pattern: Pattern,
    pub(crate) struck: Vec<(usize, usize)>,
}

impl Elimination {
    /// Nothing, if the pattern rules nothing out.
    pub(super) fn of(
        struck: impl Iterator<Item = (usize, usize)>,
        pattern: impl FnOnce() -> Pattern,
    ) -> Option<Self> {
        let struck = struck.collect_vec();
        (!struck.is_empty()).then(|| Self { pattern: pattern(), struck })
    }

    pub(super) fn by(self, technique: Technique) -> Deduction {
        Deduction {
            technique,
            rating: None,
            pattern: self.pattern,
            placed: None,
            struck: self.struck,
        }
    }
}

/// A pattern, and the digit that it places.
pub(super) struct Placement {
    pub(super) pattern: Pattern,
    pub(super) cell: usize,
    pub(super) digit: usize,
}

impl Placement {
    pub(super) fn by(self, technique: Technique) -> Deduction {
        let placed = Some((self.cell, self.digit));
        Deduction { technique, rating: None, pattern: self.pattern, placed, struck: Vec::new() }
    }
}

/// Why a puzzle has no solution. A cage or a clue goes by its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Clash,
    NoValue { cell: usize },
    NoPlace { house: House, digit: usize },
    NoSum { cage: usize, sum: u32 },
    Unmet { rule: &'static str, cell: usize },
}
