//! A deduction as data, and as a sentence.

use std::fmt;

use itertools::Itertools;

use super::technique::Technique;
use crate::model::Shape;
use crate::support::{listed, value_of};

/// What a technique saw. Houses are indices, and values are digits.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    LastBlank {
        house: usize,
        cell: usize,
        digit: usize,
    },
    OnlyValue {
        cell: usize,
        digit: usize,
    },
    OnlyPlace {
        house: usize,
        cell: usize,
        digit: usize,
    },
    /// Within `house`, the digit lies only in `cells`, which are also in `other`.
    Locked {
        house: usize,
        other: usize,
        digit: usize,
        cells: Vec<usize>,
    },
    Naked {
        house: usize,
        digits: Vec<usize>,
        cells: Vec<usize>,
    },
    Hidden {
        house: usize,
        digits: Vec<usize>,
        cells: Vec<usize>,
    },
    Fish {
        digit: usize,
        base: Vec<usize>,
        cover: Vec<usize>,
    },
    Wing {
        pivot: usize,
        digits: Vec<usize>,
        wings: [usize; 2],
        digit: usize,
    },
}

/// A pattern, and the candidates that it rules out, as pairs of cell and digit.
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
}

/// One deduction. It displays as a sentence.
pub struct Step<'a> {
    pub(super) shape: Shape,
    pub(super) technique: Technique,
    pub(super) pattern: &'a Pattern,
    pub(super) struck: &'a [(usize, usize)],
}

impl Step<'_> {
    fn cells(&self, cells: impl IntoIterator<Item = usize>) -> String {
        listed(cells.into_iter().map(|cell| self.shape.cell_name(cell)), "and")
    }

    fn houses(&self, houses: &[usize]) -> String {
        listed(houses.iter().map(|&house| self.shape.house(house)), "and")
    }

    fn observation(&self) -> String {
        let (name, house) = (|cell| self.shape.cell_name(cell), |house| self.shape.house(house));
        let cells = |cells: &[usize]| self.cells(cells.iter().copied());
        match *self.pattern {
            Pattern::LastBlank { house: at, cell, digit } => {
                format!(
                    "{} is {}, the one value missing from {}",
                    name(cell),
                    value_of(digit),
                    house(at)
                )
            }
            Pattern::OnlyValue { cell, digit } => {
                format!(
                    "{} is {}, the only value that still fits there",
                    name(cell),
                    value_of(digit)
                )
            }
            Pattern::OnlyPlace { house: at, cell, digit } => {
                format!(
                    "{} is {1}, as {1} fits nowhere else in {2}",
                    name(cell),
                    value_of(digit),
                    house(at)
                )
            }
            Pattern::Locked { house: at, other, digit, cells: ref places } => {
                format!(
                    "in {}, {} fits only {}, all in {}",
                    house(at),
                    value_of(digit),
                    cells(places),
                    house(other)
                )
            }
            Pattern::Naked { house: at, ref digits, cells: ref places } => {
                format!(
                    "in {}, {} can hold only {}",
                    house(at),
                    cells(places),
                    values(digits, "and")
                )
            }
            Pattern::Hidden { house: at, ref digits, cells: ref places } => {
                format!("in {}, {} fit only {}", house(at), values(digits, "and"), cells(places))
            }
            Pattern::Fish { digit, ref base, ref cover } => {
                format!(
                    "in {}, {} fits only {}",
                    self.houses(base),
                    value_of(digit),
                    self.houses(cover)
                )
            }
            Pattern::Wing { pivot, ref digits, wings: [a, b], digit } => {
                let holders = [Some(a), Some(b), digits.contains(&digit).then_some(pivot)];
                let holders = listed(holders.into_iter().flatten().map(name), "or");
                format!(
                    "whether {} is {}, {holders} is {}",
                    name(pivot),
                    values(digits, "or"),
                    value_of(digit)
                )
            }
        }
    }

    /// "r1c1 and r1c2 cannot be 4, and r1c3 cannot be 4 or 5"
    fn consequence(&self) -> String {
        let by_cell = self.struck.chunk_by(|a, b| a.0 == b.0);
        let lost =
            by_cell.map(|group| (group.iter().map(|&(_, digit)| digit).collect_vec(), group[0].0));
        let alike = lost.into_group_map().into_iter().sorted_by_key(|(_, cells)| cells[0]);
        alike
            .map(|(digits, cells)| {
                format!("{} cannot be {}", self.cells(cells), values(&digits, "or"))
            })
            .join(", and ")
    }
}

fn values(digits: &[usize], conjunction: &str) -> String {
    listed(digits.iter().map(|&digit| value_of(digit)), conjunction)
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.technique, self.observation())?;
        if !self.struck.is_empty() {
            write!(f, ", so {}", self.consequence())?;
        }
        f.write_str(".")
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction {
    pub(super) shape: Shape,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Clash,
    NoValue { cell: usize },
    NoPlace { house: usize, digit: usize },
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Clash => f.write_str("a row, column or box holds a value twice"),
            Cause::NoValue { cell } => write!(f, "no value fits {}", self.shape.cell_name(cell)),
            Cause::NoPlace { house, digit } => {
                write!(f, "{} fits nowhere in {}", value_of(digit), self.shape.house(house))
            }
        }
    }
}
