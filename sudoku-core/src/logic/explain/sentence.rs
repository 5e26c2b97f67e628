//! The sentence for each pattern.

use itertools::Itertools;

use super::names::{Names, values};
use crate::logic::deduction::{Deduction, Pattern, Subset};
use crate::logic::technique::Technique;
use crate::support::{listed, value_of};

/// What a deduction saw and what follows, without the full stop.
pub(super) fn sentence(names: Names<'_>, deduction: &Deduction) -> String {
    let Some((cell, digit)) = deduction.placed else {
        let seen = observation(names, deduction.technique, &deduction.pattern);
        return format!("{seen}, so {}", names.struck(&deduction.struck));
    };
    let value = value_of(digit);
    let reason = match deduction.pattern {
        Pattern::LastBlank { house } => {
            format!("the one value missing from {}", names.house(house))
        }
        Pattern::OnlyPlace { house } => {
            format!("as {value} fits nowhere else in {}", names.house(house))
        }
        Pattern::LastInCage { cage } => format!("which completes {}", names.cage(cage)),
        _ if deduction.technique == Technique::Propagation => {
            "the only value left in its domain".to_owned()
        }
        _ => "the only value that still fits there".to_owned(),
    };
    format!("{} is {value}, {reason}", names.cell(cell))
}

fn observation(names: Names<'_>, technique: Technique, pattern: &Pattern) -> String {
    let all = |cells: &[usize]| names.cells(cells, "and");
    match pattern {
        &Pattern::Locked { house, other, digit, ref cells } => {
            let (house, value, cells) = (names.house(house), value_of(digit), all(cells));
            match other {
                Some(other) => {
                    format!("in {house}, {value} fits only {cells}, all in {}", names.house(other))
                }
                None => {
                    format!("in {house}, {value} fits only {cells}, and leaves their common peers")
                }
            }
        }
        Pattern::Naked(Subset { house, digits, cells }) => {
            let (house, values) = (names.house(*house), values(digits, "and"));
            format!("in {house}, {} can hold only {values}", all(cells))
        }
        Pattern::Hidden(Subset { house, digits, cells }) => {
            let (house, values) = (names.house(*house), values(digits, "and"));
            format!("in {house}, {values} fit only {}", all(cells))
        }
        Pattern::Fish { digit, base, cover } => {
            let (base, cover) = (names.houses(base), names.houses(cover));
            format!("in {base}, {} fits only {cover}", value_of(*digit))
        }
        &Pattern::Wing { pivot, ref digits, wings, digit } => {
            let holders = wings.into_iter().chain(digits.contains(&digit).then_some(pivot));
            let holders = names.cells(&holders.collect_vec(), "or");
            let (pivot, values) = (names.cell(pivot), values(digits, "or"));
            format!("whether {pivot} is {values}, {holders} is {}", value_of(digit))
        }
        Pattern::Combinations { cage, blanks, sum, combinations, needed } => {
            let ways = ways_to_add_up(combinations);
            let seen = format!("in {}, {} must make {sum}, {ways}", names.cage(*cage), all(blanks));
            match needed {
                Some((digit, cells)) => {
                    format!(
                        "{seen}, which puts {} in {}",
                        value_of(*digit),
                        names.cells(cells, "or")
                    )
                }
                None => seen,
            }
        }
        Pattern::Remainder { houses, cages_sum, cells, blanks, sum } => {
            let area_sum = names.0.house_sum() * houses.len() as u32;
            let area = format!("{} must add up to {area_sum}", names.area(houses));
            let cages = if technique == Technique::Innies { "inside" } else { "that reach in" };
            let total = area_sum.abs_diff(*cages_sum);
            let left = format!("which leaves {total} for {}", all(cells));
            let seen = format!("{area} and the cages {cages} make {cages_sum}, {left}");
            if blanks.len() == cells.len() {
                return seen;
            }
            format!("{seen}, and thus {sum} for {}", all(blanks))
        }
        Pattern::Leftovers { lines, regions, sides: [side, other], digits } => format!(
            "between {} and the area of {}, {} must hold the same values as {}, where there is no room for {}",
            names.area(lines),
            names.houses(regions),
            all(side),
            all(other),
            values(digits, "or")
        ),
        Pattern::LastBlank { .. }
        | Pattern::OnlyValue
        | Pattern::OnlyPlace { .. }
        | Pattern::LastInCage { .. } => unreachable!("a single strikes nothing out"),
    }
}

/// "and their candidates allow only 1+6 or 3+4"
fn ways_to_add_up(combinations: &[Vec<usize>]) -> String {
    const MAX_LISTED: usize = 12;
    let sums =
        combinations.iter().map(|digits| digits.iter().map(|&digit| value_of(digit)).join("+"));
    match combinations.len() {
        0 => "and their candidates cannot".to_owned(),
        1..=MAX_LISTED => format!("and their candidates allow only {}", listed(sums, "or")),
        count => format!("and their candidates allow only {count} combinations"),
    }
}
