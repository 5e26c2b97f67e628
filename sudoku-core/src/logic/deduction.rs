//! A deduction as data. Cells and houses are indices, and values are digits.

use std::ops::Range;

use itertools::Itertools;

use super::technique::Technique;
use crate::model::House;
use crate::support::digit_of;

/// One step of a solution: what was seen, and what follows.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub(super) technique: Technique,
    pub(super) pattern: Pattern,
    /// The cell that is filled, and its digit.
    pub(super) placed: Option<(usize, usize)>,
    /// The candidates that are ruled out, as pairs of cell and digit. Those of a cell are together.
    pub(super) struck: Vec<(usize, usize)>,
}

impl Deduction {
    /// A value that a textbook's propagation has left as the only one of its cell.
    pub fn by_propagation(cell: usize, value: u16) -> Self {
        Placement { pattern: Pattern::OnlyValue, cell, digit: digit_of(value) }
            .by(Technique::Propagation)
    }
}

/// What a technique saw.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// The cell is the one blank of the house.
    LastBlank { house: usize },
    /// The cell has one candidate.
    OnlyValue,
    /// The digit has one place in the house.
    OnlyPlace { house: usize },
    /// The cell is the one blank of the cage.
    LastInCage { cage: usize },
    /// Within `house`, the digit fits only `cells`. They and the cells that lose it may all lie
    /// in one `other` house.
    Locked { house: usize, other: Option<usize>, digit: usize, cells: Vec<usize> },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits fit only the cells.
    Hidden(Subset),
    /// In the `base` lines, the digit fits only the `cover` lines.
    Fish { digit: usize, base: Vec<usize>, cover: Vec<usize> },
    /// Whichever of its `digits` the pivot takes, it or a wing is `digit`.
    Wing { pivot: usize, digits: Vec<usize>, wings: [usize; 2], digit: usize },
    /// The blanks of a cage can make `sum` only with one of the `combinations` of digits. These
    /// may all need one digit, which has the places listed.
    Combinations {
        cage: usize,
        blanks: Vec<usize>,
        sum: u32,
        combinations: Vec<Vec<usize>>,
        needed: Option<(usize, Vec<usize>)>,
    },
    /// The houses less the cages inside them leave `cells`, or the cages that cover the houses
    /// stick out by `cells`. Their `blanks` must make `sum`.
    Remainder {
        houses: Range<usize>,
        cages_sum: u32,
        cells: Vec<usize>,
        blanks: Vec<usize>,
        sum: u32,
    },
    /// Adjacent lines and as many regions differ only in two sets of cells, which hold the same
    /// digits. The second set cannot hold `digits`.
    Leftovers {
        lines: Range<usize>,
        regions: Vec<usize>,
        sides: [Vec<usize>; 2],
        digits: Vec<usize>,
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
    pub(super) struck: Vec<(usize, usize)>,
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
        Deduction { technique, pattern: self.pattern, placed: None, struck: self.struck }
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
        Deduction { technique, pattern: self.pattern, placed, struck: Vec::new() }
    }
}

/// Why a puzzle has no solution. A cage goes by its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Clash,
    NoValue { cell: usize },
    NoPlace { house: House, digit: usize },
    NoSum { cage: usize, sum: u32 },
}
